//! What every reader of outside input shares: text as people save it, JSON, codes and faults.

pub mod base64url;
pub(crate) mod code;
mod fault;
pub(crate) mod json;
mod text;
pub(crate) mod walk;

pub use fault::{Cause, Fault, Kind, MAX_FAULTS, Shape, Syntax, echo};
pub use text::decode;

/// The formats of packs, replays and links that this release reads.
pub const FORMATS: std::ops::RangeInclusive<u32> = 1..=2;
