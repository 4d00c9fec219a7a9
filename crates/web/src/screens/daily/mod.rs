//! The daily screen.

use crate::route::Route;
use crate::ui::{El, screen};

pub fn view() -> El {
    screen("daily", super::title(&Route::Daily), None)
}
