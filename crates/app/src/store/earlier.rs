//! Replacing the whole save, and the earlier saves that are kept when it is.

use super::{PARTS, Save, Storage, Trouble, backup_key};
use chefdash_career::progress::Progress;
use chefdash_formats::v1::save::part::{self};
use chefdash_formats::v1::save::transfer::Refusal;
use chefdash_formats::v1::save::{Bundle, History, InHand, Library, Notes, Part, Settings};
use chefdash_rules::modes::daily::Day;

pub const EARLIER_SAVES: usize = 5;
/// Hold the saves that were replaced, the latest first, each as [`Bundle::text`].
pub(super) const EARLIER_KEYS: [&str; EARLIER_SAVES] = [
    "chefdash.undo",
    "chefdash.undo.2",
    "chefdash.undo.3",
    "chefdash.undo.4",
    "chefdash.undo.5",
];

impl Save {
    /// All of the save, stored or not. In this copy the round in hand has ended where it stands.
    pub fn bundle(&self, today: Day) -> Bundle {
        let mut bundle = Bundle {
            progress: self.load(),
            settings: self.load(),
            history: self.load(),
            library: self.load(),
        };
        if let Some((claim, round)) = self.load::<InHand>().left()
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
                self.storage.remove(key);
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
            (InHand::KEY, part::write(&InHand::default())),
            (Progress::KEY, progress),
            (Settings::KEY, settings),
            (Library::KEY, library),
            (History::KEY, history),
        ]);
        let stored = self.store_together(&texts);
        // A browser that stores nothing has no save to lose, so there the page holds the new one.
        if !stored && PARTS.iter().any(|key| self.storage.get(key).is_some()) {
            return Err(Refusal::NoRoom);
        }
        for (key, text) in &texts {
            self.touch(key);
            self.unsaved.remove(key);
            let _copies_are_optional_and_memory_has_room = match stored {
                true if EARLIER_KEYS.contains(key) => Ok(()),
                true => self.storage.set(&backup_key(key), text),
                false => self.unsaved.set(key, text),
            };
        }
        for key in &EARLIER_KEYS[earlier.len()..] {
            self.unsaved.remove(key);
            self.storage.remove(key);
        }
        self.change(|notes: &mut Notes| notes.told = None);
        Ok(())
    }

    /// Stores every text, or leaves the storage as it was.
    fn store_together(&self, texts: &[(&str, String)]) -> bool {
        let mut before = Vec::new();
        for (key, _) in texts {
            let copy = backup_key(key);
            before.push((self.storage.get(key), key.to_string()));
            // The old save's copies make room, and must not stand in for the new one's.
            before.push((self.storage.get(&copy), copy.clone()));
            self.storage.remove(&copy);
        }
        let stored = texts
            .iter()
            .all(|(key, text)| self.storage.set(key, text).is_ok());
        if !stored {
            for (old, key) in &before {
                if self.storage.get(key) != *old {
                    self.storage.remove(key);
                }
            }
            for (old, key) in &before {
                let _it_fitted_before = old.as_ref().map(|old| self.storage.set(key, old));
            }
        }
        stored
    }
}
