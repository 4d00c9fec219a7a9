//! The save. The app sends it [`Command`]s, and hears back what came of each and what has changed.
//!
//! A [`Save`] is a plain value that commands change. A [`Store`] holds one in step with a
//! [`Database`], which it shares with other tabs.

mod backup;
mod catch_up;
mod command;
mod database;
mod earlier;
mod first_round;
mod format_1;
mod library;
mod notes;
mod online;
mod parking;
mod pending;
mod records;
mod replacing;
mod replica;
mod rounds;
mod save;
mod storage;
mod sync;
mod transactions;
mod unsaved;

pub use command::{Answer, Change, Command, Reply, RoundInHand, Saved, Trouble};
pub use database::{Database, Failure, MemoryDatabase, Row};
pub use earlier::EARLIER_SAVES;
pub use first_round::copy_first_round;
pub use format_1::is_old_key;
pub use library::{MAX_DRAFTS, MAX_LIBRARY_BYTES, MAX_PACKS, NotAdded};
pub use notes::KEPT_MATCHES;
pub use online::{OUTBOX, board_of};
pub use pending::Pending;
pub use save::{Moment, Save};
pub use storage::{MemoryStorage, Storage};
pub use sync::{Item, Offer, Taken};
pub use transactions::Store;
