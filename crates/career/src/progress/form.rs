//! A player's form is their speed and accuracy over the last 30 days. It has a fixed size.

use crate::coach::RoundTaps;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::round::Round;
use serde::{Deserialize, Serialize};

pub const FORM_DAYS: u32 = 30;
/// A tap counts as at most this many times its par, so that a look away from the screen does not
/// spoil a day's speed.
const SLOWEST_TAP: u32 = 4;

/// The taps of one day. Of two values, the greater has the later day, and then the more taps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DayOfForm {
    pub day: u32,
    pub taps: u32,
    mistakes: u32,
    /// The time that the day's plain taps took, and their par.
    took_ms: u32,
    par_ms: u32,
}

impl DayOfForm {
    fn of(round: &Round, day: Day) -> Self {
        let mut sum = Self {
            day: day.0,
            taps: round.score().taps,
            mistakes: round.outcome().mistakes,
            ..Self::default()
        };
        for tap in RoundTaps::of(round.replay()).taps {
            if let Some(took) = tap.took {
                sum = sum.plus(Self {
                    took_ms: took.min(tap.par.times(SLOWEST_TAP)).0,
                    par_ms: tap.par.0,
                    ..Self::default()
                });
            }
        }
        sum
    }

    fn plus(self, other: Self) -> Self {
        Self {
            day: self.day.max(other.day),
            taps: self.taps.saturating_add(other.taps),
            mistakes: self.mistakes.saturating_add(other.mistakes),
            took_ms: self.took_ms.saturating_add(other.took_ms),
            par_ms: self.par_ms.saturating_add(other.par_ms),
        }
    }

    /// The day's slot. A day takes the place of the day that is 30 days before it.
    pub(super) fn slot(&self) -> u32 {
        self.day % FORM_DAYS
    }

    /// The speed in percent of par, where more is quicker.
    pub fn speed_pct(&self) -> Option<u32> {
        let percent = (u64::from(self.par_ms) * 100).checked_div(self.took_ms.into())?;
        Some(percent.try_into().unwrap_or(u32::MAX))
    }

    pub fn accuracy_pct(&self) -> Option<u32> {
        let right = u64::from(self.taps.saturating_sub(self.mistakes));
        Some((right * 100).checked_div(self.taps.into())? as u32)
    }
}

/// At most one day for each of 30 slots, in the order of the slots.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<DayOfForm>")]
pub struct Form(Vec<DayOfForm>);

/// Keeps the greatest day of each slot.
impl From<Vec<DayOfForm>> for Form {
    fn from(mut days: Vec<DayOfForm>) -> Self {
        days.sort_unstable_by_key(|day| (day.slot(), std::cmp::Reverse(*day)));
        days.dedup_by_key(|day| day.slot());
        Self(days)
    }
}

impl Form {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn days(&self) -> &[DayOfForm] {
        &self.0
    }

    /// Adds a round that has ended to the day on which it began.
    pub(super) fn count(&mut self, round: &Round, day: Day) {
        if round.score().taps > 0 {
            let sum = DayOfForm::of(round, day).plus(self.on(day).unwrap_or_default());
            self.merge(&[sum]);
        }
    }

    /// If two devices played on one day without syncing, the one with more taps stands for that day.
    /// Speed and accuracy are ratios, so the larger sample is a fair estimate of both.
    pub(super) fn merge(&mut self, days: &[DayOfForm]) {
        *self = [&self.0, days].concat().into();
    }

    pub fn on(&self, day: Day) -> Option<DayOfForm> {
        self.0.iter().find(|known| known.day == day.0).copied()
    }

    /// The sum of the 30 days that end with `today`.
    pub fn up_to(&self, today: Day) -> DayOfForm {
        let is_recent = |known: &DayOfForm| {
            today
                .0
                .checked_sub(known.day)
                .is_some_and(|age| age < FORM_DAYS)
        };
        let recent = self.0.iter().copied().filter(is_recent);
        recent.fold(DayOfForm::default(), DayOfForm::plus)
    }
}
