//! The panels beside the results' card.

use super::Report;
use crate::ui::El;

pub fn view(_report: &Report) -> Vec<El> {
    Vec::new()
}
