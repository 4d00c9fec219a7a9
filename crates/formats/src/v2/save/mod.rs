//! The records of a format 2 save. Each is a JSON object whose first field is `format`.

mod bundle;
mod edits;
mod notes;
mod online;
mod works;

pub use bundle::Bundle;
pub use edits::{Edit, Edits, Place};
pub use notes::{Notes, TruckChallenge};
pub use online::{Account, HeldTicket, Online, Unsent};
pub use works::{Work, Works};

use crate::v1::save::part::{self, Unreadable};
use crate::v1::save::{History, InHand, Settings};
use chefdash_career::progress::{Career, OpenRound};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The format that is written. Raise it when a record gains a field or a kind of value: an older
/// release would drop the field, and take the value for damage.
pub const FORMAT: u64 = 2;
/// The formats that these types read.
pub const FORMATS: std::ops::RangeInclusive<u64> = 2..=FORMAT;
/// A longer record is damaged. No export can hold more.
pub const MAX_RECORD_BYTES: usize = crate::export::MAX_BYTES;

pub trait Record: Serialize + DeserializeOwned {
    /// Whether its values are ones that the game could have written.
    fn is_sound(&self) -> bool {
        true
    }

    fn read(text: &str) -> Result<Self, Unreadable> {
        part::read_as(FORMATS, MAX_RECORD_BYTES, text, Self::is_sound)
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
        self.pad.iter().flatten().all(|&button| button < 64) && self.partner_assists.in_range()
    }
}

impl Record for Device {}
impl Record for Edits {}
impl Record for History {}
impl Record for InHand {}
impl Record for Online {}
impl Record for Work {}
