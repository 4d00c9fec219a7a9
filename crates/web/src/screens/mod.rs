//! The screens outside the kitchen. Only Home is in the first download.

mod challenge;
mod daily;
mod editor;
pub mod home;
mod map;
mod online;
pub mod online_download;
mod packs;
mod profile;
mod replays;
pub mod results;
mod rush;
mod settings;
mod shop;
mod together;
mod tour;
mod truck;

use crate::ui::words::{self, Say};
use crate::ui::{El, live};
use crate::widgets::menu::{chefs, next_up};
use crate::widgets::today;
use crate::{kitchen, state};
use chefdash_app::play::NextUp;
use chefdash_app::route::Route;

/// Draws the route's screen before the menus have arrived, if its code is in the first download.
pub fn first_view(route: &Route) -> Option<El> {
    match route {
        Route::Home => Some(home::view(home::first_play_button(), None)),
        Route::Kitchen => Some(kitchen::view(None)),
        _ => None,
    }
}

/// Draws Home's Play button, which follows the save and the date.
fn play_button() -> El {
    let today = today::follow();
    live("div.play-button", move || {
        let next = NextUp::of(&state::saved(), today.get());
        vec![home::main_button(next_up::button_to(
            &next,
            "play",
            words::PLAY.t(),
        ))]
    })
}

pub fn view(route: &Route) -> El {
    match route {
        Route::Home => home::view(play_button(), Some(chefs::switcher())),
        Route::Map { pack, .. } => map::view(pack),
        Route::Kitchen => kitchen::view(Some(kitchen::extras::EXTRAS_CODE)),
        Route::Results => results::view(),
        Route::Shop => shop::view(),
        Route::Profile => profile::view(),
        Route::Settings => settings::view(),
        Route::Daily => daily::view(),
        Route::Rush => rush::view(),
        Route::Truck(shared) => truck::view(*shared),
        Route::Replays => replays::view(),
        Route::Tour => tour::view(),
        Route::Packs => packs::view(),
        Route::Challenge(code) => challenge::view(code),
        Route::Import(code) => packs::import(code),
        Route::Editor(_) => editor::view(),
        Route::Online(_)
        | Route::Gallery(_)
        | Route::Together
        | Route::Match(_)
        | Route::Room(_) => online_download::view(route),
    }
}
