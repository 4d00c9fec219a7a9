//! The game's own store and client, against the real router.

mod accounts;
mod app;
mod device;
mod holdings;
mod replacing;
mod simulation;
mod traffic;
