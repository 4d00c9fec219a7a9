//! Formats the figures that a challenge shows for a round, which are computed from its taps.

use crate::ui::words::{self, Say};
use crate::ui::{El, players_text};
use crate::widgets::{art, assists};
use chefdash_career::progress::AVATARS;
use chefdash_rules::round::Round;
use chefdash_texts::Phrase;
use chefdash_texts::assists::ASSISTS;
use chefdash_texts::common::ORDERS;
use chefdash_texts::round_facts::*;

/// The names of the [`facts`].
pub const NAMES: [Phrase; 6] = [ORDERS, words::COINS, MISTAKES, LAST_SERVE, PAUSES, ASSISTS];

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
