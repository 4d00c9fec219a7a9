//! The WebSockets of a room. Each module builds on the one before it: `stream`, `socket`,
//! `connection` and `connections`.
//!
//! During a round, a room sends its standings at most ten times a second, so it needs to read taps
//! no more often. Waking up for each tap would cost more than checking that tap. A room therefore
//! reads all its sockets together on each tick.

mod connection;
mod connections;
mod socket;
mod stream;

pub use connection::{Received, decode};
pub use connections::Connections;
pub use socket::Socket;
