//! The game's own store and client, against the real router.

mod device;
mod holdings;
mod simulation;
