//! The panels beside the results' card: a race's outcome, the standing in the mode, the coach, the
//! boards and the round's pace.

mod chart;
mod coach;
mod pace;
mod rivals;

use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, el, hint, icon, live, panel};
use crate::widgets::frame::title;
use crate::widgets::menu::rounds::actions::Action;
use crate::widgets::menu::rounds::{regulars, tally};
use crate::widgets::menu::today;
use crate::widgets::menu::{online, word_rows};
use chefdash_app::play::{Purpose, RoundReport};
use chefdash_app::route::Route;
use chefdash_career::progress::{Class, RUSH_TABLE};
use chefdash_formats::save::History;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::words::WordResult;
use chefdash_rules::modes::{Mode, PackId};
use chefdash_texts::common::PRACTICE;
use chefdash_texts::replay_actions::{CHALLENGE_FRIEND, RACE_BEST};
use chefdash_texts::results_extras::*;
use std::rc::Rc;

pub fn view(report: &RoundReport) -> Vec<El> {
    let history = state::history();
    let mut panels = Vec::from_iter(
        report
            .request
            .rival()
            .map(|rival| rivals::view(report, rival)),
    );
    // The coach, the regulars and the pace are about speed, and a word level is about being right.
    if report.round.level().words.is_some() {
        panels.extend([
            missed_words(report).child(actions(report, &history)),
            online::slot(state::OnlinePart::Results),
        ]);
        return panels;
    }
    panels.extend(standing(report));
    panels.extend(coach::view(report, &history));
    panels.push(online::slot(state::OnlinePart::Results));
    // A Food Truck run of the player's own choosing has no board.
    if report.request.changes_save() && report.round.stage().pack != PackId::Truck {
        panels.push(regulars::for_round(&report.round));
    }
    if report.round.score().taps > 0 {
        panels.push(pace::view(report, &history).child(actions(report, &history)));
    }
    panels
}

fn missed_words(report: &RoundReport) -> El {
    let missed = report.round.missed_words();
    let results = report.round.word_results();
    let not_reached = results
        .iter()
        .filter(|&&result| result == WordResult::NotReached)
        .count();
    let rest = match not_reached {
        0 => missed.is_empty().then(|| hint("check", NONE_MISSED.t())),
        count => Some(hint("eye", &NOT_REACHED.fill(&[&count]))),
    };
    panel("pencil", MISSED.t())
        .children((!missed.is_empty()).then(|| word_rows::missed(&missed)))
        .children(rest)
}

/// Draws the streak after a Daily, or the place in the table after a Rush.
fn standing(report: &RoundReport) -> Option<El> {
    let (receipt, stage) = (report.receipt.as_ref()?, report.round.stage());
    match stage.mode() {
        Mode::Daily => {
            let (today, day) = (today::follow(), Day(stage.level.id));
            let was_first_try = receipt.first_try;
            let counted = if was_first_try {
                hint("check", COUNTED.t())
            } else {
                hint("retry", PRACTICE.t())
            };
            let frame = panel("calendar", title(&Route::Daily));
            let figures = live("div.stack", move || {
                let streaks = [tally::streaks(today.get())].into_iter();
                // After the try that counts, Share is the card's big button.
                let share = tally::share_button(day, today.get()).filter(|_| !was_first_try);
                streaks
                    .chain(tally::first_try(day))
                    .chain(share.map(|share| share.class("small")))
                    .collect()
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

fn actions(report: &RoundReport, history: &History) -> El {
    let (round, back) = (&report.round, &report.request.back);
    let (replay, stage) = (Rc::new(round.replay().clone()), round.stage());
    let best = history.best_on(stage, Class::of(round.options()));
    let best = best
        .and_then(|kept| kept.replay())
        .filter(|best| best.is_on(stage));
    let race = best.map(|best| Action::Race.worded(RACE_BEST, &Rc::new(best), back));
    let (watch, challenge) = match &report.request.purpose {
        // A watched replay needs no Watch button, because Retry plays it again. A friend's round is
        // not the player's to send as a challenge.
        Purpose::Watch(_) => (false, !matches!(back, Route::Challenge(_))),
        // After a friend's challenge, the comparison panel already has the link to send back.
        Purpose::Versus(rival) | Purpose::FirstTry(rival) => (true, !rival.is_friend()),
        _ => (true, true),
    };
    el("div.reel-actions")
        .children(race)
        .children(challenge.then(|| Action::Challenge.worded(CHALLENGE_FRIEND, &replay, back)))
        .children(watch.then(|| Action::Watch.button(&replay, back)))
        .child(Action::Download.button(&replay, back))
}
