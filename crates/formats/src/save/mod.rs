//! The records of a save, as this release holds them. The types here belong to no version: each
//! [`Record`] names the format that it is written in, and `migration` reads format 1.

mod accounts;
mod bundle;
mod current_round;
mod device;
mod earlier;
mod edits;
pub mod history;
mod library;
pub mod migration;
mod notes;
mod record;
mod run;
mod settings;
mod unsaved;
mod works;

pub use accounts::{Account, Accounts, Cursor, HeldPermit, Online, SyncState, Unsent};
pub use bundle::Bundle;
pub use current_round::{Claim, StoredRound};
pub use device::DeviceRecord;
pub use earlier::EarlierSave;
pub use edits::{Edit, Edits, Place};
pub use history::{History, Kept};
pub use library::{Library, StoredPack};
pub use notes::{Notes, TruckChallenge};
pub use record::{FIRST_FORMAT, MAX_RECORD_BYTES, Record, Unreadable, fingerprint, format_of};
pub use run::StoredRun;
pub use settings::{Control, Settings};
pub use unsaved::{Unsaved, UnsavedRecord, UnsavedTab};
pub use works::{Work, Works};
