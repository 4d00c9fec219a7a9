//! Formats the figures that a challenge shows for a round, which are computed from its taps.

use crate::state;
use crate::ui::words::{self, Say};
use crate::ui::{El, el, figure, icon, players_text};
use crate::widgets::art;
use crate::widgets::menu::assists;
use chefdash_career::progress::{AVATARS, Mark};
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Mode, Stage};
use chefdash_rules::round::Round;
use chefdash_texts::Phrase;
use chefdash_texts::assists::ASSISTS;
use chefdash_texts::common::ORDERS;
use chefdash_texts::round_facts::*;
use chefdash_texts::truck_shift::TAKINGS;

/// The names of the [`facts`].
pub fn names(round: &Round) -> [Phrase; 6] {
    let earned = match round.stage().mode() {
        Mode::Truck => TAKINGS,
        _ => words::COINS,
    };
    [ORDERS, earned, MISTAKES, LAST_SERVE, PAUSES, ASSISTS]
}

pub fn facts(round: &Round) -> [String; 6] {
    let (score, assists) = (round.score(), &round.options().assists);
    [
        words::number(score.orders()),
        words::number(round.points().0),
        words::number(score.mistakes.len()),
        score
            .serves
            .last()
            .map_or("–".into(), |serve| words::seconds(serve.at)),
        words::number(score.pauses),
        if assists.any() {
            assists::describe(assists)
        } else {
            NONE.t().into()
        },
    ]
}

pub fn figures(round: &Round) -> El {
    let named = names(round).into_iter().zip(facts(round));
    el("div.figures").children(named.map(|(name, value)| figure(el("b").text(&value), name.t())))
}

/// Draws the two figures that a row of a board is ranked by.
pub fn score(mark: &Mark, mode: Mode) -> El {
    let orders = words::orders(mark.orders);
    el("span.score").children(if mode.ranks_by_coins() {
        let coins = el("b")
            .child(icon("coin"))
            .text(&words::number(mark.coins.0));
        [coins, el("small").text(&orders)]
    } else {
        [
            el("b").text(&orders),
            el("small").text(&words::seconds(mark.last_serve_ms)),
        ]
    })
}

/// Whether the stage is a Daily whose first try the player has not finished. Watching a round of it
/// would give the orders away.
pub fn would_reveal_daily(stage: &Stage) -> bool {
    let day = Day(stage.level.id);
    let is_untried = state::progress().calendar.first_try(day).is_none();
    stage.mode() == Mode::Daily && (is_untried || state::daily_under_way() == Some(day))
}

/// Draws a challenger's name, or a stand-in if it is blank, as it is for a replay file.
pub fn name(name: &str) -> El {
    players_text(if chefdash_rules::content::text::is_blank(name) {
        NAMELESS.t()
    } else {
        name
    })
    .class("chef-name")
}

/// Draws a challenger's chef. A link carries no avatar, so one is picked from the name.
pub fn face(name: &str) -> El {
    art::chef(name.bytes().fold(3, u8::wrapping_add) % AVATARS, "classic")
}
