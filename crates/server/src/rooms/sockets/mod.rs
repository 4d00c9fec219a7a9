//! The WebSockets of a room, from the bytes up: `stream`, `socket`, `connection` and `connections`.
//!
//! During a round, taps are needed only ten times a second, and waking the node for each tap would
//! cost more than checking it. A room therefore moves its sockets from Tokio to a poller of its own
//! for the round, and reads them all together on each tick.

mod connection;
mod connections;
mod socket;
mod stream;

pub use connection::{Received, decode};
pub use connections::Connections;
pub use socket::Socket;
