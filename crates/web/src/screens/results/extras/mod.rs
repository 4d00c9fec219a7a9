//! The panels beside the results' card: a race's outcome, the mode's news, and the round's pace.

mod chart;
pub mod duel;
mod pace;

use super::Report;
use crate::art::icon;
use crate::kitchen::Purpose;
use crate::route::Route;
use crate::screens::daily::{PRACTICE, tally, today};
use crate::screens::replays::actions::{Action, CHALLENGE_FRIEND, RACE_BEST};
use crate::screens::title;
use crate::state;
use crate::ui::{El, el, hint, live, panel};
use crate::words::Say;
use chefdash_rules::daily::Day;
use chefdash_rules::level::Mode;
use chefdash_rules::progress::{Class, RUSH_TABLE};
use chefdash_rules::save::History;
use std::rc::Rc;

phrases! {
    COUNTED = "This was the try that counts.", "Este era el intento que cuenta.";
    PLACE = "No. {0} in your table of best runs.", "N.º {0} en tu tabla de mejores partidas.";
    NO_PLACE = "Not among your best {0} runs.", "No entra en tus {0} mejores partidas.";
}

pub fn view(report: &Report) -> Vec<El> {
    let history = state::save().load::<History>();
    let mut panels = Vec::from_iter(
        report
            .booking
            .rival()
            .map(|rival| duel::view(report, rival)),
    );
    panels.extend(standing(report));
    if report.round.score().taps > 0 {
        panels.push(pace::view(report, &history).child(actions(report, &history)));
    }
    panels
}

/// What a Daily or a Rush run has come to.
fn standing(report: &Report) -> Option<El> {
    let (receipt, stage) = (report.receipt.as_ref()?, report.round.stage());
    match stage.mode() {
        Mode::Daily => {
            let (today, day) = (today::follow(), Day(stage.level.id));
            let counted = match receipt.first_try {
                true => hint("check", COUNTED.t()),
                false => hint("retry", PRACTICE.t()),
            };
            let frame = panel("calendar", title(&Route::Daily));
            let figures = live("div.stack", move || {
                let streaks = [tally::streaks(today.get())].into_iter();
                streaks.chain(tally::first_try(day, today.get())).collect()
            });
            Some(frame.children([counted, figures]))
        }
        Mode::Rush => {
            let place = match receipt.rush_place {
                Some(place) => PLACE.fill(&[&place]),
                None => NO_PLACE.fill(&[&RUSH_TABLE]),
            };
            Some(el("p.panel.placing").child(icon("trophy")).text(&place))
        }
        _ => None,
    }
}

fn actions(report: &Report, history: &History) -> El {
    let (round, back) = (&report.round, &report.booking.back);
    let (replay, stage) = (Rc::new(round.replay().clone()), round.stage());
    let best = history.best(&stage.pack, stage.level.id, Class::of(round.options()));
    let best = best
        .and_then(|kept| kept.replay())
        .filter(|best| best.is_on(stage));
    let race = best.map(|best| Action::Race.worded(RACE_BEST, &Rc::new(best), back));
    let (watch, challenge) = match &report.booking.purpose {
        // Retry watches it again, and a friend's round is not the player's to send.
        Purpose::Watch(_) => (false, !matches!(back, Route::Challenge(_))),
        // The duel has the link to send back.
        Purpose::Versus(rival) | Purpose::FirstTry(rival) => (true, rival.name.is_none()),
        _ => (true, true),
    };
    el("div.reel-actions")
        .children(race)
        .children(challenge.then(|| Action::Challenge.worded(CHALLENGE_FRIEND, &replay, back)))
        .children(watch.then(|| Action::Watch.button(&replay, back)))
        .child(Action::Download.button(&replay, back))
}
