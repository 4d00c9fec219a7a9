//! A whole save in one value: what is exported, imported, reset, and kept to restore.

use super::part::{self, Unreadable};
use super::{History, Library, Settings};
use chefdash_career::progress::Progress;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bundle {
    pub progress: Progress,
    pub settings: Settings,
    pub history: History,
    pub library: Library,
}

impl Bundle {
    pub fn parts(&self) -> [String; 4] {
        [
            part::write(&self.progress),
            part::write(&self.settings),
            part::write(&self.history),
            part::write(&self.library),
        ]
    }

    /// Each part as it is stored, on a line of its own.
    pub fn text(&self) -> String {
        self.parts().join("\n")
    }

    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        let mut lines = text.split('\n');
        let mut line = || lines.next().unwrap_or_default();
        let bundle = Self {
            progress: part::read(line())?,
            settings: part::read(line())?,
            history: part::read(line())?,
            library: part::read(line())?,
        };
        match lines.next() {
            None => Ok(bundle),
            Some(_) => Err(Unreadable::Damaged),
        }
    }

    /// Whether putting `new` in its place would lose anything but settings.
    pub fn is_missed_in(&self, new: &Self) -> bool {
        let (own, theirs) = (&self.library, &new.library);
        let has_progress = self.progress != Progress::default() && self.progress != new.progress;
        has_progress
            || own.packs.iter().any(|pack| !theirs.packs.contains(pack))
            || own
                .drafts
                .iter()
                .any(|draft| !theirs.drafts.contains(draft))
    }

    /// How much play and work it holds.
    pub fn worth(&self) -> (u32, u32, usize) {
        let (progress, library) = (&self.progress, &self.library);
        let packs = library.packs.len() + library.drafts.len();
        (progress.all_stars(), progress.totals.orders, packs)
    }

    /// What a reset leaves: the settings and the packs.
    #[must_use]
    pub fn reset(self) -> Self {
        Self {
            progress: Progress::default(),
            history: History::default(),
            ..self
        }
    }
}
