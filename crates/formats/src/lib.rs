//! Everything that ChefDash reads and writes: replays, packs, links and saves. Each module below
//! imports only those before it.
//!
//! This crate is internal to the game and has no stable API. The formats themselves are released,
//! and `tests/fixtures` has a sample of each.

pub mod encoding;

pub mod pack;

pub mod replay;

pub mod matches;
pub mod save;

pub mod link;

pub mod export;
pub mod wire;

pub mod room;

pub mod class_report;

pub use pack::{PackFile, SHOWCASE, draft, guest_stops, showcase, tour};
pub use replay::ReplayFile;
