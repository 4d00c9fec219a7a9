//! The profile screen.

use crate::route::Route;
use crate::ui::{El, screen};

pub fn view() -> El {
    screen("profile", super::title(&Route::Profile), None)
}

/// What the player has earned since `before`, as items for the results.
pub fn news(_before: &chefdash_rules::progress::Progress) -> Vec<El> {
    Vec::new()
}
