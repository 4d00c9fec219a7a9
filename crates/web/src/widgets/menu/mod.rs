//! The widgets that only menus use. Their code and styles come after the first download.

pub mod assists;
pub mod busy;
pub mod chefs;
pub mod dates;
pub mod levels;
pub mod lists;
pub mod name_field;
pub mod new_tab;
pub mod next_up;
pub mod online;
pub mod packs;
pub mod pager;
pub mod rounds;
pub mod server_info;
pub mod sharing;
pub mod tap_guard;
pub mod today;
pub mod trucks;
pub mod word_rows;
