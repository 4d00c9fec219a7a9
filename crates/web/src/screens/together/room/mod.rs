//! A room's screens: joining, the time between rounds, cooking, and spectating.

mod between_rounds;
mod cheers;
mod class;
mod cooking;
mod joining;
mod page;
mod people;
mod results;
mod rules;
mod spectating;
mod wake_lock;

pub use class::host_button;
pub use joining::ways_in;
pub use wake_lock::keep_screen_awake;

use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, Watched, derived, el, error_message, hint, live, untracked, watch};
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
    Connecting,
    /// The player has no seat, because something on the way to the server passes no WebSocket.
    Blocked,
    BetweenRounds,
    /// The player is cooking in the round with this number.
    Kitchen(u32),
    Spectating,
}

/// How far the player has got in entering the room.
#[derive(Clone)]
enum Admission {
    /// The server is being asked whether the room exists.
    Checking,
    /// There is no such room, so the player is back at the form for a code.
    WrongCode,
    /// The player is at the joining form. The text says why they were refused, if they have tried.
    Outside(Option<String>),
    Inside(Hello),
}

pub fn view(code: &str) -> El {
    let code = invitation::word(code).replace('-', "").to_ascii_uppercase();
    if code.is_empty() {
        return joining::code_screen(None);
    }
    let mut seats = page::seat_keys().all().into_iter();
    let seat = seats.find(|seat| seat.code == code && !seat.is_given_up);
    let admission = Watched::new(joining::first_admission(seat.is_some()));
    let has_waited = Watched::new(false);
    crate::platform::after(SERVER_SEARCH_MS, {
        let has_waited = has_waited.clone();
        move || has_waited.set(true)
    });
    let seated_on = seat.map(|seat| seat.server);
    let server = derived(move || state::network().server.get().or(seated_on.clone()));
    live("div", move || {
        let (server, current) = (server.get(), admission.get());
        if server.is_none() && !has_waited.get() {
            return vec![connecting(&code)];
        }
        vec![untracked(&|| match (&server, &current) {
            (None, _) => frame(&code).child(error_message(NO_SERVER.t())),
            (Some(server), Admission::Checking) => {
                joining::check_code(server, &code, admission.clone());
                connecting(&code)
            }
            (_, Admission::WrongCode) => arriving(joining::code_screen(Some(&code))),
            (_, Admission::Outside(cause)) => {
                arriving(joining::view(&code, cause.as_deref(), admission.clone()))
            }
            (Some(server), Admission::Inside(hello)) => inside(&RoomPage::open(
                server,
                &code,
                hello.clone(),
                admission.clone(),
            )),
        })]
    })
}

fn frame(code: &str) -> El {
    screen("room", &TITLE.fill(&[&code]), Some(Route::Together))
}

fn connecting(code: &str) -> El {
    frame(code).child(el("p").attr("role", "status").text(CALLING.t()))
}

fn inside(room: &Rc<RoomPage>) -> El {
    let scene = derived({
        let room = room.clone();
        move || match (room.view.get(), room.cooks_in.get()) {
            (view, _) if view.seats.is_empty() && room.are_sockets_blocked.get() => Scene::Blocked,
            (view, _) if view.seats.is_empty() => Scene::Connecting,
            (_, Some(round)) => Scene::Kitchen(round),
            (view, _) if view.step == Step::Round => Scene::Spectating,
            _ => Scene::BetweenRounds,
        }
    });
    let content = live("div", {
        let room = room.clone();
        move || {
            let scene = scene.get();
            vec![arriving(untracked(&|| match scene {
                Scene::Connecting => connecting(&room.code),
                Scene::Blocked => frame(&room.code).child(error_message(NO_WEBSOCKET.t())),
                Scene::BetweenRounds => between_rounds::view(&room),
                Scene::Kitchen(_) => cooking::view(&room),
                Scene::Spectating => spectating::view(&room),
            }))]
        }
    });
    let trouble = live("div.line-down", {
        let room = room.clone();
        move || {
            let cause = if room.are_sockets_blocked.get() {
                Some(NO_WEBSOCKET)
            } else {
                room.is_reconnecting.get().then_some(RECONNECTING)
            };
            // A player who has no seat yet is told in the middle of the screen instead.
            let cause =
                cause.filter(|_| room.seat.get().is_some() || !room.are_sockets_blocked.get());
            Vec::from_iter(cause.map(|cause| hint("warning", cause.t())))
        }
    });
    // Another screen replaces the kitchen when the round ends, whatever the player is doing, so it
    // must ignore a late tap.
    let (cooks_in, mut was_cooking) = (room.cooks_in.clone(), false);
    let is_cooking = derived(move || cooks_in.get().is_some());
    watch({
        let content = content.clone();
        move || {
            if was_cooking && !is_cooking.get() {
                tap_guard::raise(&content);
            }
            was_cooking = is_cooking.get();
        }
    });
    el("div")
        .children([content, trouble.attr("role", "status")])
        .bind({
            let room = room.clone();
            move |root| {
                if room.seat.get().is_some() {
                    root.set("data-room", &room.code);
                }
            }
        })
}
