//! The real binary with its API: starting, stopping, being killed, and the operator's commands.
#![cfg(unix)]

mod crashes;
mod nginx;
mod node;
mod operating;
#[path = "../../../server/tests/api/postgres.rs"]
mod postgres;
mod rooms;
