//! The screen that shows the results of a round.

mod achievements;
mod buttons;
mod ending;
mod extras;

mod recall;
mod run;

use crate::platform;
use crate::state::{self, Navigate};
use crate::ui::words::{self, Say};
use crate::ui::{El, el, figure, icon, notice, stat};
use crate::widgets::frame::wallet;
use crate::widgets::menu::packs::catalog;
use crate::widgets::menu::rounds::duel;
use crate::widgets::menu::{assists, tap_guard};
use crate::widgets::{art, guests, names};
use chefdash_app::play::{Purpose, RoundReport};
use chefdash_app::route::Route;
use chefdash_career::coach;
use chefdash_rules::modes::tour::RESTAURANTS;
use chefdash_sound::{self as sound, Cue};
use chefdash_texts::results::*;
use wasm_bindgen_futures::spawn_local;

/// The time between two stars landing. The style sheet has the same figure.
const STAR_MS: i32 = 350;

/// Shows the app's results once their art has loaded, unless the player has gone elsewhere by then.
pub fn present() {
    let (Some(report), stayed) = (state::report(), Route::stay_check()) else {
        return;
    };
    spawn_local(async move {
        // If the pack cannot be loaded, the results just do not name the level that has opened.
        let _ = catalog::pack(&report.round.stage().pack).await;
        art::need_level(report.round.level()).await;
        for restaurant in RESTAURANTS
            .iter()
            .filter(|_| ending::has_knocked_out_every_boss(&report))
        {
            art::need_sheet(restaurant.dish.id()).await;
        }
        if !stayed() {
            return;
        }
        play_sounds_and_announce(&report);
        match Route::current() {
            Route::Kitchen | Route::Results => Route::Results.redirect(),
            _ => Route::Results.visit(),
        }
        recall::note(&report);
    });
}

fn play_sounds_and_announce(report: &RoundReport) {
    let outcome = report.round.outcome();
    for star in 1..=outcome.stars {
        platform::after(STAR_MS * i32::from(star), move || {
            sound::play(Cue::Star(star))
        });
    }
    let cue = if outcome.orders > 0 {
        Cue::Win
    } else {
        Cue::Lose
    };
    platform::after(STAR_MS * i32::from(outcome.stars + 1), move || {
        sound::play(cue)
    });
    let (stars, orders) = (
        words::stars(outcome.stars.into()),
        words::orders(outcome.orders),
    );
    let verdict = verdict(report).0.text_content().unwrap_or_default();
    let coins = words::coins(outcome.coins.0);
    notice::mention(&if report.round.level().endless {
        SUMMARY_WITHOUT_STARS.fill(&[&verdict, &orders, &coins])
    } else {
        SUMMARY.fill(&[&verdict, &stars, &orders, &coins])
    });
}

fn verdict(report: &RoundReport) -> El {
    let words = match &report.request.purpose {
        Purpose::Versus(rival) | Purpose::FirstTry(rival) => {
            return duel::verdict(&report.round, rival);
        }
        Purpose::Watch(_) => WATCHED,
        _ if coach::is_drill(report.round.stage()) => DRILLED,
        _ if report.is_best_run() => BEST_RUN,
        _ if let Some(run) = report.round.run() => return run::verdict(run),
        _ if report.round.is_knockout() => {
            return el("span").text(&KNOCKOUT_IN.fill(&[&words::seconds(report.round.now())]));
        }
        _ if report.round.level().endless => RUN_OVER,
        _ if report.round.level().words.is_some() && report.round.outcome().stars == 0 => {
            NO_WORD_STARS
        }
        _ => {
            [NO_STARS, ONE_STAR, TWO_STARS, THREE_STARS][usize::from(report.round.outcome().stars)]
        }
    };
    el("span").text(words.t())
}

pub fn view() -> El {
    let Some(report) = state::report() else {
        spawn_local(async { recall::after_reload() });
        return el("div");
    };
    let columns = el("div.columns")
        .children(ending::view(&report).map(|ending| el("div.stack.finale").child(ending)))
        .child(el("div.stack").child(card(&report)))
        .child(
            el("div.stack")
                .children(run::view(&report))
                .children(extras::view(&report)),
        );
    let root = el("main.screen.results")
        .attr("data-screen", "results")
        .child(art::round_scene(&report.round))
        .child(columns);
    tap_guard::raise(&root);
    root
}

fn card(report: &RoundReport) -> El {
    let (round, outcome) = (&report.round, report.round.outcome());
    let level = round.level();
    let subtitle = names::subtitle(round.stage().mode(), level)
        .map(|words| el("span").text(&format!(" · {words}")));
    let guest = guests::at_counter(round);
    let host = el("div.host").child(art::guest(
        guest.id,
        if outcome.orders > 0 && !round.is_knockout() {
            "cheer"
        } else {
            "wince"
        },
    ));
    let host = host.child(art::player().class("portrait"));
    let star = |index: u8| {
        el("span")
            .var("--i", &(index + 1))
            .child(icon("star-empty"))
            .children((index < outcome.stars).then(|| icon("star")))
    };
    let stars = (!level.endless).then(|| {
        el("div.big-stars")
            .attr("role", "img")
            .label(&words::stars(outcome.stars.into()))
            .attr("data-stat", "stars")
            .num("data-value", outcome.stars.into())
            .children([0, 1, 2].map(star))
    });
    let passed = !level.endless && outcome.orders > level.target;
    let target = (!level.endless && !passed)
        .then(|| el("small").text(&format!("/{}", words::number(level.target))));
    let banked = report.request.changes_save() && round.stage().mode().pays();
    let coins = figure(
        el("span.coins").children([icon("coin"), stat("coins", outcome.coins.0)]),
        if banked { words::COINS } else { NOT_BANKED }.t(),
    );
    let figures = run::summary(round, coins.clone()).unwrap_or_else(|| {
        el("div.figures").children([
            figure(
                el("span")
                    .child(stat("orders", outcome.orders))
                    .children(target),
                &match level.words {
                    Some(_) => RIGHT_FIRST_TIME,
                    None if passed => OF_TARGET,
                    None => ORDERS,
                }
                .fill(&[&level.target]),
            ),
            coins,
            figure(
                el("span")
                    .text("×")
                    .child(stat("combo", outcome.best_combo)),
                COMBO.t(),
            ),
        ])
    });
    let assists = &round.options().assists;
    let assisted = assists.any().then(|| {
        el("p.badge")
            .child(icon("assist"))
            .text(&ASSISTED.fill(&[&assists::describe(assists)]))
    });
    el("section.panel.paper.verdict")
        .flag("data-passed", outcome.orders > 0)
        .child(host)
        .children(banked.then(wallet))
        .child(
            el("h1")
                .child(el("bdi").text(&names::stage(round.stage())))
                .children(subtitle),
        )
        .child(el("h2.headline").child(verdict(report)))
        .children(stars)
        .children(assisted)
        .child(figures)
        .children(achievements::view(report))
        .child(buttons::view(report))
}
