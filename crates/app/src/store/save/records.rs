//! A save as the database's records: reading one in, and finding those that have to be written.

use super::Save;
use chefdash_formats::save::{Record, Unreadable, Work, Works};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// A part of the save that is one record.
pub(crate) trait Single {
    fn read(&self, save: &mut Save, text: Option<&str>) -> Result<(), Unreadable>;
    fn write(&self, save: &Save) -> String;
    fn differs(&self, one: &Save, other: &Save) -> bool;
    fn copy(&self, from: &Save, to: &mut Save);
}

/// The two accessors of one field of the save.
struct Field<T> {
    get: fn(&Save) -> &Rc<T>,
    get_mut: fn(&mut Save) -> &mut Rc<T>,
}

impl<T: Record + Default + Eq> Single for Field<T> {
    fn read(&self, save: &mut Save, text: Option<&str>) -> Result<(), Unreadable> {
        *(self.get_mut)(save) = Rc::new(text.map(T::read).transpose()?.unwrap_or_default());
        Ok(())
    }

    fn write(&self, save: &Save) -> String {
        (self.get)(save).write()
    }

    fn differs(&self, one: &Save, other: &Save) -> bool {
        (self.get)(one) != (self.get)(other)
    }

    fn copy(&self, from: &Save, to: &mut Save) {
        *(self.get_mut)(to) = (self.get)(from).clone();
    }
}

/// Each part of the save that is one record, with its key in the database.
pub(crate) const SINGLES: [(&str, &dyn Single); 8] = [
    (
        "career",
        &Field {
            get: |save| &save.career,
            get_mut: |save| &mut save.career,
        },
    ),
    (
        "device",
        &Field {
            get: |save| &save.device,
            get_mut: |save| &mut save.device,
        },
    ),
    (
        "settings",
        &Field {
            get: |save| &save.settings,
            get_mut: |save| &mut save.settings,
        },
    ),
    (
        "history",
        &Field {
            get: |save| &save.history,
            get_mut: |save| &mut save.history,
        },
    ),
    (
        "notes",
        &Field {
            get: |save| &save.notes,
            get_mut: |save| &mut save.notes,
        },
    ),
    (
        "round",
        &Field {
            get: |save| &save.current_round,
            get_mut: |save| &mut save.current_round,
        },
    ),
    (
        "parked-run",
        &Field {
            get: |save| &save.parked,
            get_mut: |save| &mut save.parked,
        },
    ),
    (
        "online",
        &Field {
            get: |save| &save.accounts,
            get_mut: |save| &mut save.accounts,
        },
    ),
];

/// The records that have a last good copy, because a player could not do without them.
pub(crate) const BACKED_UP: [&str; 2] = ["career", "settings"];

pub(crate) fn backup_key(key: &str) -> String {
    format!("{key}.backup")
}

fn single(key: &str) -> Option<&'static dyn Single> {
    SINGLES
        .iter()
        .find(|(name, _)| *name == key)
        .map(|&(_, part)| part)
}

/// Returns the keys whose values differ between two maps. A key that is in both may come twice.
pub(crate) fn differing<'a, T: PartialEq>(
    old: &'a BTreeMap<String, T>,
    new: &'a BTreeMap<String, T>,
) -> impl Iterator<Item = &'a String> {
    old.keys()
        .chain(new.keys())
        .filter(|&key| old.get(key) != new.get(key))
}

impl Save {
    /// Takes in a record, or its deletion. A record that cannot be read changes nothing.
    pub fn read_record(&mut self, key: &str, text: Option<&str>) -> Result<(), Unreadable> {
        if let Some(part) = single(key) {
            return part.read(self, text);
        }
        match (Works::is_key(key), text) {
            (true, Some(text)) => drop(
                Rc::make_mut(&mut self.works)
                    .0
                    .insert(key.into(), Work::read(text)?),
            ),
            (true, None) => drop(Rc::make_mut(&mut self.works).0.remove(key)),
            (false, _) if key.ends_with(".backup") => {}
            (false, Some(text)) => {
                drop(Rc::make_mut(&mut self.texts).insert(key.into(), Rc::new(text.into())))
            }
            (false, None) => drop(Rc::make_mut(&mut self.texts).remove(key)),
        }
        Ok(())
    }

    /// The text of a record, or `None` if there is no such record.
    pub fn write_record(&self, key: &str) -> Option<String> {
        match single(key) {
            Some(part) => Some(part.write(self)),
            None if Works::is_key(key) => self.works.0.get(key).map(Work::write),
            None => self.texts.get(key).map(|text| text.to_string()),
        }
    }

    /// The keys of the records that are not as they are in `old`.
    pub fn changes_from(&self, old: &Self) -> BTreeSet<String> {
        // Each field is named here, so that a new one does not compile until it has a record.
        let Self {
            career: _,
            device: _,
            settings: _,
            history: _,
            notes: _,
            current_round: _,
            parked: _,
            accounts: _,
            works,
            texts,
        } = self;
        let singles = SINGLES.iter().filter(|(_, part)| part.differs(self, old));
        let mut keys = BTreeSet::from_iter(singles.map(|&(key, _)| key.into()));
        if !Rc::ptr_eq(works, &old.works) {
            keys.extend(differing(&old.works.0, &works.0).cloned());
        }
        keys.extend(differing(&old.texts, texts).cloned());
        keys
    }
}
