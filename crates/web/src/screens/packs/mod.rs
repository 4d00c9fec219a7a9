//! The packs screen.

use crate::route::Route;
use crate::ui::{El, screen};

pub fn view() -> El {
    screen("packs", super::title(&Route::Packs), None)
}

pub fn import(_code: &str) -> El {
    view()
}

pub fn editor() -> El {
    view()
}
