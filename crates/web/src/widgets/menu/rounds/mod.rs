//! Shows a round that has been played, and what can be done with it.

pub mod actions;
pub mod duel;
pub mod facts;
pub mod regulars;
pub mod tally;
