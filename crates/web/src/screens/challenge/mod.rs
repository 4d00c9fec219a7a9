//! The screen for a friend's challenge. It shows their round, and offers to play the same orders
//! against their ghost.

use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, button, el, error_message, hint, live, players_text};
use crate::widgets::frame::{screen, title};
use crate::widgets::menu::levels::level;
use crate::widgets::menu::rounds::actions::Action;
use crate::widgets::menu::rounds::{duel, facts};
use crate::widgets::menu::sharing::{broken_link, opener::opener};
use crate::widgets::menu::trucks::{road, truck_challenge};
use crate::widgets::menu::{assists, dates, today};
use crate::widgets::names::{self, Named};
use crate::widgets::{art, launch};
use chefdash_app::play::RoundRequest;
use chefdash_app::route::Route;
use chefdash_formats::ReplayFile;
use chefdash_formats::link::Challenge;
use chefdash_rules::modes::Mode;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::truck::Setup;
use chefdash_rules::round::Replay;
use chefdash_texts::challenge::*;
use chefdash_texts::kitchen_curtain::RESTART;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;

/// A code that begins like this is from the operator's page. It offers only to watch the round, and
/// does so even for a Daily that the player has not tried.
const WATCH_ONLY: &str = "watch/";

pub fn view(code: &str) -> El {
    let here = Route::Challenge(code.into());
    let root = screen("challenge", title(&here), Some(Route::Home));
    if let Some(Ok(challenge)) = code.strip_prefix(WATCH_ONLY).map(Challenge::read) {
        return for_watching(&challenge, &here);
    }
    let panels = match Challenge::read(&here.hash()) {
        Ok(challenge) => {
            let both = [invitation(&challenge, &here), level(&challenge)];
            outcome(&challenge, &here).into_iter().chain(both).collect()
        }
        Err(cause) => vec![broken_link::view(&[cause]), opener()],
    };
    root.child(el("div.columns").children(panels))
}

fn for_watching(challenge: &Challenge, here: &Route) -> El {
    let watch = Action::Watch
        .button(&Rc::new(challenge.replay.clone()), here)
        .class("primary");
    let player = el("section.panel").children([
        el("h2").child(facts::name(&challenge.name)),
        facts::figures(&challenge.replay.play()),
        watch,
    ]);
    let columns = el("div.columns").children([player, level(challenge)]);
    screen("challenge", title(&Route::Replays), Some(Route::Home)).child(columns)
}

/// Shows who won, if the challenge is an answer to one of the player's rounds.
fn outcome(challenge: &Challenge, here: &Route) -> Option<El> {
    let ours = state::notes()
        .own_round_against(&state::history(), &challenge.replay)?
        .play();
    let request = RoundRequest::versus(
        &challenge.replay,
        Some(challenge.name.clone()),
        here.clone(),
    );
    let rival = request.rival()?;
    Some(el("section.panel.duel").children([
        el("h2").child(duel::verdict(&ours, rival)),
        hint("flag", ANSWERED.t()),
        duel::table(&ours, rival),
    ]))
}

/// Returns the replay's day if it is a Daily whose first try the player has not finished. Watching
/// such a replay would give the orders away.
fn untried_daily(replay: &Replay) -> Option<Day> {
    let day = Day(replay.stage.level.id);
    let is_daily = replay.stage.mode() == Mode::Daily && replay.options.seed == day.seed();
    // The level is compared too, because an older copy of the game has a different level for the
    // same date.
    let is_daily = is_daily && replay.is_on(&day.stage());
    (is_daily && facts::would_reveal_daily(&replay.stage)).then_some(day)
}

/// Draws Accept and Watch where the Daily's rules allow them, and explains what accepting means.
fn choices(request: &RoundRequest, replay: &Rc<Replay>, today: Day) -> Vec<El> {
    let (request, terms, watch) = match untried_daily(replay) {
        Some(day) if day > today => {
            return vec![hint(
                "calendar",
                &NOT_YET.fill(&[&dates::name(day, dates::FULL)]),
            )];
        }
        Some(day) if state::daily_under_way() == Some(day) => {
            return vec![hint("pause", UNDER_WAY.t())];
        }
        Some(_) => (
            request.clone().counting(),
            hint("calendar", FIRST_TRY.t()),
            None,
        ),
        None => {
            let watch = Action::Watch.button(replay, &request.back);
            (request.clone(), hint("ghost", TERMS.t()), Some(watch))
        }
    };
    let clocked = hint("clock", words::CLOCKED.t()).bind({
        let request = request.clone();
        move |element| {
            let assists = state::settings().assists;
            element.set_flag(
                "hidden",
                !request
                    .rival()
                    .is_some_and(|rival| rival.needs_clock(&assists)),
            );
        }
    });
    let resume = state::notes()
        .truck_challenge
        .as_ref()
        .filter(|kept| kept.rival_code == replay.code())
        .and_then(|kept| truck_challenge::resume_button(kept, request.back.clone()));
    let accept = if resume.is_some() {
        button("retry", RESTART.t())
    } else {
        button("play", ACCEPT.t()).class("primary").class("big")
    };
    let accept = accept
        .attr("data-action", "start")
        .click(move || launch::start(request.clone()));
    let others = el("div.row")
        .children(watch)
        .child(assists::dialog_button(assists::PLAYER));
    resume
        .into_iter()
        .chain([accept, others, clocked, terms])
        .collect()
}

fn invitation(challenge: &Challenge, here: &Route) -> El {
    let (name, replay) = (&challenge.name, Rc::new(challenge.replay.clone()));
    let round = replay.without_endless().play();
    let pair = [facts::face(name), el("b").text(VERSUS.t()), art::player()];
    let marquee = el("div.marquee")
        .decor()
        .children([art::round_scene(&round), el("div.lineup").children(pair)]);
    let request = RoundRequest::versus(&replay, Some(name.clone()), here.clone());
    let today = today::follow();
    el("section.panel.invitation").children([
        marquee,
        el("h2").child(facts::name(name)).text(CHALLENGES.t()),
        facts::figures(&round),
        live("div.stack.choices", move || {
            choices(&request, &replay, today.get())
        }),
    ])
}

fn level(challenge: &Challenge) -> El {
    let level = challenge.replay.stage.level.clone();
    let tiles = el("div");
    let truck =
        Setup::of(&challenge.replay.stage).map(|setup| (setup, challenge.replay.options.seed));
    spawn_local({
        let (tiles, level) = (tiles.clone(), level.clone());
        async move {
            tiles.append(&if art::need_level(&level).await {
                match truck {
                    Some((setup, seed)) => road::route(setup, seed),
                    None => el("div.stack")
                        .children(level::poster(&level))
                        .child(level::ingredients(&level)),
                }
            } else {
                error_message(words::NO_DOWNLOAD.t())
            });
        }
    });
    let upgrades = challenge.replay.options.upgrades.iter();
    el("section.panel")
        .child(el("h2").child(players_text(&names::stage(&challenge.replay.stage))))
        .child(tiles)
        .children((!level.endless).then(|| level::goals(&level)))
        .children(level::twists(&level))
        .children(upgrades.map(|upgrade| hint(upgrade.id(), &UPGRADES.fill(&[&upgrade.name()]))))
}
