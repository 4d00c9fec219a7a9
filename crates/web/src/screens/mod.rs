//! The screens outside the kitchen. None of them is in the first download.

mod challenge;
mod daily;
pub mod editor;
mod home;
mod map;
mod online;
pub mod online_download;
mod packs;
mod profile;
mod replays;
mod results;
pub mod rounds_download;
mod rush;
mod settings;
mod shop;
mod together;
mod tour;
mod truck;

use crate::ui::El;
use chefdash_app::route::Route;

pub fn view(route: &Route) -> El {
    match route {
        Route::Home => home::view(),
        Route::Map { pack, .. } => map::view(pack),
        Route::Kitchen => rounds_download::kitchen_view(),
        Route::Results => rounds_download::results_view(),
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
