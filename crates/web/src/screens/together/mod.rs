//! Two chefs on one device, and rooms. All but this file comes with the online screens' download.

mod halves;
mod menu;
mod outcome;
mod picker;
mod room;
mod score;

use crate::platform::{self, window};
use crate::state;
use crate::ui::{El, live, untracked};
use crate::widgets::frame;
use chefdash_app::route::Route;
use wasm_bindgen_futures::spawn_local;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

#[wasm_split(online, fallible)]
fn together_code() -> Result<fn(&Route) -> El, SplitLoaderError> {
    Ok(screen)
}

async fn download() -> Option<()> {
    platform::ask(&window(), "chefdashLoad", &"online".into()).await?;
    let (screen, known) = (together_code().await.ok()?, &state::network().together);
    if known.peek().is_none() {
        known.set(Some(screen));
    }
    Some(())
}

pub fn view(route: &Route) -> El {
    let route = route.clone();
    live("div", move || {
        let Some(screen) = state::network().together.get() else {
            return vec![frame::waiting(&route, |failed| {
                spawn_local(async { download().await.unwrap_or_else(failed) })
            })];
        };
        vec![arriving(untracked(&|| screen(&route)))]
    })
}

fn screen(route: &Route) -> El {
    match route {
        Route::Match(code) => halves::view(code),
        Route::Room(code) => room::view(code),
        _ => menu::view(),
    }
}

/// For a screen that comes after the shell's turn to name the page and place the focus.
fn arriving(screen: El) -> El {
    let own = screen.clone();
    spawn_local(async move { frame::arrive(&own) });
    screen
}
