//! Progress in the form that merges: in any order and any number of times, to the same result.
//!
//! The game's rules work on [`Progress`]. A [`Career`] computes a `Progress` from what it stores,
//! lets a command change that, and records the differences.
//!
//! ```
//! use chefdash_career::progress::Career;
//! use chefdash_rules::round::upgrades::Upgrade;
//!
//! let [mut phone, mut laptop] = [Career::default(), Career::default()];
//! phone.change("phone", 1, |progress| progress.buy(Upgrade::Oven));
//! laptop.change("laptop", 1, |progress| progress.buy(Upgrade::Knife));
//! phone.merge(&laptop);
//! phone.merge(&laptop);
//! assert_eq!(phone.progress().wallet.0, 150 - 50 - 30);
//! ```

mod bests;
mod counters;
mod pieces;

pub use pieces::Piece;

use super::{Calendar, Form, LevelRecord, Progress, RoundId, RushRun};
use crate::trophies::TROPHIES;
use bests::{Begun, Choice};
use counters::{COINS, Counters, Figure, figures};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The writer for progress from saves that had no counters. Two such saves may be copies of one
/// save, so sharing a writer makes each figure merge by its maximum instead of adding up.
const OPENING: &str = "opening";

/// A generation is one unbroken stretch of a save's life. A reset or a replacement starts a new
/// generation, and an undo goes back to an old one. The greater of two generations is not always
/// the one that the player wants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Generation {
    number: u32,
    id: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Career {
    pub generation: Generation,
    /// The counters of each writer. A writer is one device in one generation, and only that device
    /// raises its counters.
    counters: BTreeMap<String, Counters>,
    /// The amounts that were overspent because two devices spent the same coins before they synced.
    /// Both purchases stand, and the player owes nothing.
    forgiven: Counters,
    name: Choice<String>,
    avatar: Choice<u8>,
    wearing: Choice<Vec<String>>,
    records: Vec<LevelRecord>,
    /// How often each level's record has been removed along with its pack, by [`level_name`]. If a
    /// copy of the career has counted fewer removals, its record is out of date and a merge drops
    /// it.
    #[serde(default, skip_serializing_if = "Counters::is_empty")]
    removals: Counters,
    first_tries: Vec<Begun>,
    rush: Vec<RushRun>,
    best_combo: u32,
    owned: BTreeSet<String>,
    trophies: BTreeSet<String>,
    /// The ids of the Food Truck runs that have ended, so that an old export cannot start one again.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    finished_runs: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "Form::is_empty")]
    form: Form,
}

/// The name of a record's level, such as `campaign/1`.
fn level_name(record: &LevelRecord) -> String {
    format!("{}/{}", record.pack, record.level)
}

impl Career {
    /// Makes a career from a save that has plain figures and no counters.
    pub fn opening(progress: &Progress) -> Self {
        let mut career = Self::default();
        // First earn all the coins, and then spend down to the wallet. That way both counters rise
        // between an earlier and a later copy of the same save.
        career.change(OPENING, 0, |opening| {
            opening.wallet += progress.totals.coins
        });
        career.change(OPENING, 0, |opening| opening.clone_from(progress));
        career
    }

    /// Makes this career the generation that follows `replaced`. The counters stay under their old
    /// writers, so that merging an old copy counts nothing twice. The device must therefore use a
    /// new writer name from now on.
    #[must_use]
    pub fn succeeding(mut self, replaced: &Self, random: u32) -> Self {
        let number = self
            .generation
            .number
            .max(replaced.generation.number)
            .saturating_add(1);
        self.generation = Generation { number, id: random };
        self
    }

    pub fn is_generation_of(&self, other: &Self) -> bool {
        self.generation == other.generation
    }

    pub fn finish_run(&mut self, id: RoundId) {
        self.finished_runs.insert(id.0.to_string());
    }

    pub fn has_finished_run(&self, id: RoundId) -> bool {
        self.finished_runs.contains(&id.0.to_string())
    }

    pub fn progress(&self) -> Progress {
        let mut progress = Progress {
            name: self.name.value.clone(),
            avatar: self.avatar.value,
            wearing: self.wearing.value.clone(),
            records: self.records.clone(),
            calendar: Calendar(
                self.first_tries
                    .iter()
                    .map(|&Begun(_, first_try)| first_try)
                    .collect(),
            ),
            rush: self.rush.clone(),
            form: self.form.clone(),
            owned: self.owned.iter().cloned().collect(),
            trophies: self.trophies.iter().cloned().collect(),
            ..Progress::default()
        };
        progress.totals.best_combo = self.best_combo;
        for figure in figures(&mut progress) {
            let (gained, spent) = self.sums(&figure);
            let left = gained
                .saturating_add(self.forgiven.get(&figure.gained))
                .saturating_sub(spent);
            *figure.value = left.try_into().unwrap_or(u32::MAX);
        }
        progress
    }

    /// Runs `command` on the progress, and records its changes under `writer`. `now` is in Unix
    /// milliseconds.
    pub fn change<R>(
        &mut self,
        writer: &str,
        now: u64,
        command: impl FnOnce(&mut Progress) -> R,
    ) -> R {
        let before = self.progress();
        let mut after = before.clone();
        let result = command(&mut after);
        self.record_changes(writer, now, before, after);
        result
    }

    pub fn merge(&mut self, other: &Self) {
        let Self {
            generation,
            counters,
            forgiven,
            name,
            avatar,
            wearing,
            records: _,
            removals,
            first_tries,
            rush,
            best_combo,
            owned,
            trophies,
            finished_runs,
            form,
        } = other;
        self.generation = self.generation.max(*generation);
        for (writer, counters) in counters {
            self.counters
                .entry(writer.clone())
                .or_default()
                .merge(counters);
        }
        self.forgiven.merge(forgiven);
        self.name.merge(name);
        self.avatar.merge(avatar);
        self.wearing.merge(wearing);
        self.records = bests::records(
            self.records_kept_by(other)
                .chain(other.records_kept_by(self)),
        );
        self.removals.merge(removals);
        self.first_tries = bests::first_tries(self.first_tries.iter().chain(first_tries).copied());
        self.rush = bests::runs(&self.rush, rush);
        self.best_combo = self.best_combo.max(*best_combo);
        self.owned.extend(owned.iter().cloned());
        self.trophies.extend(trophies.iter().cloned());
        self.finished_runs.extend(finished_runs.iter().cloned());
        self.form.merge(form.days());
    }

    /// The records that `other` has not removed since this career earned them.
    fn records_kept_by<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a LevelRecord> {
        self.records.iter().filter(|record| {
            let level = level_name(record);
            self.removals.get(&level) >= other.removals.get(&level)
        })
    }

    /// Adds everything that `other` holds. Unlike [`Career::merge`], this keeps every record of
    /// both careers and does not change the generation.
    pub fn absorb(&mut self, other: &Self) {
        self.merge(&Self {
            generation: self.generation,
            removals: self.removals.clone(),
            ..other.clone()
        });
    }

    /// Forgets which records were removed. Call this before joining another player's save, or the
    /// removals would drop that player's records.
    pub fn forget_removals(&mut self) {
        self.removals = Counters::default();
    }

    /// Moves everything that the writer `from` has counted since `earlier` to the writer `to`.
    pub fn move_counts(&mut self, earlier: &Self, from: &str, to: &str) {
        let before = earlier.counters.get(from).cloned();
        if self.counters.get(from) == before.as_ref() {
            return;
        }
        let after = self.counters.remove(from).unwrap_or_default();
        let moved = self.counters.entry(to.into()).or_default();
        moved.add_rises(&before.clone().unwrap_or_default(), &after);
        self.counters
            .extend(before.map(|counters| (from.into(), counters)));
    }

    /// Undoes a double payment. Both of `paid` include gains over `base`, and the part that they
    /// share is taken off `writer`. Gains that `stored` already has under the same writer are left,
    /// because a merge counts those only once.
    pub fn take_back(
        &mut self,
        writer: &str,
        stored: &Self,
        mut base: Progress,
        mut paid: [Progress; 2],
    ) {
        let Some(counters) = self.counters.get_mut(writer) else {
            return;
        };
        let stored = stored.counters.get(writer).cloned().unwrap_or_default();
        let [one, other] = paid.each_mut().map(figures);
        for (base, (one, other)) in figures(&mut base).iter().zip(one.iter().zip(&other)) {
            let twice = u64::from((*one.value).min(*other.value).saturating_sub(*base.value));
            counters.lower(&base.gained, twice.saturating_sub(stored.get(&base.gained)));
        }
    }

    /// The total that all writers have gained of a figure, and the total that they have spent. The
    /// starting coins count once.
    fn sums(&self, figure: &Figure) -> (u64, u64) {
        let sum = |name: &str| {
            self.counters.values().fold(0, |sum: u64, counters| {
                sum.saturating_add(counters.get(name))
            })
        };
        let start = if figure.gained == COINS {
            super::STARTING_COINS.0
        } else {
            0
        };
        (
            sum(&figure.gained).saturating_add(start.into()),
            figure.spent.as_deref().map_or(0, sum),
        )
    }

    fn record_changes(
        &mut self,
        writer: &str,
        now: u64,
        mut before: Progress,
        mut after: Progress,
    ) {
        for (old, new) in figures(&mut before).into_iter().zip(figures(&mut after)) {
            // Forgive any overspending first, so that new gains do not go to paying it off.
            let (gained, spent) = self.sums(&old);
            self.forgiven
                .raise(&old.gained, spent.saturating_sub(gained));
            let name = match new.value.cmp(&old.value) {
                std::cmp::Ordering::Greater => Some(new.gained),
                std::cmp::Ordering::Less => new.spent,
                std::cmp::Ordering::Equal => None,
            };
            if let Some(name) = name {
                let counters = self.counters.entry(writer.into()).or_default();
                counters.add(&name, new.value.abs_diff(*old.value).into());
            }
        }
        let won = TROPHIES
            .iter()
            .filter(|trophy| trophy.is_won(&before) || trophy.is_won(&after));
        self.trophies.extend(won.map(|trophy| trophy.id.into()));
        // A first try that is already stored keeps its starting time. A new one begins now.
        let began = |day| {
            let found = self
                .first_tries
                .binary_search_by_key(&day, |Begun(_, first_try)| first_try.day);
            found.map_or(now, |index| self.first_tries[index].0)
        };
        self.first_tries = after
            .calendar
            .0
            .iter()
            .map(|&first_try| Begun(began(first_try.day), first_try))
            .collect();
        self.records = bests::records(after.records.iter());
        for record in &before.records {
            let level = (&record.pack, record.level);
            let kept = self
                .records
                .binary_search_by_key(&level, |kept| (&kept.pack, kept.level));
            if kept.is_err() {
                self.removals.add(&level_name(record), 1);
            }
        }
        self.rush = bests::runs(&after.rush, &[]);
        self.best_combo = after.totals.best_combo;
        self.form = after.form;
        self.owned.extend(after.owned);
        self.trophies.extend(after.trophies);
        self.name.set(after.name, now);
        self.avatar.set(after.avatar, now);
        self.wearing.set(after.wearing, now);
    }
}
