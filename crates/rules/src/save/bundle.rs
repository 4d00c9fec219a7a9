//! A whole save in one value: what is exported, imported, reset, and kept to restore.

use super::part::{self, Unreadable};
use super::transfer::Refusal;
use super::{
    Hand, History, Library, Notes, PARTS, Part, Save, Settings, Shelf, Trouble, backup_key,
};
use crate::daily::Day;
use crate::progress::Progress;

pub const EARLIER_SAVES: usize = 5;
/// Hold the saves that were replaced, the latest first, each as [`Bundle::text`].
pub(super) const EARLIER_KEYS: [&str; EARLIER_SAVES] = [
    "chefdash.undo",
    "chefdash.undo.2",
    "chefdash.undo.3",
    "chefdash.undo.4",
    "chefdash.undo.5",
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bundle {
    pub progress: Progress,
    pub settings: Settings,
    pub history: History,
    pub library: Library,
}

impl Bundle {
    fn parts(&self) -> [String; 4] {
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

    pub(super) fn parse(text: &str) -> Result<Self, Unreadable> {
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
    fn is_missed_in(&self, new: &Self) -> bool {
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
    fn worth(&self) -> (u32, u32, usize) {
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

impl Save {
    /// All of the save, stored or not. In this copy the round in hand has ended where it stands.
    pub fn bundle(&self, today: Day) -> Bundle {
        let mut bundle = Bundle {
            progress: self.load(),
            settings: self.load(),
            history: self.load(),
            library: self.load(),
        };
        if let Some((claim, round)) = self.load::<Hand>().left()
            && bundle.progress.settle(claim.id, &round).is_some()
        {
            bundle.history.keep(&round, today.0);
        }
        bundle
    }

    /// The saves that [`Save::replace`] took away, the latest first.
    pub fn earlier(&self) -> Vec<Bundle> {
        let mut found = Vec::new();
        for text in EARLIER_KEYS.iter().filter_map(|key| self.text(key)) {
            found.extend(Bundle::parse(&text).ok().filter(|own| !found.contains(own)));
        }
        found
    }

    /// Whether any earlier save is kept, without the cost of reading it.
    pub fn has_earlier(&self) -> bool {
        EARLIER_KEYS.iter().any(|key| self.text(key).is_some())
    }

    /// Deletes an earlier save for good.
    pub fn forget(&self, earlier: &Bundle) {
        for key in EARLIER_KEYS {
            let own = self.text(key).and_then(|text| Bundle::parse(&text).ok());
            if own.as_ref() == Some(earlier) {
                self.unsaved.remove(key);
                self.shelf.remove(key);
            }
        }
    }

    /// The earlier saves as they would be with `new` in place. The save that goes joins them if it
    /// would be missed, and past the limit the one with the least in it is dropped.
    fn earlier_after(&self, new: &Bundle, today: Day) -> Vec<Bundle> {
        let (old, mut kept) = (self.bundle(today), self.earlier());
        if old.is_missed_in(new) {
            kept.retain(|own| *own != old);
            kept.insert(0, old);
        }
        kept.retain(|own| own != new);
        if kept.len() > EARLIER_SAVES {
            // The latest is spared, since the player has just been told that it is kept.
            let least = (1..kept.len()).rev().min_by_key(|&own| kept[own].worth());
            kept.remove(least.unwrap_or(EARLIER_SAVES));
        }
        kept
    }

    /// Swaps the whole save for `new` and voids the round in hand, or changes nothing.
    pub fn replace(&self, new: &Bundle, today: Day) -> Result<(), Refusal> {
        let earlier = self.earlier_after(new, today);
        match self.trouble.get() {
            Some(Trouble::Newer) => return Err(Refusal::OverNewer),
            Some(Trouble::NotSaving) => return Err(Refusal::NoRoom),
            _ => {}
        }
        let [progress, settings, history, library] = new.parts();
        // Earlier saves go first, from the last, so that each is whole somewhere at every moment.
        let earlier_texts = EARLIER_KEYS.into_iter().zip(&earlier).rev();
        let mut texts = Vec::from_iter(earlier_texts.map(|(key, own)| (key, own.text())));
        texts.extend([
            (Hand::KEY, part::write(&Hand::default())),
            (Progress::KEY, progress),
            (Settings::KEY, settings),
            (Library::KEY, library),
            (History::KEY, history),
        ]);
        let stored = self.store_together(&texts);
        // A browser that stores nothing has no save to lose, so there the page holds the new one.
        if !stored && PARTS.iter().any(|key| self.shelf.get(key).is_some()) {
            return Err(Refusal::NoRoom);
        }
        for (key, text) in &texts {
            self.unsaved.remove(key);
            let _copies_are_optional_and_memory_has_room = match stored {
                true if EARLIER_KEYS.contains(key) => Ok(()),
                true => self.shelf.set(&backup_key(key), text),
                false => self.unsaved.set(key, text),
            };
        }
        for key in &EARLIER_KEYS[earlier.len()..] {
            self.unsaved.remove(key);
            self.shelf.remove(key);
        }
        self.change(|notes: &mut Notes| notes.told = None);
        Ok(())
    }

    /// Stores every text, or leaves the shelf as it was.
    fn store_together(&self, texts: &[(&str, String)]) -> bool {
        let mut before = Vec::new();
        for (key, _) in texts {
            let copy = backup_key(key);
            before.push((self.shelf.get(key), key.to_string()));
            // The old save's copies make room, and must not stand in for the new one's.
            before.push((self.shelf.get(&copy), copy.clone()));
            self.shelf.remove(&copy);
        }
        let stored = texts
            .iter()
            .all(|(key, text)| self.shelf.set(key, text).is_ok());
        if !stored {
            for (old, key) in &before {
                if self.shelf.get(key) != *old {
                    self.shelf.remove(key);
                }
            }
            for (old, key) in &before {
                let _it_fitted_before = old.as_ref().map(|old| self.shelf.set(key, old));
            }
        }
        stored
    }
}
