//! The player's first try at each Daily Special, and the streak of days that those tries make.

use chefdash_rules::modes::daily::Day;
use chefdash_rules::round::Round;
use chefdash_rules::units::Ms;
use serde::{Deserialize, Serialize};

/// The try that counts for a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u32; 6]", into = "[u32; 6]")]
pub struct FirstTry {
    pub day: Day,
    pub orders: u32,
    pub mistakes: u32,
    /// Bit n is set if the player made a mistake in order n, counting from 0. Only the first 32
    /// orders fit.
    pub slips: u32,
    pub stars: u8,
    /// Whether the try began on the Daily's date, and not later.
    pub on_date: bool,
    pub assisted: bool,
    /// The time of the knockout, to a tenth of a second, if the try beat a boss.
    pub knockout: Option<Ms>,
}

// A first try is stored as a short row of numbers, because a save holds one for every day played.
// In `flags`, bit 0 is `on_date` and bit 1 is `assisted`. The higher bits hold the knockout's
// time in tenths of a second, or 0.
impl From<[u32; 6]> for FirstTry {
    fn from([day, orders, mistakes, slips, stars, flags]: [u32; 6]) -> Self {
        let (on_date, assisted) = (flags & 1 != 0, flags & 2 != 0);
        Self {
            day: Day(day),
            orders,
            mistakes,
            slips,
            stars: stars.min(3) as u8,
            on_date,
            assisted,
            knockout: (flags >> 2 > 0).then(|| Ms(flags >> 2).times(100)),
        }
    }
}

impl From<FirstTry> for [u32; 6] {
    fn from(first_try: FirstTry) -> Self {
        let tenths = first_try.knockout.map_or(0, |time| time.0 / 100);
        let flags = u32::from(first_try.on_date) | u32::from(first_try.assisted) << 1 | tenths << 2;
        [
            first_try.day.0,
            first_try.orders,
            first_try.mistakes,
            first_try.slips,
            first_try.stars.into(),
            flags,
        ]
    }
}

impl FirstTry {
    pub(super) fn of(round: &Round, on_date: bool) -> Self {
        let (score, outcome) = (round.score(), round.outcome());
        let order_at = |at| score.serves.iter().filter(|serve| serve.at <= at).count() as u32;
        let bits = score
            .mistakes
            .iter()
            .map(|&at| 1u32.checked_shl(order_at(at)).unwrap_or(0));
        Self {
            day: Day(round.level().id),
            orders: outcome.orders,
            mistakes: outcome.mistakes,
            slips: bits.fold(0, |slips, bit| slips | bit),
            stars: outcome.stars,
            on_date,
            assisted: round.options().assists.any(),
            knockout: round
                .is_knockout()
                .then(|| Ms((round.now() + Ms(50)).0 / 100 * 100)),
        }
    }

    fn extends_streak(&self) -> bool {
        self.on_date && self.orders > 0
    }
}

/// The first tries, in order of day.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Calendar(pub(super) Vec<FirstTry>);

impl Calendar {
    pub fn tries(&self) -> &[FirstTry] {
        &self.0
    }

    pub fn first_try(&self, day: Day) -> Option<FirstTry> {
        self.0
            .iter()
            .rev()
            .find(|first_try| first_try.day == day)
            .copied()
    }

    pub(super) fn put(&mut self, new: FirstTry) {
        self.0.retain(|first_try| first_try.day != new.day);
        let place = self
            .0
            .iter()
            .take_while(|first_try| first_try.day < new.day)
            .count();
        self.0.insert(place, new);
    }

    pub(super) fn is_sound(&self) -> bool {
        let in_range = |first_try: &FirstTry| (1..=Day::LAST.0).contains(&first_try.day.0);
        self.0.iter().all(in_range) && self.0.is_sorted_by(|one, next| one.day < next.day)
    }

    /// The number of days in a row up to today. If today has no first try yet, it counts up to
    /// yesterday.
    pub fn streak(&self, today: Day) -> u32 {
        let open = u32::from(self.first_try(today).is_none());
        self.streak_to(Day(today.0.saturating_sub(open)))
    }

    /// The number of days in a row up to and including `last`.
    pub fn streak_to(&self, last: Day) -> u32 {
        self.runs()
            .find(|&(day, _)| day == last)
            .map_or(0, |(_, length)| length)
    }

    pub fn longest_streak(&self) -> u32 {
        self.runs().map(|(_, length)| length).max().unwrap_or(0)
    }

    /// Each day that extended a streak, with the streak's length on that day.
    fn runs(&self) -> impl Iterator<Item = (Day, u32)> {
        self.0
            .iter()
            .filter(|first_try| first_try.extends_streak())
            .scan((Day(0), 0), |run: &mut (Day, u32), first_try| {
                let (last_day, length) = *run;
                let follows = last_day.0.saturating_add(1) == first_try.day.0;
                *run = (first_try.day, if follows { length + 1 } else { 1 });
                Some(*run)
            })
    }
}
