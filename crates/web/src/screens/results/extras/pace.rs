//! Draws what a player can learn from a round: its pace, its accuracy, and the gap to the personal
//! best.

use super::chart;
use crate::ui::words::{self, Say};
use crate::ui::{El, el, figure, hint, panel};
use crate::widgets::menu::rounds::duel;
use chefdash_app::play::{Purpose, RoundReport};
use chefdash_career::progress::Mark;
use chefdash_formats::save::History;
use chefdash_rules::modes::Mode;
use chefdash_rules::units::Ms;
use chefdash_texts::results_pace::*;

pub fn view(report: &RoundReport, history: &History) -> El {
    let (round, request) = (&report.round, &report.request);
    let (score, stage, mark) = (round.score(), round.stage(), Mark::of(round));
    let watched = matches!(request.purpose, Purpose::Watch(_));
    let best = match request.rival().filter(|_| !request.changes_save()) {
        Some(_) => history.best_on(stage, mark.class).map(|kept| kept.mark),
        None => report.to_beat,
    };
    // A new best round has replaced the old one among the bests, but the old one may still be among
    // the latest rounds.
    let best_round = history
        .bests
        .iter()
        .chain(&history.latest)
        .filter(|kept| Some(kept.mark) == report.to_beat)
        .find_map(|kept| kept.replay().filter(|replay| replay.is_on(stage)))
        .map(|replay| replay.play());
    let other = match request.rival() {
        Some(rival) => Some((&rival.round, duel::rival_name(rival))),
        None => best_round
            .as_ref()
            .map(|best| (best, el("span").text(BEST.t()))),
    };
    let accuracy = format!("{}%", score.accuracy_pct().unwrap_or(0));
    let per_tap = format!(
        "{}\u{a0}ms",
        words::number(score.time_per_tap().unwrap_or_default().0)
    );
    let figures = el("div.figures").children([
        figure(el("b").text(&accuracy), ACCURACY.t()),
        figure(el("b").text(&per_tap), PER_TAP.t()),
    ]);
    let gap = match best {
        Some(best) => Some(gap(&mark, &best, stage.mode())),
        None => (request.changes_save() && mark.orders > 0).then(|| FIRST.t().into()),
    };
    panel("clock", if watched { WATCHED_PACE } else { PACE }.t())
        .children(chart::view(round, other))
        .child(figures)
        .children(gap.map(|gap| hint("medal", &gap)))
}

/// Describes the first difference between two rounds, checking in the order that rounds are ranked
/// by.
fn gap(played: &Mark, best: &Mark, mode: Mode) -> String {
    let (count, time) = if played.beats(best, mode) {
        (MORE, FASTER)
    } else {
        (FEWER, SLOWER)
    };
    let coins = played.coins.0.abs_diff(best.coins.0);
    let orders = played.orders.abs_diff(best.orders);
    match played.last_serve_ms.0.abs_diff(best.last_serve_ms.0) {
        _ if mode.ranks_by_coins() && coins > 0 => count.fill(&[&words::earnings(mode, coins)]),
        _ if orders > 0 => count.fill(&[&words::orders(orders)]),
        0 => LEVEL.t().into(),
        ms @ ..1000 => time.fill(&[&format!("{ms}\u{a0}ms")]),
        ms => time.fill(&[&words::seconds(Ms(ms))]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use chefdash_career::progress::Class;
    use chefdash_rules::units::Coins;

    #[test]
    fn the_gap_is_told_in_what_decides_the_ranking() {
        words::set_built_in_language("en", '.');
        let mark = |orders, ms, coins| Mark {
            class: Class::Plain,
            orders,
            last_serve_ms: Ms(ms),
            coins: Coins(coins),
        };
        let best = mark(5, 20_000, 300);
        for (played, mode, expected) in [
            (
                mark(7, 30_000, 100),
                Mode::Campaign,
                "2 orders more than your best.",
            ),
            (
                mark(4, 10_000, 900),
                Mode::Daily,
                "1 order short of your best.",
            ),
            (
                mark(5, 18_500, 100),
                Mode::Campaign,
                "1.5\u{a0}s faster than your best.",
            ),
            (
                mark(5, 20_020, 300),
                Mode::Rush,
                "20\u{a0}ms slower than your best.",
            ),
            (
                mark(7, 30_000, 100),
                Mode::Rush,
                "200 coins short of your best.",
            ),
            (mark(5, 20_000, 100), Mode::Truck, "200 short of your best."),
            (
                mark(5, 20_000, 100),
                Mode::Campaign,
                "Level with your best.",
            ),
        ] {
            assert_eq!(gap(&played, &best, mode), expected);
        }
    }
}
