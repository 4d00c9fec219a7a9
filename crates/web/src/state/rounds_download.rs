//! Holds the download named `rounds`, which has the kitchen's extras and the results.

use super::{Download, state};
use crate::ui::El;

/// The interface through which the page calls that download.
pub trait RoundScreens {
    /// Draws the kitchen with its extras.
    fn kitchen(&self) -> El;
    /// Draws the results.
    fn results(&self) -> El;
    /// Goes to the results, with their sounds and their announcement.
    fn present_results(&self);
}

pub fn rounds_download() -> &'static Download<&'static dyn RoundScreens> {
    &state().rounds_download
}
