//! A room's screens: joining, the time between rounds, cooking, and spectating.

mod cheers;
mod cooking;
mod door;
mod hall;
mod page;
mod people;
mod rules;
mod stands;
mod wake_lock;

pub use door::ways_in;
pub use wake_lock::keep_screen_awake;

use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, Watched, derived, el, fault, hint, live, untracked, watch};
use crate::widgets::frame::{arriving, screen};
use crate::widgets::menu::sharing::invitation;
use crate::widgets::menu::tap_guard;
use chefdash_app::route::Route;
use chefdash_formats::room::{Hello, Step};
use chefdash_texts::online::NO_SERVER;
use chefdash_texts::room::*;
use page::RoomPage;
use std::rc::Rc;

/// How long to wait to learn whether the site has a server.
const SERVER_SEARCH_MS: i32 = 4000;

#[derive(Clone, PartialEq)]
enum Scene {
    Calling,
    Hall,
    /// The player is cooking in the round with this number.
    Kitchen(u32),
    Stands,
}

/// Whether the player has asked to enter the room.
#[derive(Clone)]
enum Visit {
    /// The player is at the joining form. The text says why they were refused, if they have tried.
    AtTheDoor(Option<String>),
    Inside(Hello),
}

pub fn view(code: &str) -> El {
    let code = invitation::word(code).replace('-', "").to_ascii_uppercase();
    let visit = Watched::new(door::first_visit(&code));
    let has_waited = Watched::new(false);
    let waited = has_waited.clone();
    crate::platform::after(SERVER_SEARCH_MS, move || waited.set(true));
    let seated_on = page::server(&code);
    let server = derived(move || state::network().server.get().or(seated_on.clone()));
    live("div", move || {
        let (server, stands) = (server.get(), visit.get());
        if server.is_none() && !has_waited.get() {
            return vec![calling(&code)];
        }
        vec![untracked(&|| match (&server, &stands) {
            (None, _) => frame(&code).child(fault(NO_SERVER.t())),
            (_, Visit::AtTheDoor(cause)) => {
                arriving(door::view(&code, cause.as_deref(), visit.clone()))
            }
            // The key is read again, so that a seat that the player has taken in the meantime is
            // reused.
            (Some(server), Visit::Inside(hello)) => inside(&RoomPage::open(
                server,
                &code,
                Hello {
                    key: page::key(&code),
                    ..hello.clone()
                },
                visit.clone(),
            )),
        })]
    })
}

fn frame(code: &str) -> El {
    screen("room", &TITLE.fill(&[&code]), Some(Route::Together))
}

fn calling(code: &str) -> El {
    frame(code).child(el("p").attr("role", "status").text(CALLING.t()))
}

fn inside(room: &Rc<RoomPage>) -> El {
    let followed = room.clone();
    let scene = derived(
        move || match (followed.view.get(), followed.cooks_in.get()) {
            (view, _) if view.seats.is_empty() => Scene::Calling,
            (_, Some(round)) => Scene::Kitchen(round),
            (view, _) if view.step == Step::Round => Scene::Stands,
            _ => Scene::Hall,
        },
    );
    let followed = room.clone();
    let shown = live("div", move || {
        let scene = scene.get();
        vec![arriving(untracked(&|| match scene {
            Scene::Calling => calling(&followed.code),
            Scene::Hall => hall::view(&followed),
            Scene::Kitchen(_) => cooking::view(&followed),
            Scene::Stands => stands::view(&followed),
        }))]
    });
    let followed = room.clone();
    let trouble = live("div.line-down", move || {
        Vec::from_iter(
            followed
                .is_down
                .get()
                .then(|| hint("warning", RECONNECTING.t())),
        )
    });
    // Another screen replaces the kitchen when the round ends, whatever the player is doing, so it
    // must ignore a late tap.
    let (cooks_in, guarded, mut was_cooking) = (room.cooks_in.clone(), shown.clone(), false);
    let is_cooking = derived(move || cooks_in.get().is_some());
    watch(move || {
        if was_cooking && !is_cooking.get() {
            tap_guard::raise(&guarded);
        }
        was_cooking = is_cooking.get();
    });
    let followed = room.clone();
    el("div")
        .children([shown, trouble.attr("role", "status")])
        .bind(move |root| {
            if followed.seat.get().is_some() {
                root.set("data-room", &followed.code);
            }
        })
}
