//! A level's card: what it asks, the player's bests, and the upgrades to take in.

use crate::state::{self, Navigate};
use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, button, dialog, el, hint, icon, live};
use crate::widgets::frame::wallet;
use crate::widgets::menu::level::{best_row, goals, ingredients, twists};
use crate::widgets::{assists, launch, names, upgrades};
use chefdash_app::play::Booking;
use chefdash_app::route::Route;
use chefdash_career::crowns;
use chefdash_rules::modes::{Mode, Stage, campaign};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::upgrades::{Upgrade, Upgrades};
use chefdash_texts::level_card::*;

pub fn open(stage: Stage) {
    let dismissed = || {
        if let Route::Map { pack, .. } = Route::current() {
            Route::map(&pack).redirect();
        }
    };
    dialog::show(&names::stage(&stage), &|| body(&stage), dismissed);
}

fn body(stage: &Stage) -> El {
    let (level, progress) = (&stage.level, state::progress());
    let takes_upgrades = stage.mode().takes_upgrades();
    let ticks = Watched::new(if takes_upgrades {
        progress.usual_upgrades()
    } else {
        Upgrades::default()
    });
    let note = level
        .note
        .as_ref()
        .map(|note| el("p.muted").child(el("bdi").text(note.get(words::language()))));
    let needs_oven = stage.mode() == Mode::Campaign && level.id >= campaign::OVEN_ADVISED_FROM;
    let bests = progress
        .record(&stage.pack, level.id)
        .map_or(&[][..], |record| &record.bests);
    let shelf = takes_upgrades.then(|| {
        let heading = el("div.shelf").children([el("h3").text(UPGRADES.t()), wallet()]);
        el("div")
            .child(heading)
            .children(Upgrade::ALL.map(|upgrade| upgrades::tick_row(upgrade, &ticks)))
    });
    let (booked, ticked, spent) = (stage.clone(), ticks.clone(), ticks.clone());
    let spends = live("span", move || {
        let in_stock = |&own: &Upgrade| state::progress().stock(own) > 0;
        let taken = spent.get().iter().filter(in_stock).collect();
        Vec::from_iter(upgrades::on_button(taken, true))
    });
    let start = button("play", START.t())
        .child(spends)
        .class("primary")
        .attr("data-action", "start")
        .flag("autofocus", true);
    let start = start.click(move || launch::start(Booking::own(booked.clone(), ticked.peek())));
    let crown = crown(stage, ticks);
    let out_of_reach = crown.as_ref().map(|own| own.1.clone());
    let oven = hint("oven", OVEN.t()).bind(move |own| {
        let useful = Upgrade::Oven.is_useful(&state::settings().assists);
        own.set_flag("hidden", !useful);
    });
    let facts = el("div.stack")
        .child(ingredients(level))
        .children(note)
        .child(goals(level).children(crown.map(|own| own.0)))
        .children(twists(level))
        .children(out_of_reach)
        .children(needs_oven.then_some(oven))
        .children(bests.iter().map(|&best| best_row(stage, best)));
    el("div.stack.card")
        .child(facts)
        .children(shelf)
        .child(el("div.row.launch").children([assists::opener(), start]))
}

/// The crown's figure, and the line that takes its place while it cannot be won.
fn crown(stage: &Stage, ticks: Watched<Upgrades>) -> Option<(El, El)> {
    let (pack, id, target) = (stage.pack.clone(), stage.level.id, stage.level.target);
    crowns::orders(&pack, id, ticks.peek())?;
    let picture = el("span")
        .attr("role", "img")
        .label(CROWN.t())
        .child(icon("crown"));
    let (need, line) = (el("span"), hint("crown", CROWN_NEEDS_CLOCK.t()));
    let (figure, shown) = (
        el("div.figure").children([picture, need.clone()]),
        line.clone(),
    );
    let figure = figure.bind(move |own| {
        let assists = state::settings().assists;
        let orders = crowns::orders(&pack, id, ticks.get().useful(&assists)).unwrap_or(0);
        let out_of_reach = assists.clock_pct == Assists::NO_CLOCK && orders > target;
        need.set_text(&words::orders(orders));
        own.set_flag("hidden", out_of_reach);
        shown.set_flag("hidden", !out_of_reach);
    });
    Some((figure, line))
}
