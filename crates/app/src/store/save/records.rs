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

/// The ways to look at a field of the save, and to change it.
struct Field<T>(fn(&Save) -> &Rc<T>, fn(&mut Save) -> &mut Rc<T>);

impl<T: Record + Default + Eq> Single for Field<T> {
    fn read(&self, save: &mut Save, text: Option<&str>) -> Result<(), Unreadable> {
        *self.1(save) = Rc::new(text.map(T::read).transpose()?.unwrap_or_default());
        Ok(())
    }

    fn write(&self, save: &Save) -> String {
        self.0(save).write()
    }

    fn differs(&self, one: &Save, other: &Save) -> bool {
        self.0(one) != self.0(other)
    }

    fn copy(&self, from: &Save, to: &mut Save) {
        *self.1(to) = self.0(from).clone();
    }
}

pub(crate) const SINGLES: [(&str, &dyn Single); 8] = [
    (
        "career",
        &Field(|save| &save.career, |save| &mut save.career),
    ),
    (
        "device",
        &Field(|save| &save.device, |save| &mut save.device),
    ),
    (
        "settings",
        &Field(|save| &save.settings, |save| &mut save.settings),
    ),
    (
        "history",
        &Field(|save| &save.history, |save| &mut save.history),
    ),
    ("notes", &Field(|save| &save.notes, |save| &mut save.notes)),
    (
        "round",
        &Field(|save| &save.current_round, |save| &mut save.current_round),
    ),
    (
        "parked-run",
        &Field(|save| &save.parked, |save| &mut save.parked),
    ),
    (
        "online",
        &Field(|save| &save.accounts, |save| &mut save.accounts),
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
