//! What a level asks, and the player's best rounds on it.

use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, button, el, figure, hint, icon_button, stars};
use crate::widgets::names::Named;
use crate::widgets::{art, guests, launch};
use chefdash_app::play::Booking;
use chefdash_app::route::Route;
use chefdash_career::progress::{Class, Mark};
use chefdash_rules::content::level::Level;
use chefdash_rules::modes::Stage;
use chefdash_texts::level_card::*;

/// The level's tiles. Its art has to be loaded.
pub fn ingredients(level: &Level) -> El {
    let names: Vec<_> = level.ingredients.iter().map(|food| food.name()).collect();
    el("div.larder")
        .attr("role", "img")
        .label(&names.join(", "))
        .children(level.ingredients.iter().map(|food| art::tile(food)))
}

/// The time, and the orders that the stars need. A threshold that stars share shows once.
pub fn goals(level: &Level) -> El {
    let time = state::settings().assists.stretch(level.base_time());
    let level_time = level.base_time();
    let time = el("b")
        .text(&time.map_or("∞".into(), words::seconds))
        .bind(move |own| {
            own.set_text(
                &state::settings()
                    .assists
                    .stretch(level_time)
                    .map_or("∞".into(), words::seconds),
            );
        });
    let mut needs = level.star_orders().to_vec();
    needs.dedup();
    let needs = needs
        .into_iter()
        .map(|need| figure(stars(level.stars(need)), &words::orders(need)));
    el("div.figures.goals")
        .child(figure(time, TIME.t()))
        .children(needs)
}

/// By the name that a pack's file gives the twist.
pub fn twist_icon(twist: &str) -> &'static str {
    match twist {
        "boss" => "flame",
        "memory" => "eye",
        "timing" => "clock",
        "vip" => "bolt",
        "spoiled" => "warning",
        _ => "pencil",
    }
}

/// A line for each of the level's twists.
pub fn twists(level: &Level) -> Vec<El> {
    let twists = &level.twists;
    let lines = [
        twists.boss.map(|boss| {
            (
                "boss",
                BOSS.fill(&[
                    &guests::boss(level.dish).name(),
                    &words::seconds(boss.mistake),
                ]),
            )
        }),
        twists.memory.map(|_| ("memory", MEMORY.t().into())),
        twists.timing.map(|timing| {
            (
                "timing",
                TIMING.fill(&[&level.food(timing.ingredient).name()]),
            )
        }),
        twists.vip.map(|_| ("vip", VIP.t().into())),
        twists.spoiled.then(|| ("spoiled", SPOILED.t().into())),
        twists.requests.map(|_| ("requests", REQUESTS.t().into())),
    ];
    lines
        .into_iter()
        .flatten()
        .map(|(twist, line)| hint(twist_icon(twist), &line))
        .collect()
}

pub fn class_name(class: Class) -> &'static str {
    [PLAIN, UPGRADED, ASSISTED][class as usize].t()
}

/// A best round, with buttons to watch and race it while its replay is kept.
pub fn best_row(stage: &Stage, best: Mark) -> El {
    let name = class_name(best.class);
    let result = BEST_ROUND.fill(&[
        &words::orders(best.orders),
        &words::seconds(best.last_serve_ms),
    ]);
    let row =
        el("div.best").child(el("span").children([el("small").text(name), el("b").text(&result)]));
    let history = state::history();
    let Some(replay) = history
        .best(&stage.pack, stage.level.id, best.class)
        .and_then(|kept| kept.replay())
    else {
        return row;
    };
    let (watch, race) = (
        Booking::watch(&replay, Route::lobby(stage)),
        Booking::versus(&replay, None, Route::lobby(stage)),
    );
    row.children([
        icon_button("eye", &WATCH.fill(&[&name]))
            .attr("data-action", "watch")
            .click(move || launch::start(watch.clone())),
        button("ghost", RACE.t())
            .class("small")
            .label(&RACE_LABEL.fill(&[&name]))
            .attr("data-action", "race")
            .click(move || launch::start(race.clone())),
    ])
}
