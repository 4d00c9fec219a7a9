//! The game's side of the editor: downloads it, gives it the screen, and runs its errands.

use crate::browser::{self, window};
use crate::hatch::{self, Errand};
use crate::kitchen::{self, Booking};
use crate::route::Route;
use crate::ui::{El, button, el, fault, keep, screen};
use crate::words::Say;
use crate::{art, catalog, state};
use chefdash_rules::level::{Pack, Stage};
use chefdash_rules::pantry::Dish;
use chefdash_rules::save::{Library, part};
use wasm_bindgen_futures::spawn_local;

phrases! {
    LOADING = "Loading…", "Cargando…";
    TRY_AGAIN = "Try again", "Reintentar";
}

/// Dropped when the player leaves the screen.
struct Visit;

impl Drop for Visit {
    fn drop(&mut self) {
        browser::broadcast(hatch::CLOSE);
    }
}

pub fn editor() -> El {
    hatch::attend(run);
    keep(Box::new(Visit));
    let route = Route::Editor(String::new());
    let status = el("p").attr("role", "status");
    let retry = button("retry", TRY_AGAIN.t());
    let waiting = screen("loading", crate::screens::title(&route), Some(Route::Packs));
    let host = el("div").attr("id", "editor");
    let host = host.child(waiting.children([status.clone(), retry.clone()]));
    let own = retry.clone();
    let load = move || {
        let (status, retry) = (status.clone(), own.clone());
        status.set_text(LOADING.t());
        retry.set_flag("hidden", true);
        spawn_local(async move {
            if !download().await {
                status.replace([fault(catalog::NO_DOWNLOAD.t())]);
                retry.set_flag("hidden", false);
            } else if browser::body().contains(&status) {
                browser::broadcast(hatch::OPEN);
            }
        });
    };
    load();
    retry.click(load);
    host
}

/// The program, and the tiles of every dish: a level may mix them all.
async fn download() -> bool {
    let mut whole = browser::ask(&window(), "chefdashLoad", &"editor".into())
        .await
        .is_some();
    for dish in Dish::ALL {
        whole = whole && art::need_sheet(dish.id()).await;
    }
    whole
}

fn run(errand: Errand, text: &str) -> String {
    match errand {
        Errand::Fetch => return part::write(&state::save().load::<Library>()),
        Errand::Store => {
            if let Ok(library) = part::read::<Library>(text) {
                state::save().put(&library);
                state::refresh();
            }
        }
        Errand::Try | Errand::Offer => match (errand, Pack::read(text.as_bytes())) {
            (Errand::Try, Ok(pack)) => {
                let stage = Stage::new(&pack.id(), pack.levels[0].clone());
                kitchen::start(Booking::trial(stage, Route::in_address()));
            }
            (_, Ok(pack)) => super::preview(pack),
            (_, Err(_)) => {}
        },
    }
    String::new()
}
