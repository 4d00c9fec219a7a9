//! A friend's challenge: their round, and the offer to play its orders against their ghost.

pub mod facts;

use super::map::card;
use super::replays::actions::Action;
use super::{assists, packs, replays};
use crate::kitchen::{self, Booking};
use crate::route::Route;
use crate::ui::{El, button, el, fault, figure, hint, panel, players_text, screen};
use crate::words::{self, Say};
use crate::{art, catalog};
use chefdash_rules::link::Challenge;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

phrases! {
    CHALLENGES = " challenges you!", " te reta";
    VERSUS = "VS", "VS";
    ACCEPT = "Accept", "Aceptar";
    UPGRADES = "You both play with: {0}", "Los dos con: {0}";
    TERMS = "Same orders, a fresh grid. Your stars, coins and bests stay as they are.",
        "Los mismos pedidos, con otra cuadrícula. Tus estrellas, monedas y récords no cambian.";
    BAD_LINK = "This link does not open", "Este enlace no se abre";
}

pub fn view(code: &str) -> El {
    let here = Route::Challenge(code.into());
    let root = screen("challenge", super::title(&here), Some(Route::Home)).class("challenge");
    let panels = match Challenge::read(&here.hash()) {
        Ok(challenge) => [invitation(&challenge, &here), level(&challenge)],
        Err(cause) => [
            panel("warning", BAD_LINK.t())
                .child(art::guest("gus", "wince"))
                .child(replays::refusal(&cause)),
            replays::opener(packs::preview),
        ],
    };
    root.child(el("div.columns").children(panels))
}

fn invitation(challenge: &Challenge, here: &Route) -> El {
    let (name, replay) = (&challenge.name, Rc::new(challenge.replay.clone()));
    let round = replay.play();
    let pair = [facts::face(name), el("b").text(VERSUS.t()), art::player()];
    let marquee = el("div.marquee").decor().children([
        art::scene(round.level().dish),
        el("div.lineup").children(pair),
    ]);
    let figures = el("div.figures");
    for (name, value) in facts::NAMES.iter().zip(&facts::facts(&round)) {
        figures.append(&figure(el("b").text(value), name.t()));
    }
    let booking = Booking::versus(&replay, Some(name.clone()), here.clone());
    let accept = button("play", ACCEPT.t())
        .class("primary")
        .class("big")
        .attr("data-action", "start")
        .click(move || kitchen::start(booking.clone()));
    el("section.panel.invitation").children([
        marquee,
        el("h2").child(facts::name(name)).text(CHALLENGES.t()),
        figures,
        accept,
        el("div.row").children([Action::Watch.button(&replay, here), assists::opener()]),
    ])
}

fn level(challenge: &Challenge) -> El {
    let level = challenge.replay.stage.level.clone();
    let tiles = el("div");
    let (shown, drawn) = (tiles.clone(), level.clone());
    spawn_local(async move {
        shown.append(&match art::need_level(&drawn).await {
            true => card::ingredients(&drawn),
            false => fault(catalog::NO_DOWNLOAD.t()),
        });
    });
    let upgrades = challenge.replay.options.upgrades.iter();
    el("section.panel")
        .child(el("h2").child(players_text(level.name.get(words::language()))))
        .child(tiles)
        .children((!level.endless).then(|| card::goals(&level)))
        .children(card::twists(&level))
        .children(upgrades.map(|own| hint(own.id(), &UPGRADES.fill(&[&own.name().t()]))))
        .child(hint("ghost", TERMS.t()))
}
