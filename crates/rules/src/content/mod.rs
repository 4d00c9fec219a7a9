//! What levels are made of.

mod editing;
pub mod level;
pub mod pantry;
pub mod regulars;
pub mod text;
