//! A friend's challenge: their round, and the offer to play its orders against their ghost.

pub mod facts;

use super::daily::{dates, today};
use super::map::card;
use super::replays::actions::Action;
use super::results::duel;
use super::{assists, packs, replays};
use crate::kitchen::{self, Booking};
use crate::route::Route;
use crate::ui::{El, button, el, fault, figure, hint, live, panel, players_text, screen};
use crate::words::{self, Say};
use crate::{art, catalog, state};
use chefdash_rules::daily::Day;
use chefdash_rules::level::Mode;
use chefdash_rules::link::Challenge;
use chefdash_rules::replay::Replay;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

phrases! {
    CHALLENGES = " challenges you!", " te reta";
    VERSUS = "VS", "VS";
    ACCEPT = "Accept", "Aceptar";
    UPGRADES = "You both play with: {0}", "Los dos con: {0}";
    TERMS = "Same orders, a fresh grid. Your stars, coins and bests stay as they are.",
        "Los mismos pedidos, con otra cuadrícula. Tus estrellas, monedas y récords no cambian.";
    FIRST_TRY = "You have not played this Daily Special, so accepting is your first try: the one that counts.",
        "Aún no has jugado este Especial del Día: aceptar es tu primer intento, el que cuenta.";
    UNDER_WAY = "Finish your first try at this Daily Special, and then take up the challenge.",
        "Termina tu primer intento de este Especial del Día y luego acepta el reto.";
    NOT_YET = "This Daily Special is for {0}. Come back to the link then.",
        "Este Especial del Día es para el {0}. Vuelve al enlace ese día.";
    ANSWERED = "You have played these orders too.", "Tú también has jugado estos pedidos.";
    BAD_LINK = "This link does not open", "Este enlace no se abre";
}

pub fn view(code: &str) -> El {
    let here = Route::Challenge(code.into());
    let root = screen("challenge", super::title(&here), Some(Route::Home)).class("challenge");
    let panels = match Challenge::read(&here.hash()) {
        Ok(challenge) => {
            let both = [invitation(&challenge, &here), level(&challenge)];
            outcome(&challenge, &here).into_iter().chain(both).collect()
        }
        Err(cause) => vec![
            panel("warning", BAD_LINK.t())
                .child(art::guest("gus", "wince"))
                .child(replays::refusal(&cause)),
            replays::opener(packs::preview),
        ],
    };
    root.child(el("div.columns").children(panels))
}

/// Who won, if the challenge answers a round of the player's own.
fn outcome(challenge: &Challenge, here: &Route) -> Option<El> {
    let own = state::save().own_round_against(&challenge.replay)?.play();
    let booking = Booking::versus(
        &challenge.replay,
        Some(challenge.name.clone()),
        here.clone(),
    );
    let rival = booking.rival()?;
    Some(el("section.panel.duel").children([
        el("h2").child(duel::verdict(&own, rival)),
        hint("flag", ANSWERED.t()),
        duel::table(&own, rival),
    ]))
}

/// The Daily whose orders the replay would give away before the player's first try has ended.
fn untried_daily(replay: &Replay) -> Option<Day> {
    let day = Day(replay.stage.level.id);
    let is_daily = replay.stage.mode() == Mode::Daily && replay.options.seed == day.seed();
    let untried = state::progress().calendar.first_try(day).is_none();
    (is_daily && (untried || state::live_try() == Some(day))).then_some(day)
}

/// Accept and Watch, as far as the Daily allows them, and what accepting means.
fn choices(booking: &Booking, replay: &Rc<Replay>, today: Day) -> Vec<El> {
    let (booking, terms, watch) = match untried_daily(replay) {
        Some(day) if day > today => {
            return vec![hint(
                "calendar",
                &NOT_YET.fill(&[&dates::name(day, dates::FULL)]),
            )];
        }
        Some(day) if state::live_try() == Some(day) => return vec![hint("pause", UNDER_WAY.t())],
        Some(_) => (
            booking.clone().counting(),
            hint("calendar", FIRST_TRY.t()),
            None,
        ),
        None => {
            let watch = Action::Watch.button(replay, &booking.back);
            (booking.clone(), hint("ghost", TERMS.t()), Some(watch))
        }
    };
    let rival = booking.clone();
    let clocked = hint("clock", kitchen::CLOCKED.t()).bind(move |own| {
        let assists = state::settings().assists;
        own.set_flag(
            "hidden",
            !rival.rival().is_some_and(|own| own.needs_clock(&assists)),
        );
    });
    let accept = button("play", ACCEPT.t())
        .class("primary")
        .class("big")
        .attr("data-action", "start")
        .click(move || kitchen::start(booking.clone()));
    let others = el("div.row").children(watch).child(assists::opener());
    vec![accept, others, clocked, terms]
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
    let today = today::follow();
    el("section.panel.invitation").children([
        marquee,
        el("h2").child(facts::name(name)).text(CHALLENGES.t()),
        figures,
        live("div.stack.choices", move || {
            choices(&booking, &replay, today.get())
        }),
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
}
