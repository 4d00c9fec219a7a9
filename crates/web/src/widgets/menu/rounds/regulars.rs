//! Draws the regulars' results on a level. They are simulated rivals, so that even a player with no
//! server has somebody just ahead to watch and race.

use super::actions::Action;
use super::facts;
use crate::state::{self, Navigate};
use crate::ui::words::Say;
use crate::ui::{
    El, Watched, button, derived, dialog, el, hint, keep_until_redraw, live, panel, untracked,
};
use crate::widgets::guests::Guest;
use crate::widgets::{art, launch};
use chefdash_app::play::RoundRequest;
use chefdash_app::route::Route;
use chefdash_career::progress::Mark;
use chefdash_career::rivals::{self, RegularsRound};
use chefdash_rules::modes::{Mode, Stage};
use chefdash_rules::round::upgrades::Upgrades;
use chefdash_rules::round::{Options, Round};
use chefdash_texts::boards::TRY_FIRST;
use chefdash_texts::regulars::*;
use chefdash_texts::replay_actions::RACE;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

/// The rounds that are still to be simulated.
type Unplayed = RefCell<dyn Iterator<Item = RegularsRound>>;

/// Draws the panel for the rounds that the player would play now, with their current settings.
pub fn for_stage(stage: &Stage) -> El {
    for_card(stage, Watched::new(Upgrades::default()))
}

/// Draws the panel for a level's card, on which the player can tick upgrades.
pub fn for_card(stage: &Stage, by_hand: Watched<Upgrades>) -> El {
    let takes_upgrades = stage.mode().takes_upgrades();
    view(
        stage,
        Box::new(move || {
            let settings = state::settings();
            let ticked = settings.ticked_upgrades(by_hand.get());
            Options {
                upgrades: ticked
                    .useful(&settings.assists)
                    .iter()
                    .filter(|_| takes_upgrades)
                    .collect(),
                assists: settings.assists,
                ..Options::default()
            }
        }),
    )
}

/// Draws the panel for rounds with the upgrades and assists of this one.
pub fn for_round(round: &Round) -> El {
    let options = *round.options();
    view(round.stage(), Box::new(move || options))
}

fn view(stage: &Stage, options: Box<dyn Fn() -> Options>) -> El {
    let (stage, shows_all) = (stage.clone(), Watched::new(false));
    let terms = derived({
        let stage = stage.clone();
        move || {
            let round = Round::new(stage.clone(), options());
            (
                *round.options(),
                state::history().to_beat(&state::progress(), &round),
            )
        }
    });
    let ladder = live("div", move || {
        let (options, best) = terms.get();
        let played = untracked(&|| simulate(&stage, options, best));
        let (stage, shows_all) = (stage.clone(), shows_all.clone());
        vec![live("div.stack", move || {
            ladder(&stage, &played.get(), best, &shows_all)
        })]
    });
    panel("ghost", TITLE.t())
        .class("regulars")
        .children([el("p.muted").text(NOTE.t()), ladder])
}

/// Plays the regulars' rounds. Food Truck runs are long, so those come in one at a time.
fn simulate(
    stage: &Stage,
    options: Options,
    best: Option<Mark>,
) -> Watched<Vec<Rc<RegularsRound>>> {
    let rounds = rivals::rounds(stage.clone(), options, best);
    if stage.mode() != Mode::Truck {
        return Watched::new(rounds.map(Rc::new).collect());
    }
    let (unplayed, played): (Rc<Unplayed>, _) =
        (Rc::new(RefCell::new(rounds)), Watched::new(Vec::new()));
    simulate_next(Rc::downgrade(&unplayed), played.clone());
    keep_until_redraw(Box::new(unplayed));
    played
}

fn simulate_next(unplayed: Weak<Unplayed>, played: Watched<Vec<Rc<RegularsRound>>>) {
    crate::platform::after(0, move || {
        if let Some(round) = unplayed
            .upgrade()
            .and_then(|rounds| rounds.borrow_mut().next())
        {
            played.set([played.peek(), vec![Rc::new(round)]].concat());
            simulate_next(unplayed, played);
        }
    });
}

/// Draws the player between the regular just ahead and the one just behind, or among them all.
fn ladder(
    stage: &Stage,
    played: &[Rc<RegularsRound>],
    best: Option<Mark>,
    shows_all: &Watched<bool>,
) -> Vec<El> {
    let mut rounds = played.to_vec();
    rounds.sort_by_key(|round| -round.mark.key(stage.mode()));
    let is_ahead =
        |round: &Rc<RegularsRound>| best.is_none_or(|best| !best.beats(&round.mark, stage.mode()));
    let (ahead, behind) = rounds.split_at(rounds.partition_point(is_ahead));
    let (reach, glyph, label) = if shows_all.get() {
        (rounds.len(), "up", FEWER)
    } else {
        (1, "down", ALL)
    };
    let row = |round: &Rc<RegularsRound>| el("li").child(regulars_row(stage, round));
    let you = el("div.you").children([
        art::player(),
        el("b").text(YOUR_BEST.t()),
        best.map_or_else(
            || el("small").text(NO_ROUND.t()),
            |best| facts::score(&best, stage.mode()),
        ),
    ]);
    let rows = el("ol")
        .children(ahead[ahead.len().saturating_sub(reach)..].iter().map(row))
        .child(el("li").child(you))
        .children(behind.iter().take(reach).map(row));
    let shows_all = shows_all.clone();
    let toggle = button(glyph, label.t())
        .class("small")
        .click(move || shows_all.set(!shows_all.peek()));
    vec![rows, toggle]
}

fn regulars_row(stage: &Stage, round: &Rc<RegularsRound>) -> El {
    let (guest, round) = (Guest { id: round.regular }, round.clone());
    el("button")
        .attr("type", "button")
        .attr("data-rival", guest.id)
        .children([
            art::guest(guest.id, "cheer"),
            el("span").children([el("b").text(guest.name()), el("small").text(SIMULATED.t())]),
            facts::score(&round.mark, stage.mode()),
        ])
        .click(move || {
            let name = SIMULATED_NAME.fill(&[&guest.name()]);
            dialog::open(&name, || watch_or_race(&round, &name));
        })
}

fn watch_or_race(round: &RegularsRound, name: &str) -> El {
    let (replay, stage) = (Rc::new(round.replay.clone()), &round.replay.stage);
    let figures = el("div.stack").child(facts::figures(&replay.play()));
    if facts::would_reveal_daily(stage) {
        return figures.child(hint("calendar", TRY_FIRST.t()));
    }
    let back = Some(Route::current())
        .filter(|route| *route != Route::Results)
        .unwrap_or_else(|| Route::lobby(stage));
    let request = RoundRequest::versus_regular(&replay, name, round.regular, back.clone());
    let race = button("ghost", RACE.t())
        .class("small")
        .class("primary")
        .attr("data-action", "race")
        .click(move || launch::start(request.clone()));
    figures.child(el("div.row").children([Action::Watch.button(&replay, &back), race]))
}
