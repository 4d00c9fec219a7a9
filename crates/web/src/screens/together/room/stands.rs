//! Draws a round for those who are not cooking, on a phone or a big screen. It shows every player's
//! dish as it grows.

use super::page::RoomPage;
use super::{cheers, hall, people};
use crate::screens::together::picker;
use crate::ui::words::{self, Say};
use crate::ui::{El, derived, el, live, players_text, symbol, untracked, watch};
use crate::widgets::art;
use chefdash_formats::room::Seat;
use chefdash_rules::modes::Stage;
use chefdash_texts::room::*;
use std::rc::Rc;

pub fn view(room: &Rc<RoomPage>) -> El {
    let followed = room.clone();
    let status = el("p.your-place").bind(move |label| {
        let has_cooked = followed
            .rows
            .get()
            .iter()
            .any(|row| Some(row.0) == followed.seat.get());
        let is_out = followed
            .view
            .get()
            .results
            .iter()
            .any(|each| Some(each.chef.seat) == followed.seat.get());
        label.set_text(&match followed.seconds.get() {
            seconds @ 1.. => STARTS_IN.fill(&[&seconds]),
            _ if has_cooked => OTHERS_COOK.t().into(),
            _ if is_out => DROPPED.t().into(),
            _ if followed.me().is_some_and(|seat| seat.playing) => NEXT_TIME.t().into(),
            _ => String::new(),
        });
    });
    let followed = room.clone();
    let field = derived(move || (followed.stage(), followed.view.get().seats.clone()));
    let followed = room.clone();
    let counters = live("section.panel.stands", move || {
        let (Some(stage), seats) = field.get() else {
            return Vec::new();
        };
        let title = el("h2").child(players_text(&picker::caption(&stage)));
        vec![
            el("div.stands-head").children([title, status.clone()]),
            untracked(&|| counters(&followed, &stage, &seats)),
        ]
    });
    let side = el("div.stack")
        .children(room.view.peek().host.map(|_| hall::welcome(room)))
        .children([cheers::buttons(room), hall::roll_call(room)]);
    hall::frame(room).child(el("div.arena").children([counters, side]))
}

/// Draws each player's counter once, and reorders the counters as the standings change.
fn counters(room: &Rc<RoomPage>, stage: &Stage, seats: &[Seat]) -> El {
    let all = Vec::from_iter(
        seats
            .iter()
            .map(|seat| (seat.seat, counter(room, stage, seat))),
    );
    let followed = room.clone();
    let ranking = derived(move || Vec::from_iter(followed.rows.get().iter().map(|row| row.0)));
    let list = el("ol.counters").label(STANDINGS.t());
    let filled = list.clone();
    watch(move || {
        let ranked = ranking
            .get()
            .into_iter()
            .filter_map(|seat| all.iter().find(|(number, _)| *number == seat));
        filled.replace(
            (1..)
                .zip(ranked)
                .map(|(place, (_, item))| item.clone().num("data-place", place)),
        );
        // This number of columns makes the counters fill a wide screen.
        filled.set_var("--across", &(ranking.peek().len() * 5 / 3).isqrt().max(2));
    });
    list
}

fn counter(room: &Rc<RoomPage>, stage: &Stage, seat: &Seat) -> El {
    let (followed, number, level) = (room.clone(), seat.seat, stage.level.clone());
    let row = derived(move || {
        followed
            .rows
            .get()
            .iter()
            .find(|row| row.0 == number)
            .map(|row| (row.1, row.2.clone()))
            .unwrap_or_default()
    });
    let counted = row.clone();
    let orders = derived(move || counted.get().0);
    let dish = live("div.dish", move || {
        let mut height = 0;
        let foods = row
            .get()
            .1
            .into_iter()
            .filter_map(|index| level.ingredients.get(usize::from(index)));
        let layers = foods.map(|food| {
            let id = format!("layer-{}", food.id);
            let layer = art::layer(&id, height);
            height += art::rise(&id);
            layer
        });
        [symbol("svg.plate", "plate-classic")]
            .into_iter()
            .chain(layers)
            .collect()
    });
    let served = el("b.served").attr("role", "img");
    people::item(room, seat)
        .children([dish.decor(), served.clone()])
        .bind(move |item| {
            item.set("data-orders", &orders.get().to_string());
            served.set("aria-label", &words::orders(orders.get()));
            served.set_text(&orders.get().to_string());
        })
}
