//! Draws a room between rounds: the lobby, the break in a match, and the podium.

use super::page::RoomPage;
use super::{cheers, joining, people, results, rules};
use crate::ui::words::Say;
use crate::ui::{El, button, derived, dialog, el, hint, icon, live, untracked};
use crate::widgets::menu::sharing::{invitation, lan};
use chefdash_app::route::Route;
use chefdash_formats::room::{Step, ToRoom, View};
use chefdash_formats::wire::endpoints::FindQuickMatch;
use chefdash_texts::common::START;
use chefdash_texts::room::*;
use chefdash_texts::together::{AGAIN, REMATCH};
use std::rc::Rc;

/// Draws the frame of a room's screen. Its Leave button asks before it gives up the seat.
pub fn frame(room: &Rc<RoomPage>) -> El {
    let leave = button("back", LEAVE.t())
        .class("small")
        .attr("data-action", "leave")
        .click({
            let room = room.clone();
            move || room.ask_to_leave()
        });
    let name = el("h1").bind({
        let room = room.clone();
        move |name| match room.view.get().host {
            Some(_) => name.set_text(&TITLE.fill(&[&room.code])),
            None => name.set_text(QUICK.t()),
        }
    });
    el("main.screen.party")
        .attr("data-screen", "room")
        .bind({
            let room = room.clone();
            move |root| {
                root.set_flag("data-big", room.is_big_screen());
                root.set(
                    "data-step",
                    ["lobby", "round", "break", "podium"][room.view.get().step as usize],
                );
            }
        })
        .children([
            el("header.bar").children([leave, name]),
            cheers::bubbles(room),
        ])
}

pub fn view(room: &Rc<RoomPage>) -> El {
    let state = derived({
        let room = room.clone();
        move || {
            let View { step, host, .. } = *room.view.get();
            (
                step,
                host.is_none(),
                step == Step::Podium && room.is_big_screen(),
            )
        }
    });
    frame(room).child(live("div.columns", {
        let room = room.clone();
        move || {
            let (step, is_quick, is_big_podium) = state.get();
            untracked(&|| {
                let (first, second) = match step {
                    Step::Lobby if is_quick => (vec![players(&room)], vec![rules::view(&room)]),
                    Step::Lobby => (
                        vec![invitation_panel(&room), players(&room)],
                        vec![rules::view(&room)],
                    ),
                    // Forty results leave no space for the settings, so those go in a dialog.
                    Step::Podium if is_big_podium => (
                        vec![results::table_panel(&room)],
                        vec![
                            results::winners_panel(&room),
                            invitation_panel(&room),
                            el("div.row")
                                .children([rules::dialog_button(&room), players_button(&room)]),
                        ],
                    ),
                    Step::Podium if !is_quick => (
                        vec![results::view(&room, step)],
                        vec![
                            rules::view(&room),
                            invitation_panel(&room),
                            players_button(&room),
                        ],
                    ),
                    Step::Break => (
                        vec![results::view(&room, step), players_button(&room)],
                        Vec::new(),
                    ),
                    _ => (vec![results::view(&room, step)], Vec::new()),
                };
                [first, second]
                    .into_iter()
                    .filter(|column| !column.is_empty())
                    .map(|column| el("div.stack").children(column))
                    .collect()
            })
        }
    }))
}

/// Draws the room's code, with a QR code and a button to copy its link. While no other device can
/// reach the server, it says so instead.
pub fn invitation_panel(room: &Rc<RoomPage>) -> El {
    let route = Route::Room(room.code.clone());
    let is_locked = derived({
        let room = room.clone();
        move || room.choices.get().is_some_and(|choices| choices.locked)
    });
    let room = room.clone();
    live("section.panel.welcome", move || {
        let code = el("b.room-code").attr("translate", "no").text(&room.code);
        let Some(address) = invitation::address(&route) else {
            return vec![el("div.unreachable").children([code, lan::offer()])];
        };
        let site = address.split('#').next().unwrap_or_default();
        let site = site.split("//").last().unwrap_or_default();
        let how = if is_locked.get() {
            hint("lock", IS_LOCKED.t())
        } else {
            el("p.muted").text(&SCAN.fill(&[&site.trim_end_matches('/')]))
        };
        let route = route.clone();
        let copy = button("copy", COPY_LINK.t()).class("small").click(move || {
            dialog::open(COPY_LINK.t(), || {
                invitation::invitation(chefdash_texts::share::JOIN_ROOM.t(), None, &route)
            })
        });
        let words = el("div").children([code, how, copy]);
        invitation::qr(&address)
            .into_iter()
            .chain([words])
            .collect()
    })
}

fn players(room: &Rc<RoomPage>) -> El {
    el("section.panel.gathering").children([
        player_count_heading(room),
        players_button(room).class("manage-players"),
        next_step(room),
        people::list(room),
        cheers::buttons(room),
    ])
}

/// Draws a button that lists the players in a dialog, for use outside the lobby. During a match,
/// the dialog also has the host's switches.
pub fn players_button(room: &Rc<RoomPage>) -> El {
    let label = el("span").bind({
        let room = room.clone();
        move |label| label.set_text(&PLAYERS.fill(&[&count_playing(&room)]))
    });
    button("people", "").child(label).click({
        let room = room.clone();
        move || {
            dialog::open(&PLAYERS.fill(&[&count_playing(&room)]), || {
                let is_match_on = room.is_host() && room.view.peek().step != Step::Podium;
                el("div.stack")
                    .children(
                        is_match_on
                            .then(|| rules::switches(&room))
                            .into_iter()
                            .flatten(),
                    )
                    .child(people::list(&room))
            })
        }
    })
}

fn count_playing(room: &RoomPage) -> usize {
    room.view
        .get()
        .seats
        .iter()
        .filter(|seat| seat.playing)
        .count()
}

fn player_count_heading(room: &Rc<RoomPage>) -> El {
    el("h2").children([
        icon("people"),
        el("span").bind({
            let room = room.clone();
            move |label| label.set_text(&PLAYERS.fill(&[&count_playing(&room)]))
        }),
    ])
}

/// What decides whether a match can start.
#[derive(Clone, PartialEq)]
struct Readiness {
    step: Step,
    is_counting_down: bool,
    is_quick_match: bool,
    is_host: bool,
    has_enough_players: bool,
}

/// Draws the button that starts a match, or says what the room is waiting for.
pub fn next_step(room: &Rc<RoomPage>) -> El {
    let state = derived({
        let room = room.clone();
        move || {
            let view = room.view.get();
            Readiness {
                step: view.step,
                is_counting_down: view.starts.is_some(),
                is_quick_match: view.host.is_none(),
                is_host: room.is_host(),
                has_enough_players: count_playing(&room) >= 2,
            }
        }
    });
    let room = room.clone();
    live("div.stack.next-step", move || {
        let room = room.clone();
        let big = |label: &str| {
            button("play", label)
                .class("primary")
                .class("big")
                .attr("data-action", "start")
        };
        let Readiness {
            step,
            is_counting_down,
            is_quick_match,
            is_host,
            has_enough_players,
        } = state.get();
        if is_counting_down {
            let count = el("p.your-place")
                .attr("role", "timer")
                .bind(move |label| label.set_text(&STARTS_IN.fill(&[&room.seconds.get()])));
            [count]
                .into_iter()
                .chain((step == Step::Lobby).then(|| hint("ghost", FILLS_UP.t())))
                .collect()
        } else if is_quick_match {
            vec![joining::dialog_button(big(AGAIN.t()), FindQuickMatch)]
        } else if is_host {
            let start = big(if step == Step::Podium { REMATCH } else { START }.t())
                .flag("disabled", !has_enough_players);
            [start.click(move || room.say(ToRoom::Start))]
                .into_iter()
                .chain((!has_enough_players).then(|| hint("clock", NEEDS_MORE.t())))
                .collect()
        } else {
            vec![hint("clock", WAITS_FOR_HOST.t())]
        }
    })
}
