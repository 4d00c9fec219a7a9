//! The shell is what surrounds every screen: starting up, routing, input, the tab bar and the
//! notices.

mod comfort;
mod confirm_end;
mod dock;
mod downloads;
mod drop;
mod frame_to_tab;
mod frame_warning;
mod input;
mod language;
mod menus;
mod requests;
mod rounds;
mod routing;
mod title;

use crate::platform;
use crate::state::{self, Navigate};
use crate::ui::{el, live, notice, page};
use chefdash_app::Message;
use chefdash_app::route::Route;
use chefdash_app::store::Command;
use menus::MenusDownload;
use wasm_bindgen_futures::spawn_local;

/// Reads the save, if there is one, and replaces the title with the game.
pub async fn start() {
    let menus = MenusDownload::default();
    requests::connect(menus.clone());
    state::send(Message::Visited(Route::current()));
    // A tab that a frame has opened is about to be handed that frame's save.
    let has_opener = platform::get(&platform::window(), "opener").is_object();
    // `data-new` is set before the game starts if this browser has no save to read.
    let is_new = page::root().is("[data-new]") && Route::current() == Route::Home && !has_opener;
    if is_new {
        mount_in_language(menus)
    } else if menus.get().await.is_some() && state::rounds_download().get().await.is_some() {
        state::change_save_then(Command::Load, |_| mount_in_language(menus))
    } else {
        platform::broadcast("chefdash:no-download")
    }
}

fn mount_in_language(menus: MenusDownload) {
    spawn_local(async {
        if language::load(menus.arrived().is_some()).await {
            mount(menus)
        } else {
            platform::broadcast("chefdash:no-download")
        }
    });
}

fn mount(menus: MenusDownload) {
    let Some(app) = page::body().find("#app") else {
        return;
    };
    language::follow_settings();
    comfort::follow_settings();
    input::listen();
    rounds::listen(menus.clone());
    title::take_over(&menus);

    let screen_host = el("div");
    let foot = live("div", {
        let menus = menus.clone();
        move || Vec::from_iter(menus.arrived().map(|menus| menus.dock()))
    });
    app.children([screen_host.clone(), foot])
        .children(notice::regions());
    // Routing is queued behind a returning player's early press of Play, so that no home screen is
    // built just to be thrown away.
    spawn_local(async { routing::follow(screen_host, menus) });
}
