//! Which texts a new player downloads before level 1. The rest come with the menus.

/// The areas that the kitchen and the shell use. A test in `architecture` checks that they use no other.
#[rustfmt::skip]
pub const FIRST_AREAS: [&str; 20] = [
    "campaign", "common", "count", "dish", "food", "guest", "guest_cheer", "guest_wait",
    "guest_wince", "key_names", "kitchen", "kitchen_counter", "kitchen_curtain", "kitchen_grid",
    "kitchen_hud", "kitchen_speech", "kitchen_ticket", "title", "upgrade", "upgrades",
];
