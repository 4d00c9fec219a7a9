//! The tour screen.

use crate::route::Route;
use crate::ui::{El, screen};

pub fn view() -> El {
    screen("tour", super::title(&Route::Tour), None)
}
