//! Draws a round for those who are not cooking, on a phone or a big screen. It shows every player's
//! dish as it grows.

use super::page::{PODIUM_PLACES, RoomPage};
use super::{between_rounds, cheers, people, results};
use crate::screens::together::picker;
use crate::ui::words::{self, Say};
use crate::ui::{El, derived, el, icon, live, players_text, symbol, untracked, watch};
use crate::widgets::art;
use chefdash_formats::room::{Seat, Standing};
use chefdash_rules::content::level::Ingredient;
use chefdash_rules::modes::Stage;
use chefdash_texts::room::*;
use std::rc::Rc;

pub fn view(room: &Rc<RoomPage>) -> El {
    let status = el("p.your-place").bind({
        let room = room.clone();
        move |label| {
            let has_cooked = room
                .rows
                .get()
                .iter()
                .any(|&Standing(seat, ..)| Some(seat) == room.seat.get());
            let is_out = room
                .view
                .get()
                .results
                .iter()
                .any(|each| Some(each.chef.seat) == room.seat.get());
            label.set_text(&match room.seconds.get() {
                seconds @ 1.. => STARTS_IN.fill(&[&seconds]),
                _ if has_cooked => OTHERS_COOK.t().into(),
                _ if is_out => DROPPED.t().into(),
                _ if room.me().is_some_and(|seat| seat.playing) => NEXT_TIME.t().into(),
                _ => String::new(),
            });
        }
    });
    let (legend, clock) = (drop_legend(room), clock(room));
    let stage_and_seats = derived({
        let room = room.clone();
        move || (room.stage(), room.view.get().seats.clone())
    });
    let stands = live("section.panel.stands", {
        let room = room.clone();
        move || {
            let (Some(stage), seats) = stage_and_seats.get() else {
                return Vec::new();
            };
            let title = el("h2")
                .children(
                    untracked(&|| results::round_name(&room))
                        .map(|name| el("span.round-name").text(&name)),
                )
                .child(players_text(&picker::caption(&stage)));
            vec![
                el("div.stands-head").children([
                    title,
                    status.clone(),
                    legend.clone(),
                    clock.clone(),
                ]),
                untracked(&|| counters(&room, &stage, &seats)),
            ]
        }
    });
    let side = el("div.stack")
        .children(
            room.view
                .peek()
                .host
                .map(|_| between_rounds::invitation_panel(room)),
        )
        .children([cheers::buttons(room), between_rounds::players_button(room)]);
    between_rounds::frame(room).child(el("div.arena").children([stands, side]))
}

fn clock(room: &Rc<RoomPage>) -> El {
    let seconds = el("span").bind({
        let room = room.clone();
        move |label| label.set_text(&words::number(room.seconds_left.get()))
    });
    el("p.room-clock")
        .attr("role", "timer")
        .children([icon("clock"), seconds])
}

/// Explains the red line that marks a player who is about to drop out. It is hidden while nobody is.
fn drop_legend(room: &Rc<RoomPage>) -> El {
    let room = room.clone();
    el("p.drop-legend")
        .text(ABOUT_TO_DROP.t())
        .bind(move |legend| {
            legend.set_flag(
                "hidden",
                !room.places.get().iter().any(|row| row.is_dropping),
            )
        })
}

/// Draws each player's counter once, and reorders the counters as the standings change.
fn counters(room: &Rc<RoomPage>, stage: &Stage, seats: &[Seat]) -> El {
    let all = Vec::from_iter(
        seats
            .iter()
            .map(|seat| (seat.seat, counter(room, stage, seat))),
    );
    let ranking = derived({
        let room = room.clone();
        move || {
            Vec::from_iter(
                room.places
                    .get()
                    .iter()
                    .take(if room.shows_only_podium() {
                        PODIUM_PLACES
                    } else {
                        usize::MAX
                    })
                    .map(|row| (row.seat, row.place, row.is_dropping)),
            )
        }
    });
    let list = el("ol.counters").label(STANDINGS.t());
    watch({
        let list = list.clone();
        move || {
            let ranked = ranking
                .get()
                .into_iter()
                .filter_map(|(seat, place, is_dropping)| {
                    let (_, item) = all.iter().find(|(number, _)| *number == seat)?;
                    Some(
                        item.clone()
                            .num("value", place)
                            .num("data-place", place)
                            .flag("data-dropping", is_dropping),
                    )
                });
            list.replace(ranked);
            // This number of columns makes the counters fill a wide screen.
            list.set_var("--across", &(ranking.peek().len() * 5 / 3).isqrt().max(2));
        }
    });
    list
}

fn counter(room: &Rc<RoomPage>, stage: &Stage, seat: &Seat) -> El {
    let (number, level) = (seat.seat, stage.level.clone());
    // This holds the player's number of orders, and the ingredient indexes of their stack.
    let row = derived({
        let room = room.clone();
        move || {
            room.rows
                .get()
                .iter()
                .find(|Standing(seat, ..)| *seat == number)
                .map(|Standing(_, orders, stack)| (*orders, stack.clone()))
                .unwrap_or_default()
        }
    });
    let orders = derived({
        let row = row.clone();
        move || row.get().0
    });
    let dish = live("div.dish", move || {
        let mut height = 0;
        let stack = Vec::from_iter(row.get().1.into_iter().map(Ingredient));
        let layers = level.foods_of(&stack).into_iter().map(|food| {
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
            served.set_text(&words::number(orders.get()));
        })
}
