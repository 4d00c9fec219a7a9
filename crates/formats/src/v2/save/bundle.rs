//! A whole save in one value: what is exported, imported, reset, and kept to restore.

use super::Works;
use crate::v1::save::{self as v1, History, Settings};
use chefdash_career::progress::{Career, Progress};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bundle {
    pub career: Career,
    pub settings: Settings,
    pub history: History,
    pub works: Works,
}

/// The step from format 1 to format 2.
impl From<v1::Bundle> for Bundle {
    fn from(old: v1::Bundle) -> Self {
        Self {
            career: Career::opening(&old.progress),
            settings: old.settings,
            history: old.history,
            works: old.library.into(),
        }
    }
}

impl Bundle {
    /// Both saves' progress, replays and packs. Settings belong to the device, and stay.
    #[must_use]
    pub fn merged(mut self, other: &Self) -> Self {
        self.career.merge(&other.career);
        self.history.merge(&other.history);
        self.works.merge(&other.works);
        self
    }

    /// Whether a player could not tell them apart.
    pub fn looks_like(&self, other: &Self) -> bool {
        (&self.settings, &self.history) == (&other.settings, &other.history)
            && self.career.progress() == other.career.progress()
            && self.works.library() == other.works.library()
    }

    /// Whether putting `new` in its place would lose anything but settings.
    pub fn is_missed_in(&self, new: &Self) -> bool {
        let progress = self.career.progress();
        let has_progress = progress != Progress::default() && progress != new.career.progress();
        let mut works = self.works.0.iter().filter(|own| own.1.json.is_some());
        has_progress
            || works.any(|(key, work)| new.works.0.get(key).is_none_or(|own| own.json != work.json))
    }

    /// How much play and work it holds.
    pub fn worth(&self) -> (u32, u32, usize) {
        let (progress, library) = (self.career.progress(), self.works.library());
        let packs = library.packs.len() + library.drafts.len();
        (progress.all_stars(), progress.totals.orders, packs)
    }

    /// What a reset leaves: the settings and the packs.
    #[must_use]
    pub fn reset(self) -> Self {
        Self {
            career: Career::default(),
            history: History::default(),
            ..self
        }
    }
}
