//! The parts of a format 1 save. Format 2 holds the settings, the history and the round in hand as
//! they are here, so a change to one of them needs a type of its own there.

mod bundle;
pub mod history;
mod in_hand;
mod library;
pub mod part;
mod settings;

pub use bundle::Bundle;
pub use history::{History, Kept};
pub use in_hand::{Claim, InHand};
pub use library::{Library, StoredPack};
pub use part::Part;
pub use settings::{Control, Settings};
