//! The save. The app sends it [`Command`]s, and hears back what came of each and what has changed.

mod command;
mod earlier;
mod library;
mod notes;
mod rounds;
mod save;
mod storage;

pub use command::{Answer, Command, Reply, RoundInHand, Saved, Store};
pub use earlier::EARLIER_SAVES;
pub use library::{MAX_PACKS, NotAdded};
use save::{PARTS, backup_key};
pub use save::{Save, Trouble};
pub use storage::{MemoryStorage, Refused, Storage};
