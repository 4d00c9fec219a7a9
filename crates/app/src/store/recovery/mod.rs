//! Gets back what the database lacks: a damaged record, a save of format 1, and whatever a tab had
//! not written when it closed.

pub mod backup;
pub mod first_round;
pub mod format_1;
pub mod pending;
pub mod unsaved;
