//! Finds level packs, and shows them.

pub mod catalog;
pub mod pack_preview;
pub mod postcard;
