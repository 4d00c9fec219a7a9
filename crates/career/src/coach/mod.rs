//! The coach reads a player's latest replays, and names one weakness if the taps prove it.
//!
//! Each finding is a statistical test. Their thresholds are set so that a simulated player with no
//! weakness is told of one in fewer than one round in ten.

mod drill;
mod taps;
mod times;

pub use drill::{DRILL_SECONDS, drill, is_drill};
pub use taps::{PlainTap, RoundTaps};

use chefdash_rules::content::pantry::Food;
use chefdash_rules::round::{Replay, Round, Tile};
use chefdash_rules::sim::usual_mistake_rate;
use chefdash_rules::units::Ms;
use times::TimedTap;

/// The coach looks at this many rounds, including the one that has just ended.
pub const ROUNDS: usize = 5;

/// The standard errors by which a food, or an order's first tap, has to be slow.
const SLOW_FOOD_CERTAINTY: f64 = 2.0;
const SLOW_START_CERTAINTY: f64 = 3.0;
/// A shorter delay is not worth mentioning, however certain it is.
const SHORTEST_DELAY: Ms = Ms(50);
/// A confusion, or a number of slips, counts if chance would bring it about less often than this.
const CONFUSION_CHANCE: f64 = 0.0006;
const SLIPS_CHANCE: f64 = 0.02;
const FEWEST_CONFUSIONS: u32 = 3;
const FEWEST_SLIPS: u32 = 4;
/// Even the quickest player is allowed this share of wrong taps.
const LEAST_MISTAKE_RATE: f64 = 0.015;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// This food takes `delay` longer to find than the others.
    SlowFood { food: &'static Food, delay: Ms },
    /// The player tapped one food for another, this many times.
    Confusion {
        wanted: &'static Food,
        tapped: &'static Food,
        times: u32,
    },
    /// The player slips more than others of their speed, which costs this much time in a round.
    Slips { cost: Ms },
    /// An order's first tap takes `delay` longer than reading the ticket should.
    SlowStart { delay: Ms },
}

impl Finding {
    /// Looks for a weakness in a round that has ended, and in `earlier` ones, of which the latest
    /// come first. It names only foods that are on that round's grid.
    pub fn after(round: &Round, earlier: impl Iterator<Item = Replay>) -> Option<Self> {
        let earlier = earlier
            .take(ROUNDS - 1)
            .map(|replay| RoundTaps::of(&replay));
        let rounds = Vec::from_iter([RoundTaps::of(round.replay())].into_iter().chain(earlier));
        let timed = Vec::from_iter(rounds.iter().map(times::timed));
        let foods = foods_on_grid(round);
        let usual_rate = usual_mistake_rate(pace(&timed)).max(LEAST_MISTAKE_RATE);
        slow_food(&timed, &foods)
            .or_else(|| confusion(&rounds, &foods, usual_rate))
            .or_else(|| slips(&rounds, usual_rate))
            .or_else(|| slow_start(&timed))
    }

    /// The value of the `data-coach` page hook.
    pub fn id(self) -> &'static str {
        match self {
            Self::SlowFood { food, .. } => food.id,
            Self::Confusion { .. } => "confusion",
            Self::Slips { .. } => "slips",
            Self::SlowStart { .. } => "start",
        }
    }
}

/// The foods on the round's grid, in the level's order, so that a dish's base comes first.
fn foods_on_grid(round: &Round) -> Vec<&'static Food> {
    let mut layers = Vec::from_iter(round.grid().iter().filter_map(|tile| match tile {
        Tile::Fresh(layer) => Some(*layer),
        Tile::Spoiled => None,
    }));
    layers.sort_unstable();
    Vec::from_iter(layers.into_iter().map(|layer| round.level().food(layer)))
}

/// The player's usual time over par.
fn pace(rounds: &[Vec<TimedTap>]) -> f64 {
    let slownesses = || rounds.iter().flatten().map(|tap| tap.slowness);
    (slownesses().sum::<f64>() / slownesses().count().max(1) as f64).exp()
}

fn slow_food(rounds: &[Vec<TimedTap>], foods: &[&'static Food]) -> Option<Finding> {
    let delays = foods.iter().filter_map(|&food| {
        let delay = times::delay(rounds, &|tap| tap.wanted == food && !tap.is_first)?;
        Some((food, delay))
    });
    let (food, delay) =
        delays.max_by(|(_, one), (_, other)| one.certainty.total_cmp(&other.certainty))?;
    (delay.certainty >= SLOW_FOOD_CERTAINTY && delay.time >= SHORTEST_DELAY).then_some(
        Finding::SlowFood {
            food,
            delay: delay.time,
        },
    )
}

fn slow_start(rounds: &[Vec<TimedTap>]) -> Option<Finding> {
    let delay = times::delay(rounds, &|tap| tap.is_first)?;
    (delay.certainty >= SLOW_START_CERTAINTY && delay.time >= SHORTEST_DELAY)
        .then_some(Finding::SlowStart { delay: delay.time })
}

fn all_taps(rounds: &[RoundTaps]) -> impl Iterator<Item = &PlainTap> {
    rounds.iter().flat_map(|round| &round.taps)
}

fn count_slips(rounds: &[RoundTaps]) -> u32 {
    all_taps(rounds).filter(|tap| tap.is_slip()).count() as u32
}

/// Finds the pair of foods that the player's other slips explain least well.
fn confusion(rounds: &[RoundTaps], foods: &[&'static Food], usual_rate: f64) -> Option<Finding> {
    let (taps, slips) = (all_taps(rounds).count(), count_slips(rounds));
    let pairs = all_taps(rounds)
        .filter(|tap| tap.is_slip() && foods.contains(&tap.wanted) && foods.contains(&tap.tapped));
    let judged = pairs.filter_map(|&PlainTap { wanted, tapped, .. }| {
        let occasions = || all_taps(rounds).filter(move |tap| tap.wanted == wanted);
        let times = occasions().filter(|tap| tap.tapped == tapped).count() as u32;
        let rate = usual_rate.max(f64::from(slips - times) / taps as f64);
        let expected = occasions()
            .map(|tap| rate / f64::from(tap.wrong_tiles.max(1)))
            .sum();
        let chance = chance_of_at_least(times, expected);
        (times >= FEWEST_CONFUSIONS && chance < CONFUSION_CHANCE).then_some((
            chance,
            Finding::Confusion {
                wanted,
                tapped,
                times,
            },
        ))
    });
    let (_, finding) = judged.min_by(|(one, _), (other, _)| one.total_cmp(other))?;
    Some(finding)
}

fn slips(rounds: &[RoundTaps], usual_rate: f64) -> Option<Finding> {
    let slips = count_slips(rounds);
    let chance = chance_of_at_least(slips, usual_rate * all_taps(rounds).count() as f64);
    let lost = rounds
        .iter()
        .fold(Ms(0), |sum, round| sum + round.lost_to_slips);
    (slips >= FEWEST_SLIPS && chance < SLIPS_CHANCE).then(|| Finding::Slips {
        cost: Ms(lost.0 / rounds.len() as u32),
    })
}

/// The chance that a rare event happens `count` times or more, when `expected` is its average
/// count. This is the tail of the Poisson distribution.
fn chance_of_at_least(count: u32, expected: f64) -> f64 {
    // The terms are kept as logarithms, because a long round's would be too small for a float.
    let (mut log_term, mut chance_of_fewer) = (-expected, 0.0);
    for happened in 1..=count {
        chance_of_fewer += log_term.exp();
        log_term += (expected / f64::from(happened)).ln();
    }
    1.0 - chance_of_fewer
}
