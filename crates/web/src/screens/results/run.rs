//! Draws the end of a Food Truck run: how far it got, each gadget's share, and its seed to share.

use crate::ui::words::{self, Say};
use crate::ui::{El, button, dialog, el, figure, meter, panel, stat};
use crate::widgets::menu::sharing::links;
use crate::widgets::menu::trucks::{gadget, road, truck};
use crate::widgets::names::Named;
use chefdash_app::play::RoundReport;
use chefdash_app::route::Route;
use chefdash_rules::modes::truck::{Run, SHIFTS};
use chefdash_rules::round::Round;
use chefdash_rules::units::Coins;
use chefdash_texts::truck::*;
use std::cmp::Reverse;

pub fn verdict(run: &Run) -> El {
    let number = run.shift() + 1;
    el("span").text(&if run.is_won() && !run.is_endless {
        WON.t().into()
    } else if run.cleared == number {
        STOPPED.fill(&[&number])
    } else {
        STOPPED_IN.fill(&[&number])
    })
}

/// Draws the main figures of a run's card. `coins` is the figure for the coins that go to the
/// wallet.
pub fn summary(round: &Round, coins: El) -> Option<El> {
    let run = round.run()?;
    let shifts = el("b")
        .attr("data-stat", "shifts")
        .num("data-value", run.cleared as u32)
        .text(&if run.is_endless {
            words::number(run.cleared)
        } else {
            format!("{}/{SHIFTS}", run.cleared)
        });
    let figures = el("div.figures").children([
        figure(shifts, SHIFTS_CLEARED.t()),
        figure(
            el("b").text(&truck::figure(round.points())),
            ALL_TAKINGS.t(),
        ),
        coins,
    ]);
    let short = (run.cleared == run.shift()).then(|| {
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
            .children([road::route_so_far(run), figures])
            .children(shares(run, round.points()))
            .child(share),
    )
}

/// Lists each gadget's share of all the takings, largest first. Gadgets that were sold count too.
fn shares(run: &Run, all_takings: Coins) -> Option<El> {
    let mut earnings = run.earnings.clone();
    let has_earned = |id| run.earnings.iter().any(|(gadget, _)| gadget.id == id);
    let idle = run
        .gadgets
        .iter()
        .filter(|owned| !has_earned(owned.gadget.id));
    earnings.extend(idle.map(|owned| (owned.gadget, Coins(0))));
    earnings.sort_by_key(|&(_, earned)| Reverse(earned));
    let rows = earnings.iter().map(|&(gadget, earned)| {
        let percent =
            (f64::from(earned.0) * 100.0 / f64::from(all_takings.0.max(1))).round() as u32;
        el("li").attr("data-gadget", gadget.id).children([
            gadget::picture(gadget),
            el("span").text(gadget.name()).child(meter(percent, 100)),
            el("b").text(&format!("{percent}%")),
        ])
    });
    let list = el("ul.shares").children(rows);
    (!earnings.is_empty()).then(|| el("div.stack").children([el("h3").text(SHARES.t()), list]))
}
