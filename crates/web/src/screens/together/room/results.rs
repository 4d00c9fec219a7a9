//! Draws the results of a room's match, between two rounds and on the podium.

use super::page::{PODIUM_PLACES, RoomPage};
use super::{between_rounds, cheers, class, people};
use crate::ui::words::{self, Say};
use crate::ui::{El, derived, el, icon, icon_button, live, notice, players_text, untracked, watch};
use crate::widgets::art;
use chefdash_formats::room::{MatchKind, Placing, Seat, Step, ToRoom};
use chefdash_texts::room::*;
use chefdash_texts::title::RESULTS;
use std::rc::Rc;

/// A big screen lists this many results in a column.
const ROWS_IN_COLUMN: usize = 10;

/// Names the current or last round of a match that has several, such as "Heat 2".
pub fn round_name(room: &RoomPage) -> Option<String> {
    let number = room.view.get().round_in_match;
    match room.match_kind() {
        MatchKind::Race => None,
        MatchKind::Knockout => Some(HEAT.fill(&[&number])),
        MatchKind::Cup => Some(CUP_ROUND.fill(&[&number, &room.stages.get().len()])),
    }
}

/// Draws everything about the results in one panel.
pub fn view(room: &Rc<RoomPage>, step: Step) -> El {
    let is_break = step == Step::Break;
    titled_panel(room, step)
        .children((!is_break).then(|| top_three(room)))
        .children([
            your_result(room, step),
            between_rounds::next_step(room),
            class::report_button(room),
            class::missed_words(room),
            table(room, step),
            cheers::buttons(room),
        ])
}

/// Draws the final table alone, for a big screen.
pub fn table_panel(room: &Rc<RoomPage>) -> El {
    titled_panel(room, Step::Podium).child(table(room, Step::Podium))
}

/// Draws the winners and the way to the next match, for a big screen.
pub fn winners_panel(room: &Rc<RoomPage>) -> El {
    el("section.panel").children([
        top_three(room),
        between_rounds::next_step(room),
        class::report_button(room),
    ])
}

fn titled_panel(room: &Rc<RoomPage>, step: Step) -> El {
    let title = match round_name(room).filter(|_| step == Step::Break) {
        Some(round) => words::LABELLED.fill(&[&RESULTS.t(), &round]),
        None => RESULTS.t().into(),
    };
    el("section.panel.match-results").child(el("h2").child(icon("trophy")).text(&title))
}

/// Tells the player how they did, on the screen and through a screen reader.
fn your_result(room: &Rc<RoomPage>, step: Step) -> El {
    let sentence = derived({
        let room = room.clone();
        move || {
            let all = &room.view.get().results;
            let mine = all
                .iter()
                .find(|each| Some(each.chef.seat) == room.seat.get())?;
            let is_shared = all.iter().filter(|other| other.place == mine.place).count() > 1;
            let is_between_heats = step == Step::Break && mine.points.is_none();
            Some(match (is_between_heats, mine.out) {
                (true, true) => DROPPED.t().into(),
                (true, false) => GOES_ON.t().into(),
                _ if is_shared => SHARED_PLACE.fill(&[&mine.place, &all.len()]),
                _ => PLACE.fill(&[&mine.place, &all.len()]),
            })
        }
    });
    watch({
        let sentence = sentence.clone();
        move || {
            if let Some(words) = sentence.get() {
                notice::mention(&words);
            }
        }
    });
    el("p.your-place").bind(move |element| element.set_text(&sentence.get().unwrap_or_default()))
}

/// Draws `content` for the results, and draws it again whenever they change.
fn following_results(room: &Rc<RoomPage>, content: impl Fn(&[Placing]) -> El + 'static) -> El {
    let results = derived({
        let room = room.clone();
        move || {
            let mut results = room.view.get().results.clone();
            if room.shows_only_podium() {
                results.retain(|placing| placing.place as usize <= PODIUM_PLACES);
            }
            results
        }
    });
    live("div", move || {
        let results = results.get();
        vec![untracked(&|| content(&results))]
    })
}

/// Draws the first three players on steps. Screen readers skip it, because the table says the same.
fn top_three(room: &Rc<RoomPage>) -> El {
    let step = |placing: &Placing| {
        el("div")
            .num("data-step", placing.place)
            .children((placing.place == 1).then(|| icon("crown")))
            .children([
                art::chef(placing.chef.avatar, "classic"),
                el("b").child(players_text(&placing.chef.name)),
                el("span").text(&words::number(placing.place)),
            ])
    };
    following_results(room, move |results| {
        el("div.top-three")
            .decor()
            .children(results.iter().take(PODIUM_PLACES).map(step))
    })
}

fn table(room: &Rc<RoomPage>, step: Step) -> El {
    let rows_room = room.clone();
    following_results(room, move |results| {
        let across = results.len().div_ceil(ROWS_IN_COLUMN).max(1);
        el("ol.placings")
            .label(RESULTS.t())
            .var("--across", &across)
            .var("--down", &results.len().div_ceil(across).max(1))
            .children(
                results
                    .iter()
                    .map(|placing| row(&rows_room, placing, results, step)),
            )
    })
    .class("placings-frame")
}

fn row(room: &Rc<RoomPage>, placing: &Placing, results: &[Placing], step: Step) -> El {
    let seat = Seat {
        away: false,
        ..placing.chef.clone()
    };
    let is_break = step == Step::Break;
    // There is no Watch button during a break, because there is no time to watch.
    let end = if is_break {
        placing.out.then(|| el("span.badge").text(OUT.t()))
    } else {
        let (room, number) = (room.clone(), seat.seat);
        let watch = icon_button("eye", &WATCH.fill(&[&seat.name])).class("small");
        Some(watch.click(move || room.say(ToRoom::Watch(number))))
    };
    people::item(room, &seat)
        .num("value", placing.place)
        .num("data-place", placing.place)
        .num("data-orders", placing.orders)
        .flag("data-out", is_break && placing.out)
        .child(figures(placing, results, is_break))
        .children(end)
}

/// Draws the figures that decide a chef's place: their points in a cup, and otherwise their orders.
fn figures(placing: &Placing, results: &[Placing], is_break: bool) -> El {
    let cell = el("span.served");
    if let Some(points) = placing.points {
        let total = el("b")
            .attr("role", "img")
            .label(&POINTS.fill(&[&points.total]));
        let gained = (is_break && !placing.out)
            .then(|| el("small").text(&format!("+{}", words::number(points.gained))));
        return cell
            .num("data-points", points.total)
            .child(total.text(&words::number(points.total)))
            .children(gained);
    }
    // Orders from an earlier heat cannot be compared with the last heat's, so only that heat is named.
    if results
        .iter()
        .any(|other| other.round_in_match > placing.round_in_match)
    {
        return cell.child(el("small").text(&HEAT.fill(&[&placing.round_in_match])));
    }
    let has_same_orders = |other: &&Placing| {
        (other.round_in_match, other.orders) == (placing.round_in_match, placing.orders)
    };
    let needs_tie_break = placing.orders > 0 && results.iter().filter(has_same_orders).count() > 1;
    let orders = el("b")
        .attr("role", "img")
        .label(&words::orders(placing.orders));
    cell.child(
        orders
            .text(&words::number(placing.orders))
            .child(icon("check")),
    )
    .children(needs_tie_break.then(|| el("small").text(&words::seconds(placing.last_serve_ms))))
}
