//! The shell is what surrounds every screen: starting up, routing, input, the tab bar and the
//! notices.

mod comfort;
mod confirm_end;
mod dock;
mod drop;
mod frame_to_tab;
mod frame_warning;
mod input;
mod language;
mod menus;
mod requests;
mod rounds;
mod routing;

use crate::platform;
use crate::screens::home;
use crate::state::{self, Navigate};
use crate::ui::{el, notice, page};
use chefdash_app::Message;
use chefdash_app::play::PlayEffect;
use chefdash_app::route::Route;
use chefdash_app::store::Command;
use menus::MenusDownload;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

/// For a new player, the menus are fetched this long after entering the kitchen, so that level 1
/// has the network to itself first. The next constant is the wait for a player who stays on Home.
const FETCH_MENUS_IN_KITCHEN_MS: i32 = 300;
const FETCH_MENUS_AT_HOME_MS: i32 = 2000;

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
    } else if menus.get().await.is_some() {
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
    drop::listen(menus.clone());

    // The title screen is plain HTML. It has `data-pressed` if Play was pressed while the game
    // loaded.
    let title = page::body().find("#title");
    let was_play_pressed = title
        .as_ref()
        .is_some_and(|title| title.is("[data-pressed]"));
    if let Some(title) = title {
        title.remove();
    }
    if was_play_pressed && Route::current() == Route::Home {
        menus
            .arrived()
            .map_or_else(home::play, |menus| menus.play());
    }
    let screen_host = el("div");
    let (foot, download) = (el("div"), menus.clone());
    app.children([screen_host.clone(), foot.clone()])
        .children(notice::regions());
    let add_dock = move || foot.append(&dock::view(download));
    // The dock can wait, because level 1 hides the tab bar and a new player has no notices.
    if was_play_pressed && menus.arrived().is_none() {
        platform::after(FETCH_MENUS_IN_KITCHEN_MS, add_dock)
    } else {
        add_dock()
    }
    if menus.arrived().is_none() {
        let has_requested_load = Rc::new(Cell::new(false));
        let fetch_after = move |ms| {
            let has_requested_load = has_requested_load.clone();
            platform::after(ms, move || {
                if !has_requested_load.replace(true) {
                    // Any store command starts the menus' download, because the store's code is in
                    // it.
                    state::change_save(Command::Load);
                }
            })
        };
        fetch_after(FETCH_MENUS_AT_HOME_MS);
        state::listen_to_play(Rc::new(move |effect| {
            if matches!(effect, PlayEffect::Enter) {
                fetch_after(FETCH_MENUS_IN_KITCHEN_MS);
            }
        }));
    }
    // Routing is queued behind a round that Play has started, so that no home screen is built just
    // to be thrown away.
    spawn_local(async { routing::follow(screen_host, menus) });
}
