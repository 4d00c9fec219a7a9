//! The results screen of a match on one device.

use super::match_view::{self, name, portrait};
use super::picker;
use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{
    El, Watched, button, dialog, el, figure, hint, icon, link, live, players_text, stars, stat,
};
use crate::widgets::art;
use crate::widgets::menu::assists;
use crate::widgets::menu::packs::catalog;
use crate::widgets::menu::sharing::links;
use chefdash_app::route::Route;
use chefdash_formats::matches;
use chefdash_rules::modes::Stage;
use chefdash_rules::modes::together::{Kind, Match};
use chefdash_texts::common::ORDERS;
use chefdash_texts::replay_actions::WATCH;
use chefdash_texts::together::*;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

/// Returns the icon and the name of a kind of match.
pub fn kind_name(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Duel => ("bolt", DUEL.t()),
        Kind::Coop => ("heart", COOP.t()),
    }
}

pub fn score(game: &Match) -> String {
    match game.replay().kind {
        Kind::Duel => format!("{}–{}", game.wins(0), game.wins(1)),
        Kind::Coop => words::orders(game.kitchen(0).score().orders()),
    }
}

pub fn view(game: &Match, was_watched: bool) -> El {
    let (replay, earned) = (game.replay(), game.kitchen(0).outcome().stars);
    let winner = game.winner().filter(|_| game.is_over());
    let headline = match replay.kind {
        Kind::Duel if !game.is_over() => UNFINISHED.t().into(),
        Kind::Duel => winner.map_or(TIE.t().into(), |chef| WINS.fill(&[&name(chef)])),
        Kind::Coop => if earned > 0 { TEAMWORK } else { ALMOST }.t().into(),
    };
    let chef = |chef: usize| {
        let help = assists::describe(&replay.assists[chef]);
        el("div.finalist")
            .num("data-side", chef as u32 + 1)
            .children((winner == Some(chef)).then(|| icon("crown")))
            .children([portrait(chef), el("b").text(&name(chef))])
            .children((!help.is_empty()).then(|| el("small").text(&help)))
    };
    let (middle, details) = match replay.kind {
        Kind::Duel => (el("b.final-score").text(&score(game)), rounds(game)),
        Kind::Coop => (el("span.final-score").child(stars(earned)), orders(game)),
    };
    let about = format!(
        "{} · {}",
        kind_name(replay.kind).1,
        picker::caption(&replay.stage)
    );
    let card = el("section.panel").children([
        el("p.muted").child(players_text(&about)),
        el("h1").text(&headline),
        el("div.finalists").children([chef(0), middle, chef(1)]),
        details,
        actions(game, was_watched),
    ]);
    el("main.screen.match-end")
        .attr("data-screen", "results")
        .children([art::round_scene(&game.kitchen(0)), card])
}

fn rounds(game: &Match) -> El {
    let tallies = game.tallies();
    let rows = tallies.iter().enumerate().map(|(index, tally)| {
        let cell = |chef: usize| {
            let crown = (tally.leader == Some(chef)).then(|| {
                el("span")
                    .attr("role", "img")
                    .label(&WINS.fill(&[&name(chef)]))
                    .child(icon("crown"))
            });
            el("td")
                .text(&words::number(tally.orders[chef]))
                .children(crown)
        };
        el("tr").children([
            cell(0),
            el("th")
                .attr("scope", "row")
                .text(&ROUND.fill(&[&(index + 1)])),
            cell(1),
        ])
    });
    let was_close = tallies
        .iter()
        .any(|tally| tally.leader.is_some() && tally.orders[0] == tally.orders[1]);
    el("div.stack")
        .child(
            el("table.scores")
                .label(ORDERS.t())
                .child(el("tbody").children(rows)),
        )
        .children(was_close.then(|| hint("clock", TIE_BREAK.t())))
}

fn orders(game: &Match) -> El {
    let round = game.kitchen(0);
    el("div.figures").children([
        figure(stat("orders", round.score().orders()), ORDERS.t()),
        figure(stat("target", round.level().target), TARGET.t()),
    ])
}

fn actions(game: &Match, was_watched: bool) -> El {
    let (kind, stage, code) = (
        game.replay().kind,
        game.replay().stage.clone(),
        matches::code(game.replay()),
    );
    let route = Route::Match(code.clone());
    let watch = if was_watched {
        let route = route.clone();
        button("eye", WATCH.t()).click(move || state::Navigate::show(route.clone()))
    } else {
        link(&route, "eye", WATCH.t())
    };
    let share = button("share", SHARE.t()).click(move || {
        dialog::open(SHARE.t(), || {
            el("div.stack")
                .child(links::message(
                    WATCHING.t(),
                    chefdash_texts::share::WATCH_MATCH.t(),
                    &route,
                ))
                .children(links::local_warning())
        });
    });
    let next = (!was_watched && kind == Kind::Coop).then(|| next_level(&stage));
    let again = (!was_watched).then(|| {
        let label = if kind == Kind::Duel { REMATCH } else { AGAIN };
        button("retry", label.t())
            .class("primary")
            .class("big")
            .attr("data-action", "retry")
            .flag("data-first", true)
            .click(move || match_view::start(kind, stage.clone()))
    });
    let back = link(&Route::Together, "back", words::BACK.t()).flag("data-back", true);
    el("div.stack")
        .children(next)
        .children(again)
        .child(el("div.row").children([back, watch, share].map(|control| control.class("small"))))
}

fn next_level(stage: &Stage) -> El {
    let (pack, id, next) = (stage.pack.clone(), stage.level.id + 1, Watched::new(None));
    spawn_local({
        let next = next.clone();
        async move {
            let stages = catalog::pack(&pack)
                .await
                .map(|levels| picker::stages(&pack, &levels));
            next.set(
                stages
                    .into_iter()
                    .flatten()
                    .find(|stage| stage.level.id == id)
                    .map(Rc::new),
            );
        }
    });
    live("div.stack", move || {
        let open = next
            .get()
            .filter(|next| state::progress().is_open_for_two(&next.pack, id));
        let start = |stage: Rc<Stage>| {
            button("next", NEXT.t())
                .attr("data-action", "next")
                .click(move || match_view::start(Kind::Coop, Stage::clone(&stage)))
        };
        Vec::from_iter(open.map(start))
    })
}
