//! The replays screen.

use crate::route::Route;
use crate::ui::{El, screen};

pub fn view() -> El {
    screen("replays", super::title(&Route::Replays), None)
}
