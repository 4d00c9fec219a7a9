//! The pieces that screens are made of.

pub mod dialog;
mod element;
pub mod fields;
mod live;
pub mod notice;
pub mod share;
mod widgets;

pub use element::{El, el, svg};
pub use live::{Scope, Watched, derived, keep, live, untracked, watch};
pub use widgets::*;
