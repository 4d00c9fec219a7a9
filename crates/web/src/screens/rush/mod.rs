//! The rush screen.

use crate::route::Route;
use crate::ui::{El, screen};

pub fn view() -> El {
    screen("rush", super::title(&Route::Rush), None)
}
