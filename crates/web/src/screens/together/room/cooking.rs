//! Draws the player's kitchen in a room, with the standings beside it.

use super::page::{self, RoomPage};
use super::people;
use crate::kitchen::{Kitchen, PlaySender, extras::EXTRAS_CODE};
use crate::platform::history;
use crate::screens::together::match_view::StopMusicOnDrop;
use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, derived, dialog, el, icon, keep_until_redraw, live, watch};
use chefdash_app::play::PlayMessage;
use chefdash_app::route::Route;
use chefdash_app::together::{LivePlace, RoomMessage};
use chefdash_texts::room::{LEAVE, STANDINGS};
use std::rc::Rc;

/// The number of players that the standings show: the leader, and those around the player.
const STANDINGS_ROWS: usize = 5;

pub fn view(room: &Rc<RoomPage>) -> El {
    dialog::close_all();
    history::ensure_entry_before(&Route::Together.hash());
    let kitchen = Kitchen::new(
        Box::new(|look| _ = state::room(|visit| visit.client.session().map(look))),
        PlaySender::of_chef(0),
        Some(EXTRAS_CODE),
    );
    room.kitchen.replace(Rc::downgrade(&kitchen));
    let (host, places) = (kitchen.host.clone().class("racing"), places(room));
    keep_until_redraw(Box::new((kitchen, StopMusicOnDrop, CloseDialogsOnDrop)));
    watch({
        let room = room.clone();
        let host = host.clone();
        move || {
            // Redrawing the kitchen undoes the changes below, so this read makes them run again.
            room.redrawn.get();
            if let Some(backdrop) = host.find(".room") {
                backdrop.append(&places);
            }
            if let Some(pause) = host.find("[data-action=pause]") {
                pause.label(LEAVE.t()).replace([icon("close")]);
            }
        }
    });
    // The first tick waits until the kitchen is on the page, where it can take the focus.
    wasm_bindgen_futures::spawn_local(async {
        page::send(RoomMessage::Kitchen(PlayMessage::Tick))
    });
    host
}

/// Closes the dialog that asks whether to leave, when the round ends.
struct CloseDialogsOnDrop;

impl Drop for CloseDialogsOnDrop {
    fn drop(&mut self) {
        dialog::close_all();
    }
}

fn places(room: &Rc<RoomPage>) -> El {
    let visible_rows = derived({
        let room = room.clone();
        move || {
            let all = room.places.get();
            let mine = all
                .iter()
                .position(|row| Some(row.seat) == room.seat.get())
                .unwrap_or(0);
            // The leader is always shown. The other rows start here, around the player's own row.
            let from = mine
                .saturating_sub(STANDINGS_ROWS / 2)
                .min(all.len().saturating_sub(STANDINGS_ROWS - 1))
                .max(1);
            let indexes = [0].into_iter().chain(from..from + STANDINGS_ROWS - 1);
            Vec::from_iter(indexes.filter_map(|index| all.get(index).copied()))
        }
    });
    let room = room.clone();
    let list = live("ol.places", move || {
        let view = room.view.get();
        let row = |row: LivePlace| {
            let seat = view.seats.iter().find(|taken| taken.seat == row.seat)?;
            Some(
                people::item(&room, seat)
                    .num("value", row.place)
                    .num("data-place", row.place)
                    .num("data-orders", row.orders)
                    .flag("data-dropping", row.is_dropping)
                    .child(el("b.served").text(&words::number(row.orders))),
            )
        };
        visible_rows.get().into_iter().filter_map(row).collect()
    });
    list.label(STANDINGS.t())
}
