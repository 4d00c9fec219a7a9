//! Draws the players of a room, in the lobby and on the podium.

use super::page::RoomPage;
use crate::ui::words::{self, Say};
use crate::ui::{El, Scope, dialog, el, icon, icon_button, players_text, watch};
use crate::widgets::art;
use chefdash_formats::room::{Origin, Placing, Seat, ToRoom};
use chefdash_texts::common::ASSISTED;
use chefdash_texts::room::*;
use std::rc::Rc;

/// Returns an icon and a word for each thing that is shown beside a player's name, such as being
/// the host.
pub fn marks(room: &RoomPage, seat: &Seat) -> Vec<(&'static str, &'static str)> {
    let all = [
        (room.seat.get() == Some(seat.seat), "profile", YOU),
        (room.view.get().host == Some(seat.seat), "flag", IS_HOST),
        (seat.origin == Origin::Ghost, "ghost", GHOST),
        (seat.origin == Origin::Simulated, "settings", SIMULATED),
        (seat.assisted && seat.playing, "assist", ASSISTED),
        (!seat.playing, "eye", WATCHES),
        (seat.away, "clock", AWAY),
    ];
    all.into_iter()
        .filter(|&(applies, ..)| applies)
        .map(|(_, glyph, word)| (glyph, word.t()))
        .collect()
}

/// Draws a list item with the player's face, name and marks.
pub fn item(room: &RoomPage, seat: &Seat) -> El {
    let marks = marks(room, seat)
        .into_iter()
        .map(|(glyph, word)| el("span").child(icon(glyph)).text(word));
    el("li.player")
        .num("data-seat", seat.seat)
        .flag("data-you", room.seat.get() == Some(seat.seat))
        .flag("data-away", seat.away)
        .children([
            art::chef(seat.avatar, "classic"),
            el("span.called").children([
                el("b").child(players_text(&seat.name)),
                el("small").children(marks),
            ]),
        ])
}

/// Draws the list of players. A row is redrawn only when it changes, so that a press or the focus
/// on another row survives.
pub fn list(room: &Rc<RoomPage>) -> El {
    let (room, list) = (room.clone(), el("ul.players"));
    let mut rows: Vec<((Seat, Option<u32>), Scope, El)> = Vec::new();
    let (whole, ()) = Scope::draw(&|| ());
    watch({
        let list = list.clone();
        move || {
            let (view, mut old) = (room.view.get(), std::mem::take(&mut rows));
            for seat in &view.seats {
                let key = (seat.clone(), view.host);
                let before = old
                    .iter()
                    .position(|row| row.0.0.seat == seat.seat)
                    .map(|index| old.swap_remove(index));
                rows.push(match before {
                    Some(same) if same.0 == key => same,
                    before => {
                        let can_remove =
                            view.host == room.seat.peek() && view.host != Some(seat.seat);
                        let (scope, row) = whole.within(&|| {
                            item(&room, seat)
                                .children(can_remove.then(|| remove_button(&room, seat)))
                        });
                        match before {
                            Some(before) => drop(before.2.0.replace_with_with_node_1(&row.0)),
                            None => list.append(&row),
                        }
                        (key, scope, row)
                    }
                });
            }
            for row in &old {
                row.2.remove();
            }
        }
    });
    list
}

fn remove_button(room: &Rc<RoomPage>, seat: &Seat) -> El {
    let (room, label, seat) = (room.clone(), REMOVE.fill(&[&seat.name]), seat.seat);
    icon_button("close", &label).class("small").click(move || {
        let room = room.clone();
        dialog::confirm(&label, REMOVE_ASK.t(), REMOVE_VERB.t(), move || {
            room.say(ToRoom::Remove(seat))
        });
    })
}

/// Draws the first three players on steps. Screen readers skip it, because the list under it says
/// the same.
pub fn podium(results: &[Placing]) -> El {
    let step = |(index, placing): (usize, &Placing)| {
        el("div")
            .num("data-step", index as u32 + 1)
            .children((index == 0).then(|| icon("crown")))
            .children([
                art::chef(placing.chef.avatar, "classic"),
                el("b").child(players_text(&placing.chef.name)),
                el("span").text(&words::number(index + 1)),
            ])
    };
    el("div.top-three")
        .decor()
        .children(results.iter().take(3).enumerate().map(step))
}

pub fn results(room: &Rc<RoomPage>, results: &[Placing], shows_who_is_out: bool) -> El {
    let row = |(index, placing): (usize, &Placing)| {
        let seat = placing.chef.seat;
        let is_tied = results
            .iter()
            .filter(|other| other.orders == placing.orders)
            .count()
            > 1
            && placing.orders > 0;
        let last = is_tied.then(|| el("small").text(&words::seconds(placing.last_serve_ms)));
        // There is no Watch button between heats, because there is no time to watch.
        let end = if shows_who_is_out {
            placing.out.then(|| el("span.badge").text(OUT.t()))
        } else {
            Some(
                icon_button("eye", &WATCH.fill(&[&placing.chef.name]))
                    .class("small")
                    .click({
                        let room = room.clone();
                        move || room.say(ToRoom::Watch(seat))
                    }),
            )
        };
        item(
            room,
            &Seat {
                away: false,
                ..placing.chef.clone()
            },
        )
        .num("data-place", index as u32 + 1)
        .num("data-orders", placing.orders)
        .flag("data-out", shows_who_is_out && placing.out)
        .child(
            el("span.served")
                .child(
                    el("b")
                        .attr("role", "img")
                        .label(&words::orders(placing.orders))
                        .text(&words::number(placing.orders))
                        .child(icon("check")),
                )
                .children(last),
        )
        .children(end)
    };
    el("ol.placings")
        .label(RESULTS.t())
        .children(results.iter().enumerate().map(row))
}
