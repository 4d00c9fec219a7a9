//! The pieces that only menus use. Their code and styles come after the first load.

pub mod actions;
pub mod catalog;
pub mod dates;
pub mod duel;
pub mod facts;
pub mod goals;
pub mod invitation;
pub mod level;
pub mod name_field;
pub mod online;
pub mod opener;
pub mod pack_preview;
pub mod pager;
pub mod perks;
pub mod postcard;
pub mod share;
pub mod tally;
pub mod tap_guard;
pub mod transfer;
pub mod truck;
pub mod truck_challenge;
