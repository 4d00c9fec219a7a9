//! Draws the results' buttons. The first is the big one, and is what the player most likely wants.

use super::achievements;
use crate::state::{self, Navigate};
use crate::ui::words::{self, Say};
use crate::ui::{El, button, el, link};
use crate::widgets::frame::title;
use crate::widgets::menu::next_up;
use crate::widgets::menu::packs::catalog;
use crate::widgets::menu::rounds::tally;
use crate::widgets::menu::trucks::endless;
use crate::widgets::{labels, launch, upgrades};
use chefdash_app::play::{NextUp, Purpose, RoundReport, RoundRequest};
use chefdash_app::route::Route;
use chefdash_career::coach;
use chefdash_formats::save::Control;
use chefdash_rules::modes::Mode;
use chefdash_rules::modes::daily::Day;
use chefdash_texts::results::*;

pub fn view(report: &RoundReport) -> El {
    let (request, round) = (&report.request, &report.round);
    let (retry, next) = (
        Some(retry(report)),
        next(report).map(|next| next.attr("data-action", "next")),
    );
    // Rush is played again and again, and so are a lost run and a level that was not passed.
    let is_lost_run = round.run().is_some_and(|run| !run.is_won());
    let moves_on = round.score().orders() > 0 && round.stage().mode() != Mode::Rush && !is_lost_run;
    let [first, second] = if moves_on {
        [next, retry]
    } else {
        [retry, next]
    };
    let endless = endless::button_for(round).filter(|_| report.receipt.is_some());
    let on_map = matches!(request.back, Route::Map { .. });
    let label = if on_map {
        title(&request.back)
    } else {
        words::BACK.t()
    };
    let back =
        link(&request.back, if on_map { "map" } else { "back" }, label).flag("data-back", true);
    let mut buttons = [
        practise(report),
        share(report),
        first,
        second,
        endless,
        Some(back),
    ]
    .into_iter()
    .flatten();
    let big = buttons
        .next()
        .map(|big| big.class("primary").class("big").flag("data-first", true));
    el("div.row.actions").children(big).children(buttons)
}

fn retry(RoundReport { request, round, .. }: &RoundReport) -> El {
    let again = request.again(round);
    let ticked = again.ticked_upgrades(&state::settings());
    button("retry", RETRY.t())
        .attr("data-action", "retry")
        .children(upgrades::on_button(ticked, request.changes_save()))
        .child(labels::key_cap(Control::Retry))
        .click(move || launch::start(again.clone()))
}

/// Draws the button that plays only the words that the player has missed.
fn practise(RoundReport { request, round, .. }: &RoundReport) -> Option<El> {
    let stage = round
        .practice()
        .filter(|_| !matches!(request.purpose, Purpose::Watch(_)))?;
    let label = PRACTISE.fill(&[&words::spellings(stage.level.recipes.len())]);
    let practice = RoundRequest::trial(stage, request.back.clone());
    Some(
        button("pencil", &label)
            .attr("data-action", "practise")
            .click(move || launch::start(practice.clone())),
    )
}

/// Draws Share after the try at a Daily that counts.
fn share(report: &RoundReport) -> Option<El> {
    report
        .receipt
        .as_ref()
        .filter(|receipt| receipt.first_try)?;
    tally::share_button(Day(report.round.stage().level.id), crate::platform::today())
}

fn next(report: &RoundReport) -> Option<El> {
    let stage = report.round.stage();
    if let Some((setup, name)) = achievements::unlocked_setups(report).into_iter().next() {
        let start = move || launch::start(RoundRequest::counted(setup.stage(), Default::default()));
        return Some(button("next", &TRY_UNLOCKED.fill(&[&name])).click(start));
    }
    if !coach::is_drill(stage) {
        let rival = report.request.rival();
        let raced_a_regular = rival.is_some_and(|rival| rival.regular.is_some());
        if !report.request.changes_save() && !raced_a_regular {
            return None;
        } else if stage.mode() == Mode::Custom {
            let level = catalog::if_available(&stage.pack)?
                .after(stage.level.id)?
                .id;
            let card = Route::card(&stage.pack, level);
            return Some(button("next", NEXT.t()).click(move || card.clone().redirect()));
        }
    }
    let next = next_up::current();
    let is_retry = match &next {
        NextUp::Level(pack, level) | NextUp::Crown(pack, level) => {
            (pack, *level) == (&stage.pack, stage.level.id)
        }
        NextUp::Daily(day) => stage.mode() == Mode::Daily && stage.level.id == day.0,
        NextUp::Truck(setup) => *stage == setup.stage(),
        NextUp::Rush => stage.mode() == Mode::Rush,
    };
    (!is_retry).then(|| next_up::button_to(&next, "next", NEXT.t()))
}
