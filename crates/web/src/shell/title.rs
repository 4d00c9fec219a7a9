//! The title screen is plain HTML, which paints before the game has loaded. It stays until Home has
//! been downloaded, and meanwhile its Play button starts level 1.

use super::menus::MenusDownload;
use crate::platform;
use crate::state::{self, Navigate};
use crate::ui::{El, page};
use chefdash_app::play::{PlayMessage, RoundRequest};
use chefdash_app::route::Route;
use chefdash_app::store::Command;
use chefdash_rules::modes::campaign;

/// Once a new player is in the kitchen, the menus wait this long before they start, so that they do
/// not delay level 1's first frames. `boot.js` is already downloading their code.
const START_MENUS_AFTER_MS: i32 = 300;

/// Returns the title screen, unless it has been removed.
pub fn element() -> Option<El> {
    page::body().find("#title")
}

/// Acts on a press of Play that came while the game loaded, or else waits for one.
pub fn take_over(menus: &MenusDownload) {
    // `boot.js` notes an early press in `data-pressed`.
    let was_pressed = element().is_some_and(|title| title.is("[data-pressed]"))
        && Route::current() == Route::Home;
    match menus.arrived() {
        Some(menus) if was_pressed => menus.play(),
        Some(_) => {}
        None if was_pressed => {
            start_level_1();
            platform::after(START_MENUS_AFTER_MS, start_menus);
        }
        None => {
            if let Some(play) = page::body().find("#title [data-action=start]") {
                play.click(start_level_1);
            }
            start_menus();
        }
    }
}

/// Only a new player runs the game without the menus, so Play always means level 1 here. That
/// level has nothing more to download, so it does not go through `launch`.
fn start_level_1() {
    let upgrades = state::progress().usual_upgrades();
    let request = RoundRequest::counted(campaign::stage(1), upgrades);
    state::send(PlayMessage::Start(request));
}

/// Any store command starts the menus, because the store's code is in their download.
fn start_menus() {
    state::change_save(Command::Load);
}
