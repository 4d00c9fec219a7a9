//! The settings screen.

use crate::route::Route;
use crate::ui::{El, screen};

pub fn view() -> El {
    screen("settings", super::title(&Route::Settings), None)
}

/// Opens the export dialog.
pub fn export() {}
