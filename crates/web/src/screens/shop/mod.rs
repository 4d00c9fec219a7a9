//! The shop screen.

use crate::route::Route;
use crate::ui::{El, screen};

pub fn view() -> El {
    screen("shop", super::title(&Route::Shop), None)
}
