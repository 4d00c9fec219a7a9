//! The rules that rank an online room's races and knockouts.

use crate::content::level::Level;
use crate::content::text::Text;
use crate::modes::{PackId, Stage};
use crate::round::Round;
use crate::units::Ms;
use std::cmp::Reverse;

/// The longest clock that an assist can give in a room, in percent. It is limited because everyone
/// waits for the last player.
pub const LONGEST_CLOCK: u32 = 200;
pub const HEAT_SECONDS: u32 = 20;
/// A heat of words is longer, because a word needs thought.
const WORD_HEAT_SECONDS: u32 = 60;
/// The longest time that a room gives a word level, before any assist.
pub const LONGEST_WORD_SECONDS: u32 = 300;
// A word level with no clock gets this much time in a room, for each word and for each of its pieces.
const SECONDS_PER_WORD: usize = 6;
const SECONDS_PER_PIECE: usize = 2;
const SHORTEST_WORD_SECONDS: u32 = 60;

/// Gives a word level that has no clock a time limit, so that a room's round always ends.
pub fn with_time_limit(stage: Stage) -> Stage {
    if stage.level.has_clock() {
        return stage;
    }
    let mut level = Level::clone(&stage.level);
    let answers = level.recipes.iter().map(|recipe| recipe.layers.len());
    let seconds: usize = answers
        .map(|pieces| SECONDS_PER_WORD + SECONDS_PER_PIECE * pieces)
        .sum();
    level.edit_words(|list| list.has_clock = true);
    level.time_s = (seconds as u32).clamp(SHORTEST_WORD_SECONDS, LONGEST_WORD_SECONDS);
    Stage::new(stage.pack, level)
}

/// A value to rank rounds by, where the greater leads. More orders win, then the earlier last
/// serve, and then more right taps.
pub fn standing(round: &Round) -> (u32, Reverse<Ms>, u32) {
    let score = round.score();
    let last = score.serves.last().map_or(Ms(0), |serve| serve.at);
    (
        score.orders(),
        Reverse(last),
        score.taps - score.mistakes.len() as u32,
    )
}

/// How many of a heat's chefs go on to the next heat. The slowest third drop out, and at least one
/// always does.
pub fn survivors(chefs: usize) -> usize {
    chefs.saturating_sub((chefs / 3).max(1)).max(1)
}

/// Makes a heat, which is a knockout's shortened round on `stage`. Heats count from 1.
pub fn heat(stage: &Stage, number: u32) -> Stage {
    let whole = &stage.level;
    let longest = if whole.words.is_some() {
        WORD_HEAT_SECONDS
    } else {
        HEAT_SECONDS
    };
    let time_s = whole.time_s.min(longest);
    let level = Level {
        name: Text::english(format!("#{number}")),
        note: None,
        target: (whole.target * time_s).div_ceil(whole.time_s),
        time_s,
        ..Level::clone(whole)
    };
    Stage::new(PackId::Custom("knockout".into()), level)
}
