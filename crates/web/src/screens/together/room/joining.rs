//! The ways to enter a room: hosting, a quick match, typing a code, and the form that a room's link
//! leads to.

use super::{Admission, frame, page};
use crate::platform::history;
use crate::state::{self, Navigate};
use crate::ui::fields::choice;
use crate::ui::words::Say;
use crate::ui::{El, Watched, button, el, fault, hint, live, notice, panel};
use crate::widgets::art;
use chefdash_app::online::Failure;
use chefdash_app::route::Route;
use chefdash_career::progress::AVATARS;
use chefdash_formats::room::{CODE_LETTERS, Hello};
use chefdash_formats::wire::RoomCode;
use chefdash_formats::wire::endpoints::{Endpoint, FindQuickMatch, OpenRoom};
use chefdash_rules::content::pantry::Dish;
use chefdash_texts::online::{AWAY, NO_SERVER};
use chefdash_texts::room::*;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

/// The name of a history note. It marks a room that the player has just asked to enter, so that the
/// joining form is skipped.
const ASKED: &str = "enter";

fn hello() -> Hello {
    let progress = state::progress();
    Hello {
        version: chefdash_formats::room::VERSION,
        key: None,
        knock: format!(
            "{:x}{:x}",
            crate::platform::random_u64(),
            crate::platform::random_u64()
        ),
        language: crate::ui::words::language().into(),
        name: progress.name().map(String::from),
        avatar: progress.avatar,
        assists: state::settings().assists,
    }
}

pub(super) fn first_admission(code: &str) -> Admission {
    let has_asked = !history::noted(ASKED).is_empty();
    history::note(ASKED, "");
    if has_asked || page::key(code).is_some() {
        Admission::Inside(hello())
    } else {
        Admission::Outside(None)
    }
}

/// Makes `button` ask the server for a room, and then enter it.
pub(super) fn opener(
    button: El,
    endpoint: impl Endpoint<Answer = RoomCode> + Copy + 'static,
) -> El {
    let is_busy = Rc::new(Cell::new(false));
    button.click(move || {
        if is_busy.replace(true) {
            return;
        }
        let (is_busy, has_stayed) = (is_busy.clone(), Route::stay_check());
        spawn_local(async move {
            let answer =
                state::with_client(async move |client| client.find_room(&endpoint).await).await;
            is_busy.set(false);
            match answer {
                _ if !has_stayed() => {}
                Ok(RoomCode { code }) => {
                    match Route::current() {
                        Route::Room(_) => Route::Room(code).redirect(),
                        _ => Route::Room(code).visit(),
                    }
                    history::note(ASKED, "yes");
                }
                Err(Failure::Refused(error)) => notice::toast(&page::describe(&error)),
                Err(_) => notice::toast(AWAY.t()),
            }
        });
    })
}

pub fn ways_in() -> El {
    let ways = live("div.stack", || match state::network().server.get() {
        None => vec![hint("warning", NO_SERVER.t())],
        Some(_) => vec![
            el("div.ways").children([
                opener(
                    button("people", HOST.t()).attr("data-action", "host"),
                    OpenRoom,
                ),
                opener(
                    button("globe", QUICK.t()).attr("data-action", "quick"),
                    FindQuickMatch,
                ),
            ]),
            code_form(),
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

fn code_form() -> El {
    let (input, status) = (text_field().attr("autocapitalize", "characters"), el("div"));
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
                CODE_LETTERS => Route::Room(code.to_ascii_uppercase()).visit(),
                _ => status.replace([fault(CODE_SHAPE.t())]),
            }
        })
}

pub(super) fn view(code: &str, cause: Option<&str>, admission: Watched<Admission>) -> El {
    let (usual, name) = (hello(), text_field().attr("dir", "auto"));
    name.input()
        .set_value(usual.name.as_deref().unwrap_or_default());
    // A player who has never chosen an avatar gets a random one, so that newcomers do not all look
    // alike.
    let first = if usual.name.is_none() && usual.avatar == 0 {
        crate::platform::random() as u8 % AVATARS
    } else {
        usual.avatar
    };
    let avatar = Watched::new(first);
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
    let lineup = el("div.lineup").children((0..4).map(|number| art::chef(number, "classic")));
    let form = el("form.panel.door")
        .child(
            el("div.marquee")
                .decor()
                .children([art::scene(Dish::Burger), lineup]),
        )
        .children(cause.map(fault))
        .children([
            el("label.name-field")
                .text(YOUR_NAME.t())
                .child(name.clone()),
            el("div.faces").child(faces),
            join_button().class("big").flag("data-first", true),
        ]);
    frame(code).child(form.on("submit", move |event| {
        event.prevent_default();
        let name = Some(name.input().value()).filter(|name| !name.trim().is_empty());
        admission.set(Admission::Inside(Hello {
            name,
            avatar: avatar.peek(),
            ..hello()
        }));
    }))
}
