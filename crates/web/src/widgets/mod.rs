//! The widgets that the kitchen and several screens share. They read the state and send messages to
//! the app.

pub mod art;
pub mod comfort;
pub mod frame;
pub mod guests;
pub mod keys;
pub mod labels;
pub mod launch;
pub mod menu;
pub mod names;
pub mod pad;
pub mod upgrades;
