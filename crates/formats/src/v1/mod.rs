//! Format 1. What it means is frozen: whatever a player stored in it has to go on opening, with the
//! same outcome and the same id.

pub(crate) mod code;
pub mod save;
