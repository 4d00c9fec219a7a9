//! The rules of ChefDash: commands go in, events come out.
//!
//! This crate is internal to the game and has no stable API. It knows nothing of clocks, I/O or
//! browsers, and nothing that a replay depends on uses a float.
//!
//! ```
//! use chefdash_rules::{campaign, round::{Input, Options, Round}, units::Ms};
//!
//! let mut round = Round::new(campaign::stage(1), Options::seeded(7));
//! for layer in round.order().layers.clone() {
//!     round.input(Ms(500), Input::Tap(layer));
//! }
//! assert_eq!(round.outcome().orders, 1);
//! ```

pub mod assists;
pub mod campaign;
pub mod chance;
pub mod crowns;
pub mod daily;
pub mod draft;
pub mod encoding;
pub mod honours;
pub mod level;
pub mod library;
pub mod link;
pub mod loyalty;
pub mod pack;
pub mod pantry;
pub mod progress;
pub mod regulars;
pub mod replay;
pub mod round;
pub mod rush;
pub mod save;
pub mod shop;
pub mod sim;
pub mod text;
pub mod tour;
pub mod trophies;
pub mod twists;
pub mod units;
pub mod wardrobe;
