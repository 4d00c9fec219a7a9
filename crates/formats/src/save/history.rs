//! Kept replays: the best round of each level and class, and the latest rounds.

use super::Record;
use crate::replay::ReplayFile;
use chefdash_career::progress::{Class, Mark, Progress};
use chefdash_rules::modes::{Mode, Stage};
use chefdash_rules::round::{Replay, Round};
use serde::{Deserialize, Serialize};

pub const LATEST: usize = 20;
/// The history takes about this many bytes at most. Past it, the replays that matter least are
/// dropped.
pub const BUDGET: usize = 200_000;
/// About how many bytes a kept round takes beside its code.
const OVERHEAD: usize = 160;

#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
pub struct Kept {
    pub pack: String,
    pub level: u32,
    pub mark: Mark,
    /// The number of the day on which the round ended.
    pub day: u32,
    /// The round's [`Replay::code`].
    pub code: String,
}

/// Earlier releases wrote some rounds in format 1, so two different codes can be of one round.
impl PartialEq for Kept {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            pack,
            level,
            mark,
            day,
            code,
        } = other;
        (&self.pack, &self.level, &self.mark, &self.day) == (pack, level, mark, day)
            && (self.code == *code
                || self
                    .replay()
                    .is_some_and(|replay| Some(replay) == other.replay()))
    }
}

impl Kept {
    pub fn replay(&self) -> Option<Replay> {
        Replay::from_code(&self.code).ok()
    }

    fn is_for(&self, pack: &str, level: u32, class: Class) -> bool {
        self.level == level && self.mark.class == class && self.pack == pack
    }
}

/// The player's best rounds and latest rounds. Both lists are oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    pub bests: Vec<Kept>,
    pub latest: Vec<Kept>,
}

impl Record for History {}

impl History {
    pub fn best(&self, pack: &str, level: u32, class: Class) -> Option<&Kept> {
        self.bests
            .iter()
            .find(|kept| kept.is_for(pack, level, class))
    }

    pub fn best_on(&self, stage: &Stage, class: Class) -> Option<&Kept> {
        self.best(&stage.pack, stage.bests_id(), class)
    }

    /// The player's best on this round's level, in its class.
    pub fn to_beat(&self, progress: &Progress, round: &Round) -> Option<Mark> {
        let (stage, class) = (round.stage(), Class::of(round.options()));
        match stage.mode() {
            Mode::Rush => progress.rush_table(class).next().map(|run| run.mark),
            Mode::Daily => Some(self.best_on(stage, class)?.mark),
            Mode::Campaign | Mode::Tour | Mode::Truck | Mode::Custom => {
                progress.record(&stage.pack, round.bests_id())?.best(class)
            }
        }
    }

    /// Keeps a round that has ended, unless nothing was tapped in it.
    pub fn keep(&mut self, round: &Round, day: u32) {
        if round.score().taps == 0 {
            return;
        }
        let (stage, mark) = (round.stage(), Mark::of(round));
        let kept = Kept {
            pack: stage.pack.to_string(),
            level: round.bests_id(),
            mark,
            day,
            code: round.replay().code(),
        };
        self.offer_best(&kept);
        self.latest.push(kept);
        self.trim();
    }

    /// Takes in the better and the later of another history's rounds.
    pub fn merge(&mut self, other: &Self) {
        // The other history is trimmed first, because an import can be of any size and each round
        // costs a search.
        let mut other = other.clone();
        other.trim();
        let Self { bests, mut latest } = other;
        for kept in &bests {
            self.offer_best(kept);
        }
        latest.retain(|kept| !self.latest.contains(kept));
        self.latest.extend(latest);
        self.latest.sort_by_key(|kept| kept.day);
        self.trim();
    }

    fn offer_best(&mut self, kept: &Kept) {
        let Kept {
            pack, level, mark, ..
        } = kept;
        let best = self.best(pack, *level, mark.class);
        if mark.orders > 0 && best.is_none_or(|best| mark.beats(&best.mark, Mode::of(pack))) {
            self.bests
                .retain(|old| !old.is_for(pack, *level, mark.class));
            self.bests.push(kept.clone());
        }
    }

    fn trim(&mut self) {
        self.latest
            .drain(..self.latest.len().saturating_sub(LATEST));
        self.bests
            .drain(..self.bests.len().saturating_sub(BUDGET / OVERHEAD));
        self.shrink_to_budget();
    }

    pub fn size(&self) -> usize {
        self.bests
            .iter()
            .chain(&self.latest)
            .map(|kept| kept.code.len() + OVERHEAD)
            .sum()
    }

    /// Drops replays until the history fits, oldest first. The bests of Dailies, the Food Truck and
    /// players' packs go first, then the latest rounds, and then the other bests.
    fn shrink_to_budget(&mut self) {
        let is_dropped_first = |kept: &Kept| {
            matches!(
                Mode::of(&kept.pack),
                Mode::Daily | Mode::Truck | Mode::Custom
            )
        };
        let mut size = self.size();
        while size > BUDGET {
            let dropped = match self.bests.iter().position(is_dropped_first) {
                Some(index) => self.bests.remove(index),
                None if self.latest.is_empty() => self.bests.remove(0),
                None => self.latest.remove(0),
            };
            size -= dropped.code.len() + OVERHEAD;
        }
    }
}
