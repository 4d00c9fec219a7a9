//! The download named `rounds`, which holds the kitchen's extras and the results. It follows the
//! menus, so that a new player can open a menu sooner.

use super::results;
use crate::kitchen;
use crate::state::{self, Navigate, RoundScreens};
use crate::ui::El;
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

/// Only a new player's level 1 can start before this download has arrived, and it plays without extras.
pub fn kitchen_view() -> El {
    match state::rounds_download().arrived() {
        Some(screens) => screens.kitchen(),
        None => kitchen::view(None),
    }
}

pub fn results_view() -> El {
    match state::rounds_download().arrived() {
        Some(screens) => screens.results(),
        None => frame::waiting(&Route::Results, |show_failure| {
            let has_stayed = Route::stay_check();
            state::rounds_download().then(move |screens| match screens {
                None => show_failure(),
                Some(_) if has_stayed() => show_results(),
                Some(_) => {}
            });
        }),
    }
}

/// Takes the player to the results of the last round.
pub fn show_results() {
    match state::rounds_download().arrived() {
        Some(screens) if state::report().is_some() => screens.present_results(),
        // The route waits for the download if it has to, and turns back if there are no results.
        _ => Route::Results.redirect(),
    }
}
