//! Which texts a new player downloads before level 1. The rest come with the menus.

/// The areas that Home, the kitchen and the shell use. A test in `web` checks that they use no other.
#[rustfmt::skip]
pub const FIRST_AREAS: [&str; 23] = [
    "assists", "campaign", "common", "count", "dish", "dock", "food", "guest", "guest_cheer",
    "guest_wait", "guest_wince", "home", "key_names", "kitchen", "kitchen_counter",
    "kitchen_curtain", "kitchen_grid", "kitchen_hud", "kitchen_speech", "kitchen_ticket", "title",
    "upgrade", "upgrades",
];
