//! Describes what levels and modes ask of a player, in words and pictures.

pub mod goals;
pub mod level;
pub mod perks;
pub mod stock;
