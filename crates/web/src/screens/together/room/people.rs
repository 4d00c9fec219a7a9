//! Draws the players of a room, each with a face, a name and marks.

use super::page::RoomPage;
use crate::ui::words::Say;
use crate::ui::{El, Scope, dialog, el, icon, icon_button, players_text, watch};
use crate::widgets::art;
use chefdash_formats::room::{Origin, Seat, ToRoom};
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

/// A row of the list, with what it was drawn from.
struct DrawnRow {
    seat: Seat,
    host: Option<u32>,
    element: El,
    /// Keeps the row's live parts updating.
    _scope: Scope,
}

/// Draws the list of players. A row is redrawn only when it changes, so that a press or the focus
/// on another row survives.
pub fn list(room: &Rc<RoomPage>) -> El {
    let (room, list) = (room.clone(), el("ul.players"));
    let mut rows: Vec<DrawnRow> = Vec::new();
    // Each row gets a scope under this one, so that its listeners outlast a rerun of the `watch`.
    let (list_scope, ()) = Scope::draw(&|| ());
    watch({
        let list = list.clone();
        move || {
            let (view, mut old) = (room.view.get(), std::mem::take(&mut rows));
            for seat in &view.seats {
                let before = old
                    .iter()
                    .position(|row| row.seat.seat == seat.seat)
                    .map(|index| old.swap_remove(index));
                rows.push(match before {
                    Some(same) if same.seat == *seat && same.host == view.host => same,
                    before => {
                        let can_remove =
                            view.host == room.seat.peek() && view.host != Some(seat.seat);
                        let (scope, row) = list_scope.within(&|| {
                            item(&room, seat)
                                .children(can_remove.then(|| remove_button(&room, seat)))
                        });
                        match before {
                            Some(before) => drop(before.element.0.replace_with_with_node_1(&row.0)),
                            None => list.append(&row),
                        }
                        DrawnRow {
                            seat: seat.clone(),
                            host: view.host,
                            element: row,
                            _scope: scope,
                        }
                    }
                });
            }
            // On a big screen, these numbers of columns and rows fit everyone in.
            let across = view.seats.len().div_ceil(9).clamp(3, 5);
            list.set_var("--across", &across);
            list.set_var("--down", &view.seats.len().div_ceil(across).max(1));
            for row in &old {
                row.element.remove();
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
