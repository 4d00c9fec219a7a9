//! The challenge screen.

use crate::route::Route;
use crate::ui::{El, screen};

pub fn view(code: &str) -> El {
    screen(
        "challenge",
        super::title(&Route::Challenge(code.into())),
        None,
    )
}
