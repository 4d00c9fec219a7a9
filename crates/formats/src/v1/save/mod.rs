//! The parts of a save, and its export.

mod bundle;
pub mod history;
mod in_hand;
mod library;
mod notes;
pub mod part;
mod settings;
pub mod transfer;

pub use bundle::Bundle;
pub use history::{History, Kept};
pub use in_hand::{Claim, InHand};
pub use library::{Library, MAX_DRAFTS, StoredPack};
pub use notes::Notes;
pub use part::Part;
pub use settings::{Control, Settings};
