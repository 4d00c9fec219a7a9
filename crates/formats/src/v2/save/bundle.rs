//! A whole save in one value: what is exported, imported, reset, and kept to restore.

use super::{Run, Works};
use crate::v1::save::{self as v1, History, Settings};
use chefdash_career::progress::{Career, Progress};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bundle {
    pub career: Career,
    pub settings: Settings,
    pub history: History,
    pub works: Works,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<Run>,
}

/// The step from format 1.
impl From<v1::Bundle> for Bundle {
    fn from(old: v1::Bundle) -> Self {
        Self {
            career: Career::opening(&old.progress),
            settings: old.settings,
            history: old.history,
            works: old.library.into(),
            run: None,
        }
    }
}

impl Bundle {
    /// Both saves' progress, replays and packs, whatever either has deleted. Settings belong to the
    /// device, and stay. There is one run at a time, so this save's run stays if both have one.
    #[must_use]
    pub fn merged(mut self, other: &Self) -> Self {
        self.career.absorb(&other.career);
        self.history.merge(&other.history);
        self.works.absorb(&other.works);
        if let Some(theirs) = &other.run
            && theirs
                .id()
                .is_some_and(|id| !self.career.has_finished_run(id))
            && self.run.as_ref().is_none_or(|ours| theirs.continues(ours))
        {
            self.run = Some(theirs.clone());
        }
        self
    }

    /// What comes of putting `new` in this save's place. A save that syncs keeps the packs and drafts
    /// that `new` lacks, because on a player's devices those go only when they are deleted.
    #[must_use]
    pub fn replaced_by(&self, new: &Self, is_synced: bool) -> Self {
        let mut works = self.works.clone();
        if !is_synced {
            works.0.retain(|key, _| new.works.file(key).is_some());
        }
        works.overwrite_with(&new.works);
        Self {
            works,
            ..new.clone()
        }
    }

    /// Whether a player could not tell them apart.
    pub fn looks_like(&self, other: &Self) -> bool {
        (&self.settings, &self.history, &self.run) == (&other.settings, &other.history, &other.run)
            && self.career.progress() == other.career.progress()
            && self.works.library() == other.works.library()
    }

    /// Whether putting `new` in its place would lose anything but settings.
    pub fn loses_anything_to(&self, new: &Self) -> bool {
        let has_progress = self.career.progress() != Progress::default();
        let mut files = self.works.0.iter().filter(|(_, work)| work.json.is_some());
        has_progress && self.career.pieces() != new.career.pieces()
            || self.run.is_some() && self.run != new.run
            || files.any(|(key, work)| new.works.file(key) != work.json.as_ref())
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
            run: None,
            ..self
        }
    }
}
