//! The basic elements, dialogs, fields and texts. None of them knows about the save.

mod controls;
pub mod dialog;
mod element;
pub mod fields;
mod live;
pub mod notice;
pub mod page;
pub mod words;

pub use crate::platform::reactive::{Scope, Watched, derived, keep_until_redraw, untracked, watch};
pub use controls::*;
pub use element::{El, el, svg};
pub use live::live;
