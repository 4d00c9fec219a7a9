//! What handlers are built from: their arguments, their answers, and the table of routes.

mod arguments;
mod body;
pub mod capacity;
mod listener;
mod memory;
pub mod origin;
mod routes;
mod sender;
mod success;

pub use body::{Body, FileBody};
pub use listener::{serve, serve_with_later_listeners, take_over};
pub use memory::{MemoryShare, reserve_memory};
pub use routes::{Description, Routes};
pub use sender::{Account, Address, Peer, Player, Visitor};
pub use success::{Created, Success};
