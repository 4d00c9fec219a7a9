//! What handlers are built from: their arguments, their replies, and the table of routes.

mod arguments;
mod body;
pub mod capacity;
mod listener;
mod memory;
mod reply;
mod routes;
mod sender;

pub use body::{Body, FileBody};
pub use listener::{serve, serve_with_later_listeners, take_over};
pub use memory::{Memory, reserve_memory};
pub use reply::{Created, Reply};
pub use routes::{Description, Routes};
pub use sender::{Account, Address, Peer, Player, Visitor};
