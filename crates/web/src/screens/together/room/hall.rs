//! Draws a room between rounds: the lobby, the break between heats, and the podium.

use super::page::RoomPage;
use super::{cheers, door, people, rules};
use crate::state;
use crate::ui::words::Say;
use crate::ui::{
    El, button, derived, dialog, el, hint, icon, live, notice, panel, untracked, watch,
};
use crate::widgets::menu::sharing::invitation;
use chefdash_app::route::Route;
use chefdash_formats::room::{Step, ToRoom};
use chefdash_formats::wire::endpoints::FindQuickMatch;
use chefdash_texts::common::START;
use chefdash_texts::room::*;
use chefdash_texts::together::{AGAIN, REMATCH};
use std::rc::Rc;

/// Draws the frame of a room's screen. Its Leave button gives up the seat.
pub fn frame(room: &Rc<RoomPage>) -> El {
    let (left, named) = (room.clone(), room.clone());
    let leave = button("back", LEAVE.t())
        .class("small")
        .attr("data-action", "leave")
        .click(move || left.leave());
    let name = el("h1").bind(move |name| match named.view.get().host {
        Some(_) => name.set_text(&TITLE.fill(&[&named.code])),
        None => name.set_text(QUICK.t()),
    });
    let followed = room.clone();
    el("main.screen.party")
        .attr("data-screen", "room")
        .bind(move |root| {
            root.set_flag("data-big", followed.me().is_some_and(|seat| !seat.playing));
            root.set(
                "data-step",
                ["lobby", "round", "break", "podium"][followed.view.get().step as usize],
            );
        })
        .children([
            el("header.bar").children([leave, name]),
            cheers::shown(room),
        ])
}

pub fn view(room: &Rc<RoomPage>) -> El {
    let followed = room.clone();
    let state = derived(move || (followed.view.get().step, followed.view.get().host.is_none()));
    let followed = room.clone();
    frame(room).child(live("div.columns", move || {
        let (step, is_quick) = state.get();
        untracked(&|| {
            let (first, second) = match step {
                Step::Lobby if is_quick => (vec![players(&followed)], vec![rules::view(&followed)]),
                Step::Lobby => (
                    vec![welcome(&followed), players(&followed)],
                    vec![rules::view(&followed)],
                ),
                Step::Podium if !is_quick => (
                    vec![results(&followed, step)],
                    vec![
                        rules::view(&followed),
                        welcome(&followed),
                        roll_call(&followed),
                    ],
                ),
                Step::Break => (
                    vec![results(&followed, step), roll_call(&followed)],
                    Vec::new(),
                ),
                _ => (vec![results(&followed, step)], Vec::new()),
            };
            [first, second]
                .into_iter()
                .filter(|column| !column.is_empty())
                .map(|column| el("div.stack").children(column))
                .collect()
        })
    }))
}

/// Draws the room's code, with a QR code and a button to copy its link.
pub fn welcome(room: &Rc<RoomPage>) -> El {
    let (route, code, followed) = (
        Route::Room(room.code.clone()),
        room.code.clone(),
        room.clone(),
    );
    live("section.panel.welcome", move || {
        state::network().invite.get();
        let (address, route) = (invitation::address(&route), route.clone());
        let site = address
            .split('#')
            .next()
            .unwrap_or_default()
            .split("//")
            .last()
            .unwrap_or_default()
            .trim_end_matches('/');
        let copy = button("copy", COPY_LINK.t())
            .class("small")
            .click(move || dialog::open(COPY_LINK.t(), || invitation::invitation(None, &route)));
        let how = if followed.choices.get().is_some_and(|choices| choices.locked) {
            hint("lock", IS_LOCKED.t())
        } else {
            el("p.muted").text(&SCAN.fill(&[&site]))
        };
        let words = el("div").children([
            el("b.room-code").attr("translate", "no").text(&code),
            how,
            copy,
        ]);
        invitation::qr(&address)
            .into_iter()
            .chain([words])
            .collect()
    })
}

fn players(room: &Rc<RoomPage>) -> El {
    el("section.panel").children([
        count(room),
        next_step(room),
        people::list(room),
        cheers::buttons(room),
    ])
}

/// Draws a button that lists the players in a dialog, for use outside the lobby. During a match,
/// the dialog also has the host's switches.
pub fn roll_call(room: &Rc<RoomPage>) -> El {
    let (counted, listed) = (room.clone(), room.clone());
    let label = el("span").bind(move |label| label.set_text(&PLAYERS.fill(&[&playing(&counted)])));
    button("people", "").child(label).click(move || {
        dialog::open(&PLAYERS.fill(&[&playing(&listed)]), || {
            let is_match_on = listed.is_host() && listed.view.peek().step != Step::Podium;
            el("div.stack")
                .children(
                    is_match_on
                        .then(|| rules::switches(&listed))
                        .into_iter()
                        .flatten(),
                )
                .child(people::list(&listed))
        })
    })
}

fn playing(room: &RoomPage) -> usize {
    room.view
        .get()
        .seats
        .iter()
        .filter(|seat| seat.playing)
        .count()
}

fn count(room: &Rc<RoomPage>) -> El {
    let counted = room.clone();
    el("h2").children([
        icon("people"),
        el("span").bind(move |label| label.set_text(&PLAYERS.fill(&[&playing(&counted)]))),
    ])
}

fn results(room: &Rc<RoomPage>, step: Step) -> El {
    let followed = room.clone();
    let placed = derived(move || followed.view.get().results.clone());
    let (followed, told, is_break) = (room.clone(), placed.clone(), step == Step::Break);
    let mine = derived(move || {
        let all = told.get();
        let index = all
            .iter()
            .position(|each| Some(each.chef.seat) == followed.seat.get())?;
        Some(match (is_break, all[index].out) {
            (true, true) => DROPPED.t().into(),
            (true, false) => GOES_ON.t().into(),
            _ => PLACE.fill(&[&(index + 1), &all.len()]),
        })
    });
    let said = mine.clone();
    watch(move || said.get().iter().for_each(|words| notice::mention(words)));
    let (followed, top) = (room.clone(), placed.clone());
    panel("trophy", RESULTS.t())
        .children((!is_break).then(|| live("div", move || vec![people::podium(&top.get())])))
        .child(
            el("p.your-place")
                .bind(move |element| element.set_text(&mine.get().unwrap_or_default())),
        )
        .children([
            next_step(room),
            live("div", move || {
                let results = placed.get();
                vec![untracked(&|| {
                    people::results(&followed, &results, is_break)
                })]
            }),
            cheers::buttons(room),
        ])
}

/// Draws the button that starts a match, or says what the room is waiting for.
fn next_step(room: &Rc<RoomPage>) -> El {
    let followed = room.clone();
    let state = derived(move || {
        let view = followed.view.get();
        (
            view.step,
            view.starts.is_some(),
            view.host.is_none(),
            followed.is_host(),
            playing(&followed) >= 2,
        )
    });
    let room = room.clone();
    live("div.stack.next-step", move || {
        let followed = room.clone();
        let big = |label: &str| {
            button("play", label)
                .class("primary")
                .class("big")
                .attr("data-action", "start")
        };
        match state.get() {
            (step, true, ..) => {
                let count = el("p.your-place")
                    .attr("role", "timer")
                    .bind(move |label| label.set_text(&STARTS_IN.fill(&[&followed.seconds.get()])));
                [count]
                    .into_iter()
                    .chain((step == Step::Lobby).then(|| hint("ghost", FILLS_UP.t())))
                    .collect()
            }
            (_, _, true, ..) => vec![door::opener(big(AGAIN.t()), FindQuickMatch)],
            (step, _, _, true, has_enough) => {
                let start = big(if step == Step::Podium { REMATCH } else { START }.t())
                    .flag("disabled", !has_enough);
                [start.click(move || followed.say(ToRoom::Start))]
                    .into_iter()
                    .chain((!has_enough).then(|| hint("clock", NEEDS_MORE.t())))
                    .collect()
            }
            _ => vec![hint("clock", WAITS_FOR_HOST.t())],
        }
    })
}
