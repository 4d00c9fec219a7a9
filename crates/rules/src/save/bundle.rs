//! A whole save in one value: what is exported, imported, reset, and kept for an undo.

use super::part::{self, Unreadable};
use super::transfer::Refusal;
use super::{Hand, History, Library, PARTS, Part, Save, Settings, Shelf, Trouble, backup_key};
use crate::daily::Day;
use crate::progress::Progress;

/// Holds the save that was last replaced, as [`Bundle::text`].
pub(super) const UNDO_KEY: &str = "chefdash.undo";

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

    /// The save that the last [`Save::replace`] took away. Putting it back is the undo, and can be
    /// undone in turn.
    pub fn replaced(&self) -> Option<Bundle> {
        Bundle::parse(&self.text(UNDO_KEY)?).ok()
    }

    /// Whether anything is kept for an undo, without the cost of reading it.
    pub fn has_replaced(&self) -> bool {
        self.text(UNDO_KEY).is_some()
    }

    /// Swaps the whole save for `new` and voids the round in hand, or changes nothing.
    pub fn replace(&self, new: &Bundle, today: Day) -> Result<(), Refusal> {
        let old = self.bundle(today).text();
        match self.trouble.get() {
            Some(Trouble::Newer) => return Err(Refusal::OverNewer),
            Some(Trouble::NotSaving) => return Err(Refusal::NoRoom),
            _ => {}
        }
        let [progress, settings, history, library] = new.parts();
        // The undo goes first, so that the old save is whole somewhere at every moment.
        let texts = [
            (UNDO_KEY, old),
            (Hand::KEY, part::write(&Hand::default())),
            (Progress::KEY, progress),
            (Settings::KEY, settings),
            (Library::KEY, library),
            (History::KEY, history),
        ];
        let stored = self.store_together(&texts);
        // A browser that stores nothing has no save to lose, so there the page holds the new one.
        if !stored && PARTS.iter().any(|key| self.shelf.get(key).is_some()) {
            return Err(Refusal::NoRoom);
        }
        for (key, text) in &texts {
            self.unsaved.remove(key);
            let _copies_are_optional_and_memory_has_room = match stored {
                true if *key == UNDO_KEY => Ok(()),
                true => self.shelf.set(&backup_key(key), text),
                false => self.unsaved.set(key, text),
            };
        }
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
