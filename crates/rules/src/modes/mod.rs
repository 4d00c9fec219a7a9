//! The ways to play, each with the levels that it brings.

pub mod campaign;
pub mod daily;
pub mod rush;
mod stage;
pub mod tour;

pub use stage::{Mode, Stage};
