//! The records of a format 2 save. Each is a JSON object whose first field is `format`.

mod bundle;
mod notes;
mod works;

pub use bundle::Bundle;
pub use notes::Notes;
pub use works::{Work, Works};

use crate::v1::save::part::{self, Unreadable};
use crate::v1::save::{History, InHand, Settings};
use chefdash_career::progress::{Career, OpenRound};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A record that gains a field needs a new number and a migration, or an older release would drop
/// that field when it writes.
pub const FORMAT: u64 = 2;
/// A longer record is damaged. No export can hold more.
pub const MAX_RECORD_BYTES: usize = crate::export::MAX_BYTES;

pub trait Record: Serialize + DeserializeOwned {
    /// Whether its values are ones that the game could have written.
    fn is_sound(&self) -> bool {
        true
    }

    fn read(text: &str) -> Result<Self, Unreadable> {
        part::read_as(FORMAT, MAX_RECORD_BYTES, text, Self::is_sound)
    }

    fn write(&self) -> String {
        part::write_as(FORMAT, self)
    }
}

/// This browser's part in the career. It is never exported.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Device {
    /// The name that it books counters under. `None` until it has something to book.
    pub writer: Option<String>,
    pub open_rounds: Vec<OpenRound>,
}

impl Record for Career {
    fn is_sound(&self) -> bool {
        self.progress().is_sound()
    }
}

impl Record for Settings {
    fn is_sound(&self) -> bool {
        Self::is_sound(self)
    }
}

impl Record for Bundle {
    fn is_sound(&self) -> bool {
        self.career.is_sound() && self.settings.is_sound()
    }
}

impl Record for Notes {
    fn is_sound(&self) -> bool {
        self.pad.iter().flatten().all(|&button| button < 64)
    }
}

impl Record for Device {}
impl Record for History {}
impl Record for InHand {}
impl Record for Work {}
