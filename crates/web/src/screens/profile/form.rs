//! Draws the player's speed and accuracy over the last 30 days, and the rank that rests on them.

use crate::ui::words::{self, Say};
use crate::ui::{El, el, icon, meter, svg};
use crate::widgets::names::find;
use chefdash_career::chef_rank::{CHEF_RANKS, ChefRank, TAPS_FOR_A_RANK};
use chefdash_career::progress::{DayOfForm, FORM_DAYS, Form};
use chefdash_rules::modes::daily::Day;
use chefdash_texts::profile_form::*;
use chefdash_texts::{Phrase, chef_rank};

/// The width of one day in a chart, and the chart's height without its margin.
const DAY_WIDTH: u32 = 10;
const HEIGHT: u32 = 60;
const MARGIN: u32 = 8;

pub fn view(form: &Form, today: Day) -> El {
    let charts = [
        chart(form, today, SPEED, DayOfForm::speed_pct, [70, 130]),
        chart(form, today, ACCURACY, DayOfForm::accuracy_pct, [90, 100]),
    ];
    let sum = form.up_to(today);
    let panel = el("section.panel.form").child(rank(&sum));
    if sum.taps == 0 {
        return panel;
    }
    panel
        .child(el("div.columns").children(charts))
        .child(el("p.muted").text(NOTE.t()))
}

fn name(rank: &ChefRank) -> &'static str {
    find(chef_rank::BY_ID, rank.id)
}

fn rank(sum: &DayOfForm) -> El {
    let Some(rank) = ChefRank::of(sum) else {
        let taps_left = TAPS_FOR_A_RANK.saturating_sub(sum.taps).max(1);
        return el("div.chef-rank").children([
            el("h2").text(NO_RANK.t()),
            meter(sum.taps, TAPS_FOR_A_RANK),
            el("p").text(&TAPS_LEFT.fill(&[&taps_left])),
        ]);
    };
    let medals = CHEF_RANKS
        .iter()
        .map(|each| icon("medal").flag("data-won", each.speed_pct <= rank.speed_pct));
    let onward = match rank.next() {
        Some(next) => NEXT_RANK.fill(&[&name(next), &next.speed_pct, &next.accuracy_pct]),
        None => TOP_RANK.t().into(),
    };
    el("div.chef-rank")
        .attr("data-chef-rank", rank.id)
        .children([
            el("h2").text(name(rank)),
            el("span.medals").children(medals),
            el("p").text(&onward),
        ])
}

/// Draws one figure of the 30 days over its chart. The chart's scale covers at least `range`, so that
/// small changes look small.
fn chart(
    form: &Form,
    today: Day,
    label: Phrase,
    figure: fn(&DayOfForm) -> Option<u32>,
    range: [u32; 2],
) -> El {
    let days = (0..FORM_DAYS).filter_map(|place| {
        let day = Day((today.0 + place + 1).checked_sub(FORM_DAYS)?);
        Some((place, figure(&form.on(day)?)?))
    });
    let days = Vec::from_iter(days);
    let values = || days.iter().map(|&(_, value)| value).chain(range);
    let (low, high) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let y = |value: u32| {
        MARGIN + (u64::from(high - value) * u64::from(HEIGHT) / u64::from(high - low)) as u32
    };
    let points = Vec::from_iter(
        days.iter()
            .map(|&(place, value)| format!("{} {}", MARGIN + place * DAY_WIDTH, y(value))),
    );
    let path = |class: &str, drawing: &str| svg("path").class(class).attr("d", drawing);
    let width = 2 * MARGIN + (FORM_DAYS - 1) * DAY_WIDTH;
    let picture = svg("svg")
        .decor()
        .attr("viewBox", &format!("0 0 {width} {}", HEIGHT + 2 * MARGIN))
        .child(path("hundred", &format!("M0 {}h{width}", y(100))))
        .children((!points.is_empty()).then(|| path("trend", &format!("M{}", points.join("L")))))
        .children(
            points
                .iter()
                .map(|point| path("day", &format!("M{point}h0"))),
        );
    let value = figure(&form.up_to(today)).map_or("–".into(), |percent| {
        format!("{}%", words::number(percent))
    });
    el("figure").children([
        el("figcaption").children([el("span").text(label.t()), el("b").text(&value)]),
        picture,
        el("small")
            .decor()
            .children([el("span").text(MONTH_AGO.t()), el("span").text(TODAY.t())]),
    ])
}
