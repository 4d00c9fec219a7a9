//! The screens for two chefs on one device, and for rooms.

mod add_pack;
mod match_view;
mod menu;
mod outcome;
mod picker;
mod room;
mod score;

pub use room::host_button;

use crate::ui::El;
use chefdash_app::route::Route;

/// Sets up what rooms need for the rest of the visit. Call it once, when this code has been
/// downloaded.
pub fn start() {
    room::keep_screen_awake();
}

pub fn view(route: &Route) -> El {
    match route {
        Route::Match(code) => match_view::view(code),
        Route::Room(code) => room::view(code),
        _ => menu::view(),
    }
}
