//! The download for playing rounds, which holds the kitchen's extras and the results. No menu needs
//! it, and so it is fetched once the menus have arrived.

use super::results;
use crate::kitchen;
use crate::state::{self, Navigate, RoundScreens};
use crate::ui::{El, live, untracked};
use crate::widgets::frame;
use chefdash_app::route::Route;

struct Downloaded;

impl RoundScreens for Downloaded {
    fn kitchen(&self) -> El {
        kitchen::view(Some(kitchen::extras::EXTRAS_CODE))
    }

    fn results(&self) -> El {
        results::view()
    }

    fn present_results(&self) {
        results::present();
    }
}

pub fn start() -> &'static dyn RoundScreens {
    &Downloaded
}

/// Only a new player's level 1 starts before this download has arrived, and it needs no extras.
pub fn kitchen_view() -> El {
    match state::rounds_download().arrived() {
        Some(screens) => screens.kitchen(),
        None => kitchen::view(None),
    }
}

pub fn results_view() -> El {
    let download = state::rounds_download();
    if let Some(screens) = download.arrived() {
        return screens.results();
    }
    live("div", || match download.arrived() {
        Some(screens) => vec![frame::arriving(untracked(&|| screens.results()))],
        None => vec![frame::waiting_for(&Route::Results, download.clone())],
    })
}

/// Takes the player to the results of the round that has just ended.
pub fn show_results() {
    let has_stayed = Route::stay_check();
    state::rounds_download().then(move |screens| match screens {
        _ if !has_stayed() => {}
        Some(screens) => screens.present_results(),
        // The results' route says that the download failed, and offers to try again.
        None => Route::Results.redirect(),
    });
}
