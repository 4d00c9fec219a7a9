//! Draws what every screen has: a name, a title bar, and a place for the focus to start.

use crate::platform::{self, window};
use crate::state;
use crate::state::{Download, DownloadEntry};
use crate::ui::words::{self, Say};
use crate::ui::{
    El, button, el, empty_link, error_message, icon, page, screen_reader_coins_word, set_stat, stat,
};
use chefdash_app::route::Route;
use chefdash_texts::title::*;

/// Returns a screen's name, for its heading and for the links that lead to it.
pub fn title(route: &Route) -> &'static str {
    match route {
        Route::Home | Route::Kitchen => HOME,
        Route::Results => RESULTS,
        Route::Map { .. } => MAP,
        Route::Shop => SHOP,
        Route::Profile => PROFILE,
        Route::Settings => SETTINGS,
        Route::Daily => DAILY,
        Route::Rush => RUSH,
        Route::Truck(_) => TRUCK,
        Route::Replays => REPLAYS,
        Route::Tour => TOUR,
        Route::Packs | Route::Import(_) => PACKS,
        Route::Challenge(_) => CHALLENGE,
        Route::Editor(_) => EDITOR,
        Route::Online(_) => ONLINE,
        Route::Gallery(_) => GALLERY,
        Route::Together | Route::Match(_) | Route::Room(_) => TOGETHER,
    }
    .t()
}

/// Draws a screen's root with its title bar. The bar holds a back button if `back` is given, the
/// title and the wallet.
pub fn screen(name: &str, title: &str, back: Option<Route>) -> El {
    let back = back.map(|route| {
        empty_link("a.btn.round", &route)
            .label(words::BACK.t())
            .child(icon("back"))
    });
    let title = el("h1").child(el("bdi").text(title));
    let bar = el("header.bar").children(back).children([title, wallet()]);
    el("main.screen").attr("data-screen", name).child(bar)
}

pub fn wallet() -> El {
    let amount = stat("wallet", 0).bind(|element| set_stat(element, state::progress().wallet.0));
    el("span.pill.wallet").children([icon("coin"), amount, screen_reader_coins_word()])
}

/// Draws a placeholder for a screen while `fetch` downloads what it needs. `fetch` gets a function
/// to call if it fails, which shows a button that runs `fetch` again.
pub fn waiting(route: &Route, fetch: impl Fn(Box<dyn FnOnce()>) + 'static) -> El {
    let (status, retry) = (
        el("div").attr("role", "status"),
        button("retry", words::TRY_AGAIN.t()),
    );
    let parts = [status.clone(), retry.clone()];
    let start = move || {
        let [status, retry] = parts.clone();
        status.set_text(words::LOADING.t());
        retry.set_flag("hidden", true);
        fetch(Box::new(move || {
            status.replace([error_message(words::NO_DOWNLOAD.t())]);
            retry.set_flag("hidden", false);
        }));
    };
    start();
    screen("loading", title(route), Some(Route::Home)).children([status, retry.click(start)])
}

/// Draws a placeholder for the screen of `route` while its code is downloaded.
pub fn waiting_for<T: DownloadEntry>(route: &Route, download: Download<T>) -> El {
    waiting(route, move |show_failure| {
        download.then(|code| code.map_or_else(show_failure, drop))
    })
}

/// Schedules [`arrive`] for a screen that is drawn after the shell has already called it.
pub fn arriving(screen: El) -> El {
    wasm_bindgen_futures::spawn_local({
        let screen = screen.clone();
        async move { arrive(&screen) }
    });
    screen
}

/// Names the page after its heading, and puts the focus where a keyboard or screen reader should
/// start. That is the control marked `data-first`, or else the heading.
pub fn arrive(screen: &El) {
    let heading = screen
        .find("h1")
        .map(|heading| heading.attr("tabindex", "-1"));
    let name = heading
        .as_ref()
        .and_then(|heading| heading.0.text_content())
        .filter(|name| name != "ChefDash");
    platform::document().set_title(&name.map_or("ChefDash".into(), |name| name + " · ChefDash"));
    // The kitchen takes the focus itself once it is drawn. Focusing it now would lay it out twice.
    if screen.find(".kitchen").is_none()
        && let Some(first) = screen.find("[data-first]").or(heading)
    {
        first.focus();
    }
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

/// Tells the styles how tall the notices are, so that every screen can scroll clear of them.
pub fn measure_notices() {
    let notices = page::body().find(".notices");
    let height = notices.map_or(0, |element| element.html().offset_height());
    page::root().set_var("--notices", &format!("{height}px"));
}
