//! What levels are made of.

pub(crate) mod decoys;
mod editing;
pub mod level;
pub mod pantry;
pub mod regulars;
pub mod text;
pub mod words;
