//! The save. Every change rereads its part, applies one command and writes, so a second tab undoes
//! nothing.

use super::{MemoryStorage, Refused, Storage};
use chefdash_career::progress::Progress;
use chefdash_formats::v1::save::part::{self, Unreadable};
use chefdash_formats::v1::save::{History, InHand, Library, Notes, Part, Settings};
use std::cell::{Cell, RefCell};

/// What the player has to be told about their save, most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trouble {
    /// A newer release wrote it. It is left untouched, and nothing is saved.
    Newer,
    /// Storage is blocked or full: changes last only as long as this page.
    NotSaving,
    /// A part was damaged and had no good copy, so it starts afresh. The damaged text is kept.
    Lost,
    /// A part was damaged, and its last good copy is in use. The damaged text is kept.
    Restored,
    /// Storage is full, and replays were dropped to make room for progress.
    Trimmed,
}

pub struct Save {
    pub(super) storage: Box<dyn Storage>,
    /// Parts that could not be written.
    pub(super) unsaved: MemoryStorage,
    pub(super) trouble: Cell<Option<Trouble>>,
    /// The keys of the parts that have changed since the page was last told.
    pub(super) changed: RefCell<Vec<&'static str>>,
}

/// The key of every part, the most precious first.
pub(super) const PARTS: [&str; 6] = [
    Progress::KEY,
    Settings::KEY,
    Library::KEY,
    InHand::KEY,
    History::KEY,
    Notes::KEY,
];

pub(super) fn backup_key(key: &str) -> String {
    format!("{key}.backup")
}

impl Save {
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self {
            storage: Box::new(storage),
            unsaved: MemoryStorage::default(),
            trouble: Cell::new(None),
            changed: RefCell::default(),
        }
    }

    pub fn trouble(&self) -> Option<Trouble> {
        let unsaved = (!self.unsaved.is_empty()).then_some(Trouble::NotSaving);
        self.trouble.get().into_iter().chain(unsaved).min()
    }

    pub fn load<P: Part>(&self) -> P {
        let mut loaded = None;
        self.fetch(P::KEY, &mut |text| {
            loaded = Some(part::read(text)?);
            Ok(())
        });
        loaded.unwrap_or_default()
    }

    /// Rereads a part, applies `command`, and writes the part if it has changed.
    pub fn change<P: Part, R>(&self, command: impl FnOnce(&mut P) -> R) -> R {
        let before = self.load::<P>();
        let mut after = before.clone();
        let result = command(&mut after);
        if after != before {
            self.store(P::KEY, &part::write(&after));
        }
        result
    }

    pub fn put<P: Part>(&self, part: &P) {
        // Reading sets aside any damaged text that is in the way.
        self.load::<P>();
        self.store(P::KEY, &part::write(part));
    }

    /// Forgets progress, replays and the round in hand. Settings and packs stay. For a reset that
    /// can be undone, give [`Save::replace`] a [`Bundle::reset`].
    pub fn reset(&self) {
        self.put(&InHand::default());
        self.put(&History::default());
        self.put(&Progress::default());
    }

    fn report(&self, trouble: Trouble) {
        self.trouble.set(Some(
            self.trouble.get().map_or(trouble, |old| old.min(trouble)),
        ));
    }

    pub(super) fn text(&self, key: &str) -> Option<String> {
        self.unsaved.get(key).or_else(|| self.storage.get(key))
    }

    /// Hands `read` the stored text, and its last good copy if that fails.
    fn fetch(&self, key: &str, read: &mut dyn FnMut(&str) -> Result<(), Unreadable>) {
        let Some(text) = self.text(key) else {
            return;
        };
        match read(&text) {
            Ok(()) => {}
            Err(Unreadable::Newer) => self.report(Trouble::Newer),
            Err(Unreadable::Damaged) => {
                let copy = self
                    .storage
                    .get(&backup_key(key))
                    .filter(|copy| read(copy).is_ok());
                self.report(if copy.is_some() {
                    Trouble::Restored
                } else {
                    Trouble::Lost
                });
                match (self.set_aside(key, &text), copy) {
                    (Ok(()), Some(copy)) => self.store(key, &copy),
                    (Ok(()), None) => self.storage.remove(key),
                    (Err(Refused), _) => self.report(Trouble::NotSaving),
                }
            }
        }
    }

    /// Copies damaged text to a key that nothing else will ever be written to.
    fn set_aside(&self, key: &str, text: &str) -> Result<(), Refused> {
        let mut number = 1;
        loop {
            let place = format!("{key}.damaged.{number}");
            match self.storage.get(&place) {
                Some(kept) if kept == text => return Ok(()),
                Some(_) => number += 1,
                None => return self.storage.set(&place, text),
            }
        }
    }

    /// Notes that the part under `key`, if one is, has changed.
    pub(super) fn touch(&self, key: &str) {
        let mut changed = self.changed.borrow_mut();
        let part = PARTS
            .into_iter()
            .find(|own| *own == key && !changed.contains(own));
        changed.extend(part);
    }

    fn store(&self, key: &str, text: &str) {
        self.touch(key);
        let stored = self.storage.get(key);
        if stored.is_some_and(|old| part::current(&old) == Err(Unreadable::Newer)) {
            self.report(Trouble::Newer);
        }
        // A reported `NotSaving` means damaged text that has no safe place yet.
        let hands_off = matches!(
            self.trouble.get(),
            Some(Trouble::Newer | Trouble::NotSaving)
        );
        if hands_off || self.write(key, text).is_err() {
            let _always_has_room = self.unsaved.set(key, text);
            return;
        }
        self.unsaved.remove(key);
        let _a_stale_copy_is_still_a_good_one = self.storage.set(&backup_key(key), text);
        self.retry_unsaved();
    }

    fn retry_unsaved(&self) {
        for key in PARTS.into_iter().chain(super::earlier::EARLIER_KEYS) {
            if self
                .unsaved
                .get(key)
                .is_some_and(|text| self.storage.set(key, &text).is_ok())
            {
                self.unsaved.remove(key);
            }
        }
    }

    /// Frees space by dropping backups, the least precious first. If the text still does not fit,
    /// they are put back.
    fn write_over_backups(&self, key: &str, text: &str) -> Result<(), Refused> {
        let mut dropped = Vec::new();
        for place in PARTS.into_iter().rev().map(backup_key) {
            dropped.extend(self.storage.get(&place).map(|copy| (place.clone(), copy)));
            self.storage.remove(&place);
            if self.storage.set(key, text).is_ok() {
                return Ok(());
            }
        }
        for (place, copy) in dropped {
            let _it_fitted_before = self.storage.set(&place, &copy);
        }
        Err(Refused)
    }

    /// Writes a part. On a full storage backups give way first. Replays give way next, but never to
    /// a pack, which can be refused instead, or to notes.
    fn write(&self, key: &str, text: &str) -> Result<(), Refused> {
        if self.storage.set(key, text).is_ok() || self.write_over_backups(key, text).is_ok() {
            return Ok(());
        }
        if [Library::KEY, Notes::KEY].contains(&key) {
            return Err(Refused);
        }
        let is_history = key == History::KEY;
        let replays = if is_history {
            Some(text.into())
        } else {
            self.storage.get(History::KEY)
        };
        let original = replays.filter(|replays| part::read::<History>(replays).is_ok());
        let mut history: History =
            part::read(original.as_deref().unwrap_or("")).unwrap_or_default();
        let mut text = text.to_owned();
        while self.write_over_backups(key, &text).is_err() {
            if history.size() == 0 {
                // Nothing was gained, so nothing is given up.
                if let Some(original) = original.filter(|_| !is_history) {
                    self.storage.set(History::KEY, &original)?;
                }
                return Err(Refused);
            }
            history.shrink_to(history.size() / 2);
            match is_history {
                true => text = part::write(&history),
                false => self.storage.set(History::KEY, &part::write(&history))?,
            }
        }
        self.report(Trouble::Trimmed);
        Ok(())
    }
}
