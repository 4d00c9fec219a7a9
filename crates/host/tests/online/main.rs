//! The real binary with its API: starting, stopping, being killed, and the operator's commands.
#![cfg(unix)]

mod closed;
mod crashes;
mod files;
mod hosted_postgres;
mod lan_button;
#[path = "../../../server/tests/api/large_saves.rs"]
mod large_saves;
mod limits;
mod nginx;
mod node;
mod operating;
mod outages;
mod outside;
#[path = "../../../server/tests/api/postgres.rs"]
mod postgres;
mod relay;
mod rooms;
