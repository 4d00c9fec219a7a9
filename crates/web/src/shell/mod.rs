//! What is around every screen: routing, the tab bar, notices, and the settings that apply to all.

mod comfort;
mod dock;
mod drop;

pub use comfort::{is_high_contrast, is_reduced_motion, voice};
pub use dock::make_room;

use crate::browser::{self, window};
use crate::route::Route;
use crate::ui::{El, Watched, dialog, el, live, notice, untracked, watch};
use crate::{input, kitchen, screens, state};
use chefdash_rules::save::{Hand, History, Library, Shelf};
use wasm_bindgen_futures::spawn_local;

/// Replaces the title with the game.
pub fn mount() {
    let Some(app) = browser::body().find("#app") else {
        return;
    };
    check_storage();
    state::follow_other_tabs();
    comfort::follow_settings();
    input::listen();
    kitchen::listen();
    drop::listen();
    browser::on_window("hashchange", |_| {
        if !kitchen::holds_player() {
            Route::in_address().show();
        }
    });

    let title = browser::body().find("#title");
    let pressed = title
        .as_ref()
        .is_some_and(|title| title.is("[data-pressed]"));
    title.iter().for_each(El::remove);
    if pressed && Route::current() == Route::Home {
        screens::home::play();
    }
    let stage = el("div");
    app.children([stage.clone(), live("div", dock::view)])
        .children(notice::regions());
    // Queued behind a round that Play has started, so that no home screen is built just to be
    // thrown away.
    spawn_local(async { follow_route(stage) });
}

/// Finds out at once, not at the first serve, if the save cannot be read or written.
fn check_storage() {
    let save = state::save();
    let _ = (
        save.load::<Hand>(),
        save.load::<History>(),
        save.load::<Library>(),
    );
    let shelf = browser::storage::LocalShelf;
    match shelf.set("chefdash.probe", "1") {
        Ok(()) => shelf.remove("chefdash.probe"),
        Err(_) => save.put(&*state::progress()),
    }
    state::refresh();
}

fn follow_route(stage: El) {
    // A level's card and the editor's pages change the route, but not the screen under them.
    let screen = Watched::new(None);
    let shown = screen.clone();
    watch(move || match Route::current() {
        Route::Map { pack, .. } => shown.update(Some(Route::map(&pack))),
        Route::Editor(_) => shown.update(Some(Route::Editor(String::new()))),
        other => shown.set(Some(other)),
    });
    let mut last = None;
    watch(move || {
        state::language();
        let Some(route) = screen.get() else { return };
        let place =
            browser::focused().and_then(|old| stage.controls().iter().position(|own| *own == old));
        let stayed =
            last.replace(route.clone()).as_ref() == Some(&route) && route != Route::Kitchen;
        dialog::close_all();
        stage.replace([untracked(&|| screens::view(&route))]);
        match place
            .filter(|_| stayed)
            .and_then(|place| stage.controls().into_iter().nth(place))
        {
            Some(control) => control.focus(),
            None => arrive(&stage),
        }
    });
}

/// Names the page after its heading, and puts the focus where a keyboard or screen reader should
/// start: on the control marked `data-first`, else on the heading.
pub fn arrive(screen: &El) {
    let heading = screen
        .find("h1")
        .map(|heading| heading.attr("tabindex", "-1"));
    let name = heading
        .as_ref()
        .and_then(|heading| heading.0.text_content())
        .filter(|name| name != "ChefDash");
    browser::document().set_title(&name.map_or("ChefDash".into(), |name| name + " · ChefDash"));
    if let Some(first) = screen.find("[data-first]").or(heading) {
        first.focus();
    }
    window().scroll_to_with_x_and_y(0.0, 0.0);
}
