//! The screens outside the kitchen.

pub mod assists;
pub mod challenge;
pub mod daily;
pub mod home;
pub mod map;
pub mod packs;
pub mod profile;
pub mod replays;
pub mod results;
pub mod rush;
pub mod settings;
pub mod shop;
pub mod tour;
pub mod upgrades;

use crate::kitchen;
use crate::route::Route;
use crate::ui::El;
use crate::words::Say;

phrases! {
    HOME = "Home", "Inicio";
    MAP = "Map", "Mapa";
    SHOP = "Shop", "Tienda";
    PROFILE = "Profile", "Perfil";
    SETTINGS = "Settings", "Ajustes";
    DAILY = "Daily Special", "Especial del Día";
    RUSH = "Rush", "Hora Punta";
    REPLAYS = "Replays", "Repeticiones";
    TOUR = "World Tour", "Gira Mundial";
    PACKS = "Level packs", "Paquetes";
    CHALLENGE = "Challenge", "Reto";
    EDITOR = "Editor", "Editor";
}

/// A screen's name, for its heading and for the links that lead to it.
pub fn title(route: &Route) -> &'static str {
    match route {
        Route::Home | Route::Kitchen | Route::Results => HOME,
        Route::Map { .. } => MAP,
        Route::Shop => SHOP,
        Route::Profile => PROFILE,
        Route::Settings => SETTINGS,
        Route::Daily => DAILY,
        Route::Rush => RUSH,
        Route::Replays => REPLAYS,
        Route::Tour => TOUR,
        Route::Packs | Route::Import(_) => PACKS,
        Route::Challenge(_) => CHALLENGE,
        Route::Editor(_) => EDITOR,
    }
    .t()
}

pub fn view(route: &Route) -> El {
    match route {
        Route::Home => home::view(),
        Route::Map { pack, .. } => map::view(pack),
        Route::Kitchen => kitchen::view(),
        Route::Results => results::view(),
        Route::Shop => shop::view(),
        Route::Profile => profile::view(),
        Route::Settings => settings::view(),
        Route::Daily => daily::view(),
        Route::Rush => rush::view(),
        Route::Replays => replays::view(),
        Route::Tour => tour::view(),
        Route::Packs => packs::view(),
        Route::Challenge(code) => challenge::view(code),
        Route::Import(code) => packs::import(code),
        Route::Editor(_) => packs::editor(),
    }
}
