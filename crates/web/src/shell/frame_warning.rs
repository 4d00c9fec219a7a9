//! Decides when to warn that a browser may not keep the save of a game in another site's frame.
//!
//! The warning waits until the player has something to lose, and is given only once.

use crate::platform;
use crate::platform::storage::LocalStorage;
use crate::state::{self, Navigate};
use crate::ui::{Watched, derived};
use chefdash_app::route::Route;
use chefdash_app::store::Storage;
use chefdash_career::progress::Progress;
use std::cell::Cell;

const WAS_GIVEN: &str = "chefdash-frame-warning";

/// Returns whether the warning is due. Once it has been on a menu, it stays until a round begins.
pub fn is_due() -> Watched<bool> {
    let was_on_menu = Cell::new(false);
    let is_over =
        Cell::new(!platform::is_framed_elsewhere() || LocalStorage.get(WAS_GIVEN).is_some());
    derived(move || {
        if is_over.get() || !has_something_to_lose() {
            return false;
        }
        match Route::current() {
            Route::Kitchen | Route::Match(_) | Route::Room(_) => {
                is_over.set(was_on_menu.get());
                return false;
            }
            // The warning is below the results, where the player may not scroll to it.
            Route::Results => {}
            _ => {
                was_on_menu.set(true);
                note_as_given();
            }
        }
        true
    })
}

pub fn note_as_given() {
    LocalStorage.set(WAS_GIVEN, "yes");
}

fn has_something_to_lose() -> bool {
    let (progress, library) = (state::progress(), state::library());
    let has_works = !library.packs.is_empty() || !library.drafts.is_empty();
    has_works || progress.totals.orders > 0 || progress.wallet != Progress::default().wallet
}
