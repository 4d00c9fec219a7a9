//! Whether a round took as long as the server's clock says, and whether a person could have played
//! it.

use chefdash_rules::round::{Input, Round};
use chefdash_rules::units::Ms;
use serde::{Deserialize, Serialize};

/// How long after a stretch of play has ended the server may hear of it.
const LONGEST_DELAY_MS: i64 = 10_000;
/// How much shorter a stretch may seem, because the message about its start was delayed.
const JITTER_MS: i64 = 2000;
/// No person averages less than this between being able to tap and tapping.
const QUICKEST: Ms = Ms(120);
const QUICKEST_ON_A_STILL_GRID: Ms = Ms(40);
/// A round with fewer taps than this could be quick by chance, so it is never held.
const TAPS_TO_JUDGE: u32 = 12;

/// A time when the round's clock stopped for a choice, as the page reported it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ClockStop {
    pub at: Ms,
    /// When the stop began and ended, on the server's clock.
    pub from: i64,
    pub until: Option<i64>,
}

/// Whether the round was played in real time since its permit was `issued`. A stop is excused only
/// if the round has a choice at that moment, and the stretch of play before it was on time.
pub fn is_on_time_throughout(round: &Round, issued: i64, stops: &[ClockStop], now: i64) -> bool {
    let inputs = &round.replay().inputs;
    let has_choice = |at| {
        at == round.now()
            || inputs.iter().any(|(input_at, input)| {
                *input_at == at && matches!(input, Input::Pick(_) | Input::Deal(_))
            })
    };
    let (mut begun, mut played, mut jitter) = (issued, Ms(0), 0);
    let is_on_time = |took: i64, length: Ms, jitter: i64| {
        (-jitter..=LONGEST_DELAY_MS).contains(&(took - i64::from(length.0)))
    };
    let can_stop = round.stage().mode().ranks_by_coins();
    for stop in stops.iter().filter(|stop| can_stop && has_choice(stop.at)) {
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
