//! What every reader of outside input shares: cleaning up text, reading JSON and codes,
//! and reporting faults.

pub(crate) mod armour;
pub mod base64url;
pub(crate) mod code;
mod fault;
pub(crate) mod find;
pub(crate) mod json;
pub(crate) mod source;
mod text;
pub(crate) mod walk;

pub use fault::{Cause, Fault, MAX_FAULTS, NameKind, Shape, Syntax, echo};
pub use text::clean_text;

/// The formats of packs, replays and links that this release reads.
pub const FORMATS: std::ops::RangeInclusive<u32> = 1..=3;
