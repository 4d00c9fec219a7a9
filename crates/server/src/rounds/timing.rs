//! Whether the server's clock agrees with a round, and whether a hand could have played it.

use chefdash_rules::round::{Input, Round};
use chefdash_rules::units::Ms;
use serde::{Deserialize, Serialize};

/// How much longer than itself a stretch of play may take to be heard of.
const LATEST_MS: i64 = 10_000;
/// How much a stretch may seem short, because word of its start was slow to come.
const JITTER_MS: i64 = 2000;
/// No hand averages less, from being free to tap to the tap.
const QUICKEST: Ms = Ms(120);
const QUICKEST_ON_A_STILL_GRID: Ms = Ms(40);
/// Fewer could be luck.
const TAPS_TO_JUDGE: u32 = 12;

/// A stop of the round's clock, as the page told of it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Stop {
    pub at: Ms,
    /// On the server's clock.
    pub from: i64,
    pub until: Option<i64>,
}

/// A stop is excused only where the round has a choice, and the stretch before it was on time.
pub fn agrees(round: &Round, issued: i64, stops: &[Stop], now: i64) -> bool {
    let inputs = &round.replay().inputs;
    let has_choice = |at| {
        at == round.now()
            || inputs
                .iter()
                .any(|own| own.0 == at && matches!(own.1, Input::Pick(_) | Input::Deal(_)))
    };
    let (mut begun, mut played, mut jitter) = (issued, Ms(0), 0);
    let is_on_time = |took: i64, length: Ms, jitter: i64| {
        (-jitter..=LATEST_MS).contains(&(took - i64::from(length.0)))
    };
    let can_stop = round.stage().mode().ranks_by_coins();
    for stop in stops.iter().filter(|own| can_stop && has_choice(own.at)) {
        if !is_on_time(stop.from - begun, stop.at - played, jitter) {
            return false;
        }
        (begun, played, jitter) = (stop.until.unwrap_or(now), stop.at, JITTER_MS);
    }
    round.score().pauses == 0
        && now - issued >= round.now().0.into()
        && is_on_time(now - begun, round.now() - played, jitter)
}

pub fn is_too_quick(round: &Round) -> bool {
    // Rush has a perk that stills the grid.
    let may_be_still = round.options().assists.still_grid || round.terms().still_grid;
    let quickest = if may_be_still {
        QUICKEST_ON_A_STILL_GRID
    } else {
        QUICKEST
    };
    round.score().taps >= TAPS_TO_JUDGE
        && round
            .score()
            .time_per_tap()
            .is_some_and(|pace| pace < quickest)
}
