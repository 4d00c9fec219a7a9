//! Draws the end of a Food Truck run: how far it got, its gadgets, and its seed to share.

use crate::ui::words::Say;
use crate::ui::{El, button, dialog, el, figure, panel, stat};
use crate::widgets::menu::sharing::links;
use crate::widgets::menu::trucks::truck;
use chefdash_app::play::RoundReport;
use chefdash_app::route::Route;
use chefdash_rules::modes::truck::SHIFTS;
use chefdash_rules::round::Round;
use chefdash_texts::truck::*;

pub fn verdict(round: &Round) -> El {
    el("span").text(&match round.run() {
        Some(run) if !run.is_won() => STOPPED.fill(&[&(run.cleared + 1)]),
        _ => WON.t().into(),
    })
}

/// Draws the main figures of a run's card. `coins` is the figure for the coins that go to the
/// wallet.
pub fn summary(round: &Round, coins: El) -> Option<El> {
    let run = round.run()?;
    let shifts = el("b")
        .attr("data-stat", "shifts")
        .num("data-value", run.cleared as u32)
        .text(&format!("{}/{SHIFTS}", run.cleared));
    let figures = el("div.figures").children([
        figure(shifts, SHIFTS_CLEARED.t()),
        figure(
            el("b").text(&truck::figure(round.points())),
            ALL_TAKINGS.t(),
        ),
        coins,
    ]);
    let short = (run.cleared == run.shift).then(|| {
        el("p").text(&SHORT.fill(&[&truck::figure(run.takings), &truck::figure(run.quota())]))
    });
    Some(el("div.stack.run-summary").children(short).child(figures))
}

pub fn view(report: &RoundReport) -> Option<El> {
    let (round, run) = (&report.round, report.round.run()?);
    let best = round
        .score()
        .serves
        .iter()
        .map(|serve| serve.points)
        .max()
        .unwrap_or_default();
    let figures = el("div.figures").children([
        figure(
            stat("orders", round.score().orders()),
            chefdash_texts::results::ORDERS.t(),
        ),
        figure(el("b").text(&truck::figure(best)), BEST_SERVE.t()),
    ]);
    let gadgets = run
        .gadgets
        .iter()
        .map(|gadget| truck::card(gadget.gadget, gadget.count));
    let route = Route::Truck(Some((run.setup.id(), round.options().seed)));
    let share = button("share", SHARE_SEED.t())
        .class("small")
        .attr("data-action", "share")
        .click(move || {
            dialog::open(SHARE_SEED.t(), || {
                links::message(
                    SHARE_SEED.t(),
                    chefdash_texts::share::TRY_MY_RUN.t(),
                    &route,
                )
                .children(links::local_warning())
            })
        });
    Some(
        panel("truck", THE_RUN.t())
            .children([
                truck::route(run.setup, &run.route, Some(run.cleared)),
                figures,
            ])
            .children((!run.gadgets.is_empty()).then(|| el("ul.gadgets").children(gadgets)))
            .child(share),
    )
}
