//! The save. The app sends it [`Command`]s, and hears back what came of each and what has changed.
//!
//! A [`Save`] is a plain value that commands change. A [`Store`] keeps one in step with a
//! [`Database`], which it shares with other tabs. Each module below imports only those before it.

mod save;

mod tabs;

mod recovery;

mod sync;

mod transactions;

mod chefs;

pub use chefs::{ChefCard, ChefId, ChefStatus, ChefStorage, Chefs, MAX_CHEFS};
pub use recovery::first_round::copy_first_round;
pub use recovery::pending::Pending;
pub use save::{
    Answer, Change, Command, CommandResult, CurrentRound, EARLIER_SAVES, KEPT_MATCHES, MAX_DRAFTS,
    MAX_LIBRARY_BYTES, MAX_PACKS, Moment, NotAdded, OUTBOX, Save, Saved, Trouble, board_of,
};
pub use sync::{Offer, SyncItem, SyncOutcome};
pub use tabs::{Database, DatabaseFailure, MemoryDatabase, MemoryStorage, Storage, StoredRow};
pub use transactions::Store;
