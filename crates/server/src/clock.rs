//! The server's time, which does not jump when the system's clock is corrected.
//!
//! Rounds are timed by it. If it followed a step of two seconds, honest taps would seem to come from
//! the future, and honest replays would seem to arrive before they could have been played.

use std::sync::{Mutex, PoisonError};
use std::time::{Instant, SystemTime, UNIX_EPOCH};

/// The clock makes up a small difference from the system's clock by running fast or slow by this
/// fraction. Over a room's longest round, the drift is less than a tap is allowed to be early.
const SLEW: f64 = 0.0008;
/// If the clocks differ by more than this, the clock jumps at once. The machine has then slept, or
/// its date was wrong.
const LARGEST_SLEWED_MS: f64 = 60_000.0;
/// The limit is lower for nodes that share a database. If two nodes differed by more, one would
/// take the other's rooms, because the other's lease would seem to have lapsed.
const LARGEST_SLEWED_BESIDE_OTHERS_MS: f64 = 2500.0;

/// A clock that gives Unix milliseconds. `has_other_nodes` says that others may share the database.
pub fn steady(has_other_nodes: bool) -> impl Fn() -> i64 + Send + Sync {
    let started = Instant::now();
    let reading = Mutex::new(Reading {
        uptime_ms: 0.0,
        unix_ms: system_ms(),
        has_other_nodes,
    });
    move || {
        let mut reading = reading.lock().unwrap_or_else(PoisonError::into_inner);
        reading.advance(started.elapsed().as_secs_f64() * 1000.0, system_ms());
        reading.unix_ms as i64
    }
}

fn system_ms() -> f64 {
    let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH);
    since_epoch.unwrap_or_default().as_secs_f64() * 1000.0
}

struct Reading {
    uptime_ms: f64,
    unix_ms: f64,
    has_other_nodes: bool,
}

impl Reading {
    fn advance(&mut self, uptime_ms: f64, system_ms: f64) {
        let elapsed_ms = (uptime_ms - self.uptime_ms).max(0.0);
        self.uptime_ms = uptime_ms;
        self.unix_ms += elapsed_ms;
        let difference_ms = system_ms - self.unix_ms;
        let largest_ms = if self.has_other_nodes {
            LARGEST_SLEWED_BESIDE_OTHERS_MS
        } else {
            LARGEST_SLEWED_MS
        };
        if difference_ms.abs() > largest_ms {
            tracing::warn!(difference_ms, "the system's clock has jumped");
            self.unix_ms = system_ms;
        } else {
            self.unix_ms += difference_ms.clamp(-SLEW * elapsed_ms, SLEW * elapsed_ms);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START_MS: f64 = 1_799_150_400_000.0;

    /// How far the clock is from where it would have been, so many seconds after a step.
    fn shift_after(step_ms: f64, seconds: u32) -> f64 {
        shift_of_node(false, step_ms, seconds)
    }

    fn shift_of_node(has_other_nodes: bool, step_ms: f64, seconds: u32) -> f64 {
        let mut reading = Reading {
            uptime_ms: 0.0,
            unix_ms: START_MS,
            has_other_nodes,
        };
        for second in 1..=seconds {
            let uptime_ms = f64::from(second) * 1000.0;
            reading.advance(uptime_ms, START_MS + uptime_ms + step_ms);
        }
        (reading.unix_ms - START_MS - reading.uptime_ms).round()
    }

    #[test]
    fn a_small_step_either_way_hardly_shows_in_a_round_and_is_made_up_in_the_end() {
        for step_ms in [-2000.0, 15_000.0] {
            let longest_round_s = crate::limits::LONGEST_ROUND_MS as u32 / 1000;
            let shift_ms = shift_after(step_ms, longest_round_s);
            assert!(shift_ms.abs() < crate::limits::EARLIEST_TAP_MS as f64);
            assert_eq!(shift_after(step_ms, 20_000), step_ms);
        }
    }

    #[test]
    fn beside_other_nodes_it_never_lags_by_enough_to_lose_its_lease() {
        let margin_ms = crate::limits::LEASE_MS - crate::limits::RENEW_EVERY.as_millis() as i64;
        assert_eq!(shift_of_node(true, margin_ms as f64, 1), margin_ms as f64);
        assert_eq!(shift_of_node(true, -2000.0, 1), -1.0);
    }

    #[test]
    fn a_night_of_sleep_or_a_corrected_date_is_taken_at_once() {
        for step_ms in [28_800_000.0, -86_400_000.0] {
            assert_eq!(shift_after(step_ms, 1), step_ms);
        }
    }
}
