//! A save as the database's records: reading one in, and finding those that have to be written.

use super::Save;
use chefdash_formats::v1::save::part::Unreadable;
use chefdash_formats::v2::save::{Record, Work, Works};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// A part of the save that is one record.
pub(super) trait Single {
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

pub(super) const SINGLES: [(&str, &dyn Single); 8] = [
    ("career", &Field(|own| &own.career, |own| &mut own.career)),
    ("device", &Field(|own| &own.device, |own| &mut own.device)),
    (
        "settings",
        &Field(|own| &own.settings, |own| &mut own.settings),
    ),
    (
        "history",
        &Field(|own| &own.history, |own| &mut own.history),
    ),
    ("notes", &Field(|own| &own.notes, |own| &mut own.notes)),
    ("round", &Field(|own| &own.in_hand, |own| &mut own.in_hand)),
    (
        "parked-run",
        &Field(|save| &save.parked, |save| &mut save.parked),
    ),
    (
        "online",
        &Field(|save| &save.accounts, |save| &mut save.accounts),
    ),
];

fn single(key: &str) -> Option<&'static dyn Single> {
    SINGLES.iter().find(|own| own.0 == key).map(|own| own.1)
}

pub(super) fn differing<'a, T: PartialEq>(
    old: &'a BTreeMap<String, T>,
    new: &'a BTreeMap<String, T>,
) -> impl Iterator<Item = &'a String> {
    old.keys()
        .chain(new.keys())
        .filter(|&key| old.get(key) != new.get(key))
}

impl Save {
    /// Takes in a record, or its deletion. One that cannot be read changes nothing.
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

    /// `None` if there is no such record.
    pub fn write_record(&self, key: &str) -> Option<String> {
        match single(key) {
            Some(part) => Some(part.write(self)),
            None if Works::is_key(key) => self.works.0.get(key).map(Work::write),
            None => self.texts.get(key).map(|text| text.to_string()),
        }
    }

    /// The keys of the records that are not as they are in `old`.
    pub fn changes_from(&self, old: &Self) -> BTreeSet<String> {
        let singles = SINGLES.iter().filter(|own| own.1.differs(self, old));
        let mut keys = BTreeSet::from_iter(singles.map(|own| own.0.into()));
        if !Rc::ptr_eq(&self.works, &old.works) {
            keys.extend(differing(&old.works.0, &self.works.0).cloned());
        }
        keys.extend(differing(&old.texts, &self.texts).cloned());
        keys
    }
}
