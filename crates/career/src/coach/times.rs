//! Finds out whether one kind of tap takes a player longer than the others do.
//!
//! A tap's slowness is the logarithm of its time over its par. Taps are compared within each round,
//! so that a harder level or a tired day does not count against the foods that it happened to have.

use super::taps::{PlainTap, RoundTaps};
use chefdash_rules::units::Ms;

/// A comparison needs at least this many taps of the kind, and as many others.
const FEWEST_TAPS: usize = 6;
/// A tap counts as at most this much slower or quicker than its round's median, so that one look
/// away from the screen proves nothing. It is a factor of about 2.5.
const FURTHEST_FROM_MEDIAN: f64 = 0.9;
/// Taps are taken to vary at least this much, even if they came like clockwork.
const LEAST_SPREAD: f64 = 0.1;
/// A smaller gap is not worth a player's attention. It is a delay of about a fifth.
const LEAST_GAP: f64 = 0.2;

/// How much longer one kind of tap takes than its par explains.
pub(super) struct Delay {
    pub time: Ms,
    /// The delay in standard errors. Chance alone seldom gives more than 2.
    pub certainty: f64,
}

/// A tap that was right and could be timed.
pub(super) struct TimedTap {
    pub tap: PlainTap,
    pub slowness: f64,
}

pub(super) fn timed(round: &RoundTaps) -> Vec<TimedTap> {
    let right = round.taps.iter().filter(|tap| !tap.is_slip());
    let mut taps = Vec::from_iter(right.filter_map(|&tap| {
        let slowness = (f64::from(tap.took?.0.max(1)) / f64::from(tap.par.0)).ln();
        Some(TimedTap { tap, slowness })
    }));
    taps.sort_by(|one, other| one.slowness.total_cmp(&other.slowness));
    let median = taps.get(taps.len() / 2).map_or(0.0, |tap| tap.slowness);
    for tap in &mut taps {
        let distance = (tap.slowness - median).clamp(-FURTHEST_FROM_MEDIAN, FURTHEST_FROM_MEDIAN);
        tap.slowness = median + distance;
    }
    taps
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Compares the taps of a kind with the other taps that did not begin an order. Returns `None` if
/// there are too few, or if they are hardly slower.
pub(super) fn delay(
    rounds: &[Vec<TimedTap>],
    is_of_kind: &dyn Fn(&PlainTap) -> bool,
) -> Option<Delay> {
    let (mut weighted_gaps, mut weights, mut squares, mut degrees) = (0.0, 0.0, 0.0, 0);
    let (mut times, mut other_taps) = (Vec::new(), 0);
    for round in rounds {
        let (mut of_kind, mut others) = (Vec::new(), Vec::new());
        for TimedTap { tap, slowness } in round {
            if is_of_kind(tap) {
                of_kind.push(*slowness);
                times.push(f64::from(tap.par.0) * slowness.exp());
            } else if !tap.is_first {
                others.push(*slowness);
            }
        }
        for group in [&of_kind, &others]
            .into_iter()
            .filter(|group| !group.is_empty())
        {
            let centre = mean(group);
            squares += group
                .iter()
                .map(|value| (value - centre).powi(2))
                .sum::<f64>();
            degrees += group.len() - 1;
        }
        if !of_kind.is_empty() && !others.is_empty() {
            // A round's gap is weighted by the inverse of its variance.
            let weight = 1.0 / (1.0 / of_kind.len() as f64 + 1.0 / others.len() as f64);
            weighted_gaps += weight * (mean(&of_kind) - mean(&others));
            weights += weight;
            other_taps += others.len();
        }
    }
    if times.len() < FEWEST_TAPS || other_taps < FEWEST_TAPS {
        return None;
    }
    let gap = weighted_gaps / weights;
    let spread = (squares / degrees as f64).sqrt().max(LEAST_SPREAD);
    let time = Ms((mean(&times) * (1.0 - (-gap).exp())) as u32);
    (gap >= LEAST_GAP).then(|| Delay {
        time,
        certainty: gap * weights.sqrt() / spread,
    })
}
