//! What a player earns and owns: stars, coins, trophies and the wardrobe.
//!
//! This crate is internal to the game and has no stable API.

pub mod badges;
pub mod chef_rank;
pub mod coach;
pub mod crowns;
pub mod honours;
pub mod loyalty;
pub mod progress;
pub mod rivals;
pub mod trophies;
pub mod truck;
pub mod wardrobe;
