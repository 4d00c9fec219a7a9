//! A whole save in one value: what is exported, imported, reset, and kept to restore.

use super::{History, Record, Settings, StoredRun, Works};
use chefdash_career::progress::{Career, Progress};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bundle {
    pub career: Career,
    pub settings: Settings,
    pub history: History,
    pub works: Works,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<StoredRun>,
}

impl Record for Bundle {
    const FORMAT: u64 = 3;

    fn is_valid(&self) -> bool {
        self.career.is_valid() && self.settings.is_valid()
    }
}

impl Bundle {
    /// Merges two saves. The result has the progress, replays and packs of both, including those
    /// that one of them has deleted. It keeps this save's settings. There is one run at a time, so
    /// it keeps this save's run if both have one.
    #[must_use]
    pub fn merged(mut self, other: &Self) -> Self {
        let Self {
            career,
            settings: _,
            history,
            works,
            run,
        } = other;
        self.career.absorb(career);
        self.history.merge(history);
        self.works.absorb(works);
        if let Some(theirs) = run
            && theirs
                .id()
                .is_some_and(|id| !self.career.has_finished_run(id))
            && self.run.as_ref().is_none_or(|ours| theirs.continues(ours))
        {
            self.run = Some(theirs.clone());
        }
        self
    }

    /// The result of replacing this save with `new`. A save that syncs keeps the packs and drafts
    /// that `new` lacks, because synced packs and drafts only go when the player deletes them.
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

    /// Whether a player could not tell the two saves apart.
    pub fn looks_like(&self, other: &Self) -> bool {
        let Self {
            career,
            settings,
            history,
            works,
            run,
        } = other;
        (&self.settings, &self.history, &self.run) == (settings, history, run)
            && self.career.progress() == career.progress()
            && self.works.library() == works.library()
    }

    /// Whether putting `new` in this save's place would lose anything but settings.
    pub fn loses_anything_to(&self, new: &Self) -> bool {
        let has_progress = self.career.progress() != Progress::default();
        let mut files = self.works.0.iter().filter(|(_, work)| work.json.is_some());
        has_progress && self.career.pieces() != new.career.pieces()
            || self.run.is_some() && self.run != new.run
            || files.any(|(key, work)| new.works.file(key) != work.json.as_ref())
    }

    /// How much the save holds: its stars, the orders served, and its packs and drafts.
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
            settings: self.settings,
            works: self.works,
        }
    }
}
