//! The records of a save. Each is a JSON object whose first field is `format`, 2 or higher.

mod bundle;
mod earlier;
mod edits;
mod notes;
mod online;
mod run;
mod unsaved;
mod works;

pub use bundle::Bundle;
pub use earlier::EarlierSave;
pub use edits::{Edit, Edits, Place};
pub use notes::{Notes, TruckChallenge};
pub use online::{Account, Accounts, HeldTicket, Online, SyncState, Unsent};
pub use run::Run;
pub use unsaved::{Unsaved, UnsavedRecord, UnsavedTab};
pub use works::{Work, Works};

use crate::v1::save::part::{self, Unreadable};
use crate::v1::save::{History, InHand, Settings};
use chefdash_career::progress::{Career, OpenRound};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::hash::Hasher;

/// The first format in which a save was made of records.
pub const FIRST_FORMAT: u64 = 2;
/// A longer record is damaged. No export can hold more.
pub const MAX_RECORD_BYTES: usize = crate::export::MAX_BYTES;

pub trait Record: Serialize + DeserializeOwned {
    /// The format that it is written in. Raise it when the record gains a field or a kind of value:
    /// an older release would drop the field, and take the value for damage.
    const FORMAT: u64 = FIRST_FORMAT;

    /// Whether its values are ones that the game could have written.
    fn is_sound(&self) -> bool {
        true
    }

    fn read(text: &str) -> Result<Self, Unreadable> {
        read_record(text)
    }

    fn write(&self) -> String {
        part::write_as(Self::FORMAT, self)
    }
}

fn read_record<R: Record>(text: &str) -> Result<R, Unreadable> {
    part::read_as(
        FIRST_FORMAT..=R::FORMAT,
        MAX_RECORD_BYTES,
        text,
        R::is_sound,
    )
}

/// Tells texts apart: the 64-bit FNV-1a of their bytes.
pub fn fingerprint(text: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}

/// This browser's part in the career. It is never exported.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Device {
    /// The name that it books counters under. `None` until it has something to book.
    pub writer: Option<String>,
    pub open_rounds: Vec<OpenRound>,
    /// How often the career has been reset or replaced. It tells other tabs that this has happened.
    #[serde(default)]
    pub replacements: u32,
}

impl Record for Career {
    const FORMAT: u64 = 3;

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
    const FORMAT: u64 = 3;

    fn is_sound(&self) -> bool {
        self.career.is_sound() && self.settings.is_sound()
    }
}

impl Record for Notes {
    const FORMAT: u64 = 3;

    fn is_sound(&self) -> bool {
        self.pad.iter().flatten().all(|&button| button < 64) && self.partner_assists.in_range()
    }
}

impl Record for Device {
    const FORMAT: u64 = 3;
}

impl Record for Edits {}
impl Record for History {}
impl Record for InHand {}
impl Record for Work {}
