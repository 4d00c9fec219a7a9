//! What tabs could not write to the database, as they leave it in `localStorage`.

use super::Record;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unsaved {
    pub tabs: Vec<UnsavedTab>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnsavedTab {
    /// A random number that names the tab.
    pub tab: u32,
    /// The writer that the tab has counted its coins under since it stopped saving.
    pub temporary_writer: Option<String>,
    /// A `career` record with just the pieces that the tab has changed, or with all of them if the
    /// tab has replaced the career.
    pub career: String,
    pub records: Vec<UnsavedRecord>,
}

/// One record before and after the tab's changes. A text of `None` means that there is no such
/// record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnsavedRecord {
    pub key: String,
    /// What the tab last read from the database. It is left out for packs and drafts, which merge
    /// by date.
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Record for Unsaved {
    const FORMAT: u64 = 3;
}
