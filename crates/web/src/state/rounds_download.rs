//! The page's way to the kitchen's extras and to the results, which are a separate download.

use super::{Download, state};
use crate::ui::El;

/// The interface through which the page calls the download for playing rounds.
pub trait RoundScreens {
    /// Draws the kitchen with its extras.
    fn kitchen(&self) -> El;
    fn results(&self) -> El;
    /// Goes to the results, with their sounds and their announcement.
    fn present_results(&self);
}

pub fn rounds_download() -> &'static Download<&'static dyn RoundScreens> {
    &state().rounds_download
}
