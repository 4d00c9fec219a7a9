//! A whole format 1 save in one text: the body of an export, and the copy that undoes a reset.

use super::part::{self, Unreadable};
use super::{History, Library, Settings};
use chefdash_career::progress::Progress;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bundle {
    pub progress: Progress,
    pub settings: Settings,
    pub history: History,
    pub library: Library,
}

impl Bundle {
    /// Each part is as it is stored, on a line of its own.
    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        let mut lines = text.split('\n');
        let mut line = || lines.next().unwrap_or_default();
        let bundle = Self {
            progress: part::read(line())?,
            settings: part::read(line())?,
            history: part::read(line())?,
            library: part::read(line())?,
        };
        match lines.next() {
            None => Ok(bundle),
            Some(_) => Err(Unreadable::Damaged),
        }
    }
}
