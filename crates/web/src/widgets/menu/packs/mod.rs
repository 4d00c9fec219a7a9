//! Finding a level pack, and showing it.

pub mod catalog;
pub mod pack_preview;
pub mod postcard;
