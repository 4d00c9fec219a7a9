//! The save. Every change rereads its part, applies one command and writes, so a second tab undoes
//! nothing.

mod bundle;
mod hand;
pub mod history;
mod library;
mod notes;
pub mod part;
mod settings;
mod shelf;
pub mod transfer;

pub use bundle::{Bundle, EARLIER_SAVES};
pub use hand::{Claim, Hand};
pub use history::{History, Kept};
pub use library::{Library, StoredPack};
pub use notes::Notes;
pub use part::Part;
pub use settings::{Control, Settings};
pub use shelf::{MemoryShelf, Refused, Shelf};

use crate::progress::Progress;
use part::Unreadable;
use std::cell::Cell;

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
    shelf: Box<dyn Shelf>,
    /// Parts that could not be written.
    unsaved: MemoryShelf,
    trouble: Cell<Option<Trouble>>,
}

/// The key of every part, the most precious first.
const PARTS: [&str; 6] = [
    Progress::KEY,
    Settings::KEY,
    Library::KEY,
    Hand::KEY,
    History::KEY,
    Notes::KEY,
];

fn backup_key(key: &str) -> String {
    format!("{key}.backup")
}

impl Save {
    pub fn new(shelf: impl Shelf + 'static) -> Self {
        Self {
            shelf: Box::new(shelf),
            unsaved: MemoryShelf::default(),
            trouble: Cell::new(None),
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
        self.put(&Hand::default());
        self.put(&History::default());
        self.put(&Progress::default());
    }

    fn report(&self, trouble: Trouble) {
        self.trouble.set(Some(
            self.trouble.get().map_or(trouble, |old| old.min(trouble)),
        ));
    }

    fn text(&self, key: &str) -> Option<String> {
        self.unsaved.get(key).or_else(|| self.shelf.get(key))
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
                    .shelf
                    .get(&backup_key(key))
                    .filter(|copy| read(copy).is_ok());
                self.report(if copy.is_some() {
                    Trouble::Restored
                } else {
                    Trouble::Lost
                });
                match (self.set_aside(key, &text), copy) {
                    (Ok(()), Some(copy)) => self.store(key, &copy),
                    (Ok(()), None) => self.shelf.remove(key),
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
            match self.shelf.get(&place) {
                Some(kept) if kept == text => return Ok(()),
                Some(_) => number += 1,
                None => return self.shelf.set(&place, text),
            }
        }
    }

    fn store(&self, key: &str, text: &str) {
        let stored = self.shelf.get(key);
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
        let _a_stale_copy_is_still_a_good_one = self.shelf.set(&backup_key(key), text);
        self.retry_unsaved();
    }

    fn retry_unsaved(&self) {
        for key in PARTS.into_iter().chain(bundle::EARLIER_KEYS) {
            if self
                .unsaved
                .get(key)
                .is_some_and(|text| self.shelf.set(key, &text).is_ok())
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
            dropped.extend(self.shelf.get(&place).map(|copy| (place.clone(), copy)));
            self.shelf.remove(&place);
            if self.shelf.set(key, text).is_ok() {
                return Ok(());
            }
        }
        for (place, copy) in dropped {
            let _it_fitted_before = self.shelf.set(&place, &copy);
        }
        Err(Refused)
    }

    /// Writes a part. On a full shelf backups give way first. Replays give way next, but never to
    /// a pack, which can be refused instead, or to notes.
    fn write(&self, key: &str, text: &str) -> Result<(), Refused> {
        if self.shelf.set(key, text).is_ok() || self.write_over_backups(key, text).is_ok() {
            return Ok(());
        }
        if [Library::KEY, Notes::KEY].contains(&key) {
            return Err(Refused);
        }
        let is_history = key == History::KEY;
        let replays = if is_history {
            Some(text.into())
        } else {
            self.shelf.get(History::KEY)
        };
        let original = replays.filter(|replays| part::read::<History>(replays).is_ok());
        let mut history: History =
            part::read(original.as_deref().unwrap_or("")).unwrap_or_default();
        let mut text = text.to_owned();
        while self.write_over_backups(key, &text).is_err() {
            if history.size() == 0 {
                // Nothing was gained, so nothing is given up.
                if let Some(original) = original.filter(|_| !is_history) {
                    self.shelf.set(History::KEY, &original)?;
                }
                return Err(Refused);
            }
            history.shrink_to(history.size() / 2);
            match is_history {
                true => text = part::write(&history),
                false => self.shelf.set(History::KEY, &part::write(&history))?,
            }
        }
        self.report(Trouble::Trimmed);
        Ok(())
    }
}
