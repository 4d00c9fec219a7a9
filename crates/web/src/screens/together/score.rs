//! Draws a duel's score from each chef's side.

use crate::ui::words::{self, Say};
use crate::ui::{El, Watched, el, icon, live};
use chefdash_app::together::Pair;
use chefdash_rules::modes::together::{ROUNDS, STREAK};
use chefdash_texts::together::*;

#[derive(Clone, Copy, PartialEq)]
pub struct ScoreView {
    orders: [u32; 2],
    wins: [usize; 2],
    streaks: [u32; 2],
}

impl ScoreView {
    pub fn of(pair: &Pair) -> Self {
        Self {
            orders: [0, 1].map(|chef| pair.sessions[chef].round.score().orders()),
            wins: [0, 1].map(|chef| pair.game.wins(chef)),
            streaks: [0, 1].map(|chef| pair.game.streak(chef)),
        }
    }
}

/// Draws the score, and how close this chef is to their next attack.
pub fn dials(chef: usize, score: &Watched<ScoreView>) -> El {
    let charge = pips("bolt", STREAK as usize, {
        let score = score.clone();
        move || {
            let streak = score.get().streaks[chef];
            (streak as usize, CHARGE.fill(&[&streak, &STREAK]))
        }
    });
    let crowns = pips("crown", ROUNDS / 2 + 1, {
        let score = score.clone();
        move || {
            let wins = score.get().wins[chef];
            (wins, ROUNDS_WON.fill(&[&wins]))
        }
    });
    let orders = live("span", {
        let score = score.clone();
        move || vec![versus(chef, score.get().orders)]
    });
    el("div.duel-dials").children([
        charge,
        el("span.pill.duel-score").children([orders, crowns]),
    ])
}

/// Draws a row of icons. `state` returns how many are lit, and a text that says so. The icons are
/// lit in place, because redrawing them at a serve would delay the other chef's tap.
fn pips(glyph: &str, all: usize, state: impl Fn() -> (usize, String) + 'static) -> El {
    let pips: Vec<El> = (0..all).map(|_| icon(glyph)).collect();
    el("span.duel-pips")
        .attr("role", "img")
        .children(pips.clone())
        .bind(move |element| {
            let (lit, label) = state();
            element.set("aria-label", &label);
            for (index, pip) in pips.iter().enumerate() {
                pip.set_flag("data-on", index < lit);
            }
        })
}

/// Draws this chef's count of orders, followed by the other chef's.
pub fn versus(chef: usize, orders: [u32; 2]) -> El {
    el("span.versus")
        .attr("role", "img")
        .label(&format!(
            "{} – {}",
            words::orders(orders[chef]),
            orders[1 - chef]
        ))
        .children([
            el("b").text(&words::number(orders[chef])),
            el("span").text(&format!(":{}", orders[1 - chef])),
        ])
}
