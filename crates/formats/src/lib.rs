//! Everything that ChefDash reads and writes: replays, packs, links and saves.
//!
//! This crate is internal to the game and has no stable API. The formats themselves are released,
//! and `tests/fixtures` has a sample of each.

pub mod draft;
pub mod encoding;
pub mod export;
pub mod link;
pub mod matches;
pub mod pack;
pub mod replay;
pub mod room;
mod showcase;
mod tour;
pub mod v1;
pub mod v2;
pub mod wire;

pub use pack::PackFile;
pub use replay::ReplayFile;
pub use showcase::{SHOWCASE, showcase};
pub use tour::tour;
