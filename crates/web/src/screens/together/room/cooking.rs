//! The player's kitchen in a room, with the places beside it.

use super::link::Link;
use super::people;
use crate::kitchen::{Kitchen, Wire, extras::FITTINGS};
use crate::platform::history;
use crate::screens::together::halves::Silence;
use crate::state::Table;
use crate::ui::words::Say;
use crate::ui::{El, derived, dialog, el, icon, keep, live, watch};
use chefdash_app::route::Route;
use chefdash_texts::room::{LEAVE, STANDINGS};
use std::rc::Rc;

/// The leader, and those around the player.
const SHOWN: usize = 5;

pub fn view(link: &Rc<Link>) -> El {
    dialog::close_all();
    history::ensure_entry_before(&Route::Together.hash());
    let (looked_at, told) = (link.clone(), link.clone());
    let kitchen = Kitchen::new(
        Box::new(move |look| {
            looked_at
                .guest
                .borrow()
                .session()
                .into_iter()
                .for_each(&mut *look)
        }),
        Wire(Rc::new(move |at, message| told.send(at, 0, message))),
        Some(FITTINGS),
    );
    link.kitchen.replace(Rc::downgrade(&kitchen));
    let (host, places, own) = (
        kitchen.host.clone().class("racing"),
        places(link),
        link.clone(),
    );
    keep(Box::new((kitchen, Silence, Unask)));
    let root = host.clone();
    watch(move || {
        own.redrawn.get();
        root.find(".room").inspect(|own| own.append(&places));
        if let Some(pause) = root.find("[data-action=pause]") {
            pause.label(LEAVE.t()).replace([icon("close")]);
        }
    });
    let own = link.clone();
    // Once it is on the page, where it can take the focus.
    wasm_bindgen_futures::spawn_local(async move { own.tick() });
    host
}

/// Takes back the question whether to leave, when the round ends.
struct Unask;

impl Drop for Unask {
    fn drop(&mut self) {
        dialog::close_all();
    }
}

fn places(link: &Rc<Link>) -> El {
    let own = link.clone();
    // Plates change ten times a second, and these seldom.
    let shown = derived(move || {
        let rows = own.rows.get();
        let mine = rows
            .iter()
            .position(|row| Some(row.0) == own.seat.get())
            .unwrap_or(0);
        let from = mine
            .saturating_sub(SHOWN / 2)
            .min(rows.len().saturating_sub(SHOWN - 1))
            .max(1);
        let places = [0].into_iter().chain(from..from + SHOWN - 1);
        Vec::from_iter(
            places.filter_map(|index| rows.get(index).map(|row| (index as u32 + 1, row.0, row.1))),
        )
    });
    let link = link.clone();
    let list = live("ol.places", move || {
        let view = link.view.get();
        let row = |(place, seat, orders): (u32, u32, u32)| {
            let item = people::item(&link, view.seats.iter().find(|own| own.seat == seat)?);
            Some(
                item.num("value", place)
                    .num("data-place", place)
                    .num("data-orders", orders)
                    .child(el("b.served").text(&orders.to_string())),
            )
        };
        shown.get().into_iter().filter_map(row).collect()
    });
    list.label(STANDINGS.t())
}
