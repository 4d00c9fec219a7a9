//! The parts of a career that merge by keeping the better, the earlier or the later value. Every
//! ordering here is total, so that all devices break a tie in the same way.

use crate::progress::{Class, FirstTry, LevelRecord, Mark, RUSH_TABLE, RushRun};
use chefdash_rules::modes::Mode;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A value that the player chose, with the time of the choice in Unix milliseconds. Of two choices,
/// the later one compares as greater.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Choice<T> {
    at: u64,
    pub value: T,
}

impl<T: Clone + Ord> Choice<T> {
    /// The new choice is always dated after the one that it replaces, even if the clock has gone
    /// back.
    pub fn set(&mut self, value: T, now: u64) {
        if value != self.value {
            let at = now.max(self.at.saturating_add(1));
            *self = Self { at, value };
        }
    }

    pub fn merge(&mut self, other: &Self) {
        if *other > *self {
            self.clone_from(other);
        }
    }
}

/// A first try, with the time that it began in Unix milliseconds. The time is 0 if it is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Begun(pub u64, pub FirstTry);

/// Keeps one try for each day: the one that began first. Of two copies of the same try, it keeps
/// the one that got further.
pub(super) fn first_tries(all: impl Iterator<Item = Begun>) -> Vec<Begun> {
    let mut all = Vec::from_iter(all);
    all.sort_by_key(|&Begun(at, first_try)| {
        (first_try.day, at, Reverse(<[u32; 6]>::from(first_try)))
    });
    all.dedup_by_key(|&mut Begun(_, first_try)| first_try.day);
    all
}

/// Merges the records of each level into one, with the most stars, any crown, and the best round of
/// each class. The result is sorted by pack and level.
pub(super) fn records<'a>(all: impl Iterator<Item = &'a LevelRecord>) -> Vec<LevelRecord> {
    let mut by_level = BTreeMap::<_, LevelRecord>::new();
    for record in all {
        let merged = by_level
            .entry((&record.pack, record.level))
            .or_insert_with(|| record.clone());
        merged.stars = merged.stars.max(record.stars);
        merged.crown |= record.crown;
        merged.bests.extend(&record.bests);
        merged.bests.sort_by_key(|best| {
            (
                best.class as u8,
                Reverse(best.key(Mode::of(&record.pack))),
                Reverse(best.orders),
                best.last_serve_ms,
                Reverse(best.coins),
            )
        });
        merged.bests.dedup_by_key(|best| best.class);
    }
    by_level.into_values().collect()
}

/// Merges two Rush tables, keeping the best runs. A run that is in both tables counts once.
pub(super) fn runs(first: &[RushRun], other: &[RushRun]) -> Vec<RushRun> {
    let rank = |&RushRun {
                    mark,
                    lasted_ms,
                    day,
                }: &RushRun| {
        let Mark {
            class,
            orders,
            last_serve_ms,
            coins,
        } = mark;
        (
            Reverse((coins, orders)),
            last_serve_ms,
            day,
            lasted_ms,
            class as u8,
        )
    };
    // Count how often each table holds each run, in order of rank. One table can hold two identical
    // runs, so the merged table takes the higher of the two counts.
    let mut copies = BTreeMap::new();
    for (side, table) in [first, other].into_iter().enumerate() {
        for run in table {
            let (_, counts) = copies.entry(rank(run)).or_insert((*run, [0; 2]));
            counts[side] += 1;
        }
    }
    let mut places_left_by_class = [RUSH_TABLE; Class::ALL.len()];
    let mut merged = Vec::new();
    for (run, [here, there]) in copies.into_values() {
        let places_left = &mut places_left_by_class[run.mark.class as usize];
        let count = usize::max(here, there).min(*places_left);
        merged.extend(std::iter::repeat_n(run, count));
        *places_left -= count;
    }
    merged
}
