//! The ways to enter a room: hosting, a quick match, typing a code, and the form that a room's link
//! leads to.

use super::{Admission, frame, page};
use crate::platform::{history, storage};
use crate::state::{self, Navigate};
use crate::ui::fields::choice;
use crate::ui::words::Say;
use crate::ui::{El, Watched, button, el, error_message, hint, link, live, notice, panel};
use crate::widgets::frame::screen;
use crate::widgets::menu::busy;
use crate::widgets::menu::sharing::join_code;
use crate::widgets::{art, names};
use chefdash_app::online::Failure;
use chefdash_app::route::Route;
use chefdash_career::progress::AVATARS;
use chefdash_formats::room::{CODE_LETTERS, Hello};
use chefdash_formats::wire::endpoints::{Endpoint, FindQuickMatch, OpenRoom};
use chefdash_formats::wire::{NewRoom, RoomCode};
use chefdash_rules::content::pantry::Dish;
use chefdash_texts::online::{AWAY, NO_SERVER};
use chefdash_texts::online_error::UNKNOWN_ROOM;
use chefdash_texts::room::*;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

/// The name of a history note. It marks a room that the player has just asked to enter, so that the
/// joining form is skipped.
const SKIP_FORM_NOTE: &str = "enter";
/// The keys in `sessionStorage` of what the player last put in the joining form, so that a refusal
/// does not make them fill it in again.
const TYPED_NAME: &str = "chefdash.room-name";
const CHOSEN_AVATAR: &str = "chefdash.room-avatar";

fn hello() -> Hello {
    let progress = state::progress();
    Hello {
        version: chefdash_formats::room::VERSION,
        key: None,
        former_key: None,
        knock: format!(
            "{:x}{:x}",
            crate::platform::random_u64(),
            crate::platform::random_u64()
        ),
        language: crate::ui::words::language().into(),
        name: names::chosen_name(),
        avatar: progress.avatar,
        assists: state::settings().assists,
    }
}

pub(super) fn first_admission(has_seat: bool) -> Admission {
    let has_asked = !history::noted(SKIP_FORM_NOTE).is_empty();
    history::note(SKIP_FORM_NOTE, "");
    if has_asked || has_seat {
        Admission::Inside(hello())
    } else {
        Admission::Checking
    }
}

/// Asks the server whether the room exists, and forgets its key if it does not.
async fn has_room(server: &str, code: &str) -> Option<bool> {
    let room_code = code.to_owned();
    let answer = state::with_client(async move |client| client.has_room(room_code).await).await;
    if answer == Some(false) {
        page::seat_keys().forget(server, code);
    }
    answer
}

/// Refuses a wrong code before the player has typed a name. If the server gives no answer, the
/// player goes on to the form, and a wrong code is refused when the socket connects.
pub(super) fn check_code(server: &str, code: &str, admission: Watched<Admission>) {
    let (server, code) = (server.to_owned(), code.to_owned());
    spawn_local(async move {
        admission.set(match has_room(&server, &code).await {
            Some(false) => Admission::WrongCode,
            _ => Admission::Outside(None),
        });
    });
}

/// Makes `button` ask the server for a room, and then enter it.
pub(super) fn dialog_button(
    button: El,
    endpoint: impl Endpoint<Body = NewRoom, Answer = RoomCode> + Copy + 'static,
) -> El {
    opener_with(button, endpoint, Rc::new(|_| {}))
}

/// Works like [`opener`], and calls `prepare` with the room's code before the room is entered.
pub(super) fn opener_with(
    button: El,
    endpoint: impl Endpoint<Body = NewRoom, Answer = RoomCode> + Copy + 'static,
    prepare: Rc<dyn Fn(&str)>,
) -> El {
    let open = move |prepare: Rc<dyn Fn(&str)>| async move {
        let has_stayed = Route::stay_check();
        let attempt = async |code| {
            state::with_client(async move |client| client.find_room(&endpoint, code).await).await
        };
        let Some(answer) = join_code::ask_while_needed(attempt).await else {
            return;
        };
        match answer {
            _ if !has_stayed() => {}
            Ok(RoomCode { code }) => {
                prepare(&code);
                go_to_room(code);
                history::note(SKIP_FORM_NOTE, "yes");
            }
            Err(Failure::Refused(error)) => notice::toast(&page::describe(&error)),
            Err(_) => notice::toast(AWAY.t()),
        }
    };
    busy::on_click(button, move || open(prepare.clone()))
}

fn go_to_room(code: String) {
    match Route::current() {
        Route::Room(_) => Route::Room(code).redirect(),
        _ => Route::Room(code).visit(),
    }
}

/// Draws a link to the room that this browser was last in, once the server has said that it is still
/// open. A host who has closed the tab may not know its code.
fn link_to_last_room(server: String) -> El {
    let place = el("div.stack").flag("hidden", true);
    let mut seats = page::seat_keys().all().into_iter();
    if let Some(seat) = seats.find(|seat| seat.server == server) {
        let place = place.clone();
        spawn_local(async move {
            if has_room(&server, &seat.code).await == Some(true) {
                let label = BACK_TO.fill(&[&seat.code]);
                place.append(&link(&Route::Room(seat.code), "undo", &label));
                place.set_flag("hidden", false);
            }
        });
    }
    place
}

pub fn ways_in() -> El {
    let ways = live("div.stack", || match state::network().server.get() {
        None => vec![hint("warning", NO_SERVER.t())],
        Some(server) => vec![
            el("div.ways").children([
                dialog_button(
                    button("people", HOST.t()).attr("data-action", "host"),
                    OpenRoom,
                ),
                dialog_button(
                    button("globe", QUICK.t()).attr("data-action", "quick"),
                    FindQuickMatch,
                ),
            ]),
            code_form(None),
            link_to_last_room(server),
        ],
    });
    panel("people", ROOMS.t()).children([el("p.muted").text(PITCH.t()), ways])
}

fn text_field() -> El {
    el("input")
        .attr("type", "text")
        .attr("autocomplete", "off")
        .attr("spellcheck", "false")
        .attr("enterkeyhint", "go")
}

fn join_button() -> El {
    button("play", JOIN.t())
        .class("primary")
        .attr("type", "submit")
        .attr("data-action", "join")
}

/// Draws a screen with nothing but the form for a code.
pub(super) fn code_screen(wrong_code: Option<&str>) -> El {
    let form = code_form(wrong_code);
    if let Some(input) = form.find("input") {
        input.set_flag("data-first", true);
    }
    screen("room", CODE.t(), Some(Route::Home))
        .child(el("section.panel.door").children([marquee(), form]))
}

fn marquee() -> El {
    let lineup = el("div.lineup").children((0..4).map(|number| art::chef(number, "classic")));
    el("div.marquee")
        .decor()
        .children([art::scene(Dish::Burger), lineup])
}

/// Draws the form for a code. A `wrong_code` stays in its field, so that it can be corrected.
fn code_form(wrong_code: Option<&str>) -> El {
    let (input, status) = (text_field().attr("autocapitalize", "characters"), el("div"));
    if let Some(code) = wrong_code {
        input.input().set_value(code);
        input.set_bool("aria-invalid", true);
        status.append(&error_message(UNKNOWN_ROOM.t()));
    }
    let row = el("div.ask").children([
        el("label.name-field").text(CODE.t()).child(input.clone()),
        join_button().class("small"),
    ]);
    el("form")
        .children([row, status.clone()])
        .on("submit", move |event| {
            event.prevent_default();
            // A whole link may have been pasted.
            let typed = crate::platform::intl::plain_letters(&input.input().value());
            let code = String::from_iter(
                typed
                    .trim()
                    .trim_end_matches('/')
                    .rsplit('/')
                    .take(1)
                    .flat_map(str::chars)
                    .filter(char::is_ascii_alphanumeric),
            );
            input.set_bool("aria-invalid", code.len() != CODE_LETTERS);
            match code.len() {
                CODE_LETTERS => go_to_room(code.to_ascii_uppercase()),
                _ => status.replace([error_message(CODE_SHAPE.t())]),
            }
        })
}

pub(super) fn view(code: &str, cause: Option<&str>, admission: Watched<Admission>) -> El {
    let (default_hello, name) = (hello(), text_field().attr("dir", "auto"));
    let initial_name = storage::kept_in_tab(TYPED_NAME).or(default_hello.name.clone());
    name.input().set_value(&initial_name.unwrap_or_default());
    // A player who has never chosen an avatar gets a random one, so that newcomers do not all look
    // alike.
    let initial_avatar = if default_hello.name.is_none() && default_hello.avatar == 0 {
        crate::platform::random() as u8 % AVATARS
    } else {
        default_hello.avatar
    };
    let chosen_before = storage::kept_in_tab(CHOSEN_AVATAR).and_then(|number| number.parse().ok());
    let avatar = Watched::new(chosen_before.unwrap_or(initial_avatar));
    let face = |number: u8| {
        el("span")
            .attr("role", "img")
            .label(&chefdash_texts::together::CHEF.fill(&[&(number + 1)]))
            .child(art::chef(number, "classic"))
    };
    let faces = choice(
        YOUR_CHEF.t(),
        (0..AVATARS).map(face).collect(),
        {
            let avatar = avatar.clone();
            move || avatar.get().into()
        },
        {
            let avatar = avatar.clone();
            move |chosen| avatar.set(chosen as u8)
        },
    );
    let form = el("form.panel.door")
        .child(marquee())
        .children(cause.map(error_message))
        .children([
            el("label.name-field")
                .text(YOUR_NAME.t())
                .child(name.clone()),
            el("div.faces").child(faces),
            join_button().class("big").flag("data-first", true),
        ]);
    frame(code).child(form.on("submit", move |event| {
        event.prevent_default();
        storage::keep_in_tab(TYPED_NAME, &name.input().value());
        storage::keep_in_tab(CHOSEN_AVATAR, &avatar.peek().to_string());
        let name = Some(name.input().value()).filter(|name| !name.trim().is_empty());
        admission.set(Admission::Inside(Hello {
            name,
            avatar: avatar.peek(),
            ..hello()
        }));
    }))
}
