//! A save as the database's records: reading one in, and finding those that have to be written.

use super::Save;
use chefdash_formats::v1::save::part::Unreadable;
use chefdash_formats::v2::save::{Record, Work, Works};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// These are written twice, the second time under [`backup_key`].
pub(super) const BACKED_UP: [&str; 2] = ["career", "settings"];

pub(super) fn backup_key(key: &str) -> String {
    format!("{key}.backup")
}

/// A part of the save that is one record.
trait Single {
    fn read(&mut self, text: Option<&str>) -> Result<(), Unreadable>;
    fn write(&self) -> String;
}

impl<T: Record + Default> Single for Rc<T> {
    fn read(&mut self, text: Option<&str>) -> Result<(), Unreadable> {
        *self = Rc::new(text.map(T::read).transpose()?.unwrap_or_default());
        Ok(())
    }

    fn write(&self) -> String {
        T::write(self)
    }
}

fn differing<'a, T: PartialEq>(
    old: &'a BTreeMap<String, T>,
    new: &'a BTreeMap<String, T>,
) -> impl Iterator<Item = &'a String> {
    old.keys()
        .chain(new.keys())
        .filter(|&key| old.get(key) != new.get(key))
}

/// Takes each entry that `theirs` changed from `base`.
fn follow_entries<T: Clone + PartialEq>(
    own: &mut BTreeMap<String, T>,
    base: &BTreeMap<String, T>,
    theirs: &BTreeMap<String, T>,
) {
    for key in differing(base, theirs) {
        match theirs.get(key) {
            Some(entry) => own.insert(key.clone(), entry.clone()),
            None => own.remove(key),
        };
    }
}

fn follow<T: PartialEq + Eq>(own: &mut Rc<T>, base: &Rc<T>, theirs: &Rc<T>) {
    if theirs != base {
        *own = theirs.clone();
    }
}

impl Save {
    fn single(&mut self, key: &str) -> Option<&mut dyn Single> {
        Some(match key {
            "career" => &mut self.career,
            "device" => &mut self.device,
            "settings" => &mut self.settings,
            "history" => &mut self.history,
            "notes" => &mut self.notes,
            "round" => &mut self.in_hand,
            _ => return None,
        })
    }

    /// Takes in a record, or its deletion. One that cannot be read changes nothing.
    pub fn read_record(&mut self, key: &str, text: Option<&str>) -> Result<(), Unreadable> {
        if let Some(part) = self.single(key) {
            return part.read(text);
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
    pub fn write_record(&mut self, key: &str) -> Option<String> {
        match self.single(key) {
            Some(part) => Some(part.write()),
            None if Works::is_key(key) => self.works.0.get(key).map(Work::write),
            None => self.texts.get(key).map(|text| text.to_string()),
        }
    }

    /// The keys of the records that are not as they are in `old`.
    pub fn changes_from(&self, old: &Self) -> BTreeSet<String> {
        let singles = [
            ("career", self.career != old.career),
            ("device", self.device != old.device),
            ("settings", self.settings != old.settings),
            ("history", self.history != old.history),
            ("notes", self.notes != old.notes),
            ("round", self.in_hand != old.in_hand),
        ];
        let mut keys = BTreeSet::from_iter(
            singles
                .into_iter()
                .filter(|own| own.1)
                .map(|own| own.0.into()),
        );
        if !Rc::ptr_eq(&self.works, &old.works) {
            keys.extend(differing(&old.works.0, &self.works.0).cloned());
        }
        keys.extend(differing(&old.texts, &self.texts).cloned());
        keys
    }

    /// Another tab has turned `base` into `theirs`, while this one had changes that it could not
    /// write. Where both changed a thing, what can merge does, and for the rest theirs stands.
    pub(super) fn catch_up(&mut self, base: &Self, theirs: &Self) {
        let own = self.clone();
        follow(&mut self.career, &base.career, &theirs.career);
        follow(&mut self.device, &base.device, &theirs.device);
        follow(&mut self.settings, &base.settings, &theirs.settings);
        follow(&mut self.history, &base.history, &theirs.history);
        follow(&mut self.notes, &base.notes, &theirs.notes);
        follow(&mut self.in_hand, &base.in_hand, &theirs.in_hand);
        follow_entries(Rc::make_mut(&mut self.texts), &base.texts, &theirs.texts);
        let works = Rc::make_mut(&mut self.works);
        follow_entries(&mut works.0, &base.works.0, &theirs.works.0);
        let unsaved =
            differing(&base.works.0, &own.works.0).filter_map(|key| own.works.0.get_key_value(key));
        works.merge(&Works(
            unsaved
                .map(|(key, work)| (key.clone(), work.clone()))
                .collect(),
        ));
        let was_replaced =
            *base.career != Default::default() && !theirs.career.is_generation_of(&base.career);
        if was_replaced {
            return self.keep_earlier(own.as_it_stands());
        }
        if own.career != base.career {
            Rc::make_mut(&mut self.career).merge(&own.career);
        }
        if own.history != base.history {
            Rc::make_mut(&mut self.history).merge(&own.history);
        }
    }
}
