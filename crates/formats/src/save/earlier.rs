//! A save that an import or a reset took away, kept so that the player can restore it.

use super::record::read_record;
use super::{Bundle, Record, Unreadable, Works, format_of};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EarlierSave {
    pub save: Bundle,
    /// The packs and drafts that the import added, changed or took away, each with the time of change
    /// that the import gave it, or 0 if it was taken away. Format 2 did not note them.
    touched: Option<BTreeMap<String, u64>>,
}

impl EarlierSave {
    /// `works_after` are the packs and drafts of the save that takes its place.
    pub fn new(save: Bundle, works_after: &Works) -> Self {
        let mut touched = BTreeMap::new();
        for key in save.works.0.keys().chain(works_after.0.keys()) {
            if save.works.file(key) != works_after.file(key) {
                touched.insert(key.clone(), works_after.changed(key));
            }
        }
        Self {
            save,
            touched: Some(touched),
        }
    }

    /// Makes an earlier save with no list of what the import changed. Restoring such a save brings
    /// back all of its packs and drafts as they were.
    pub fn whole(save: Bundle) -> Self {
        Self {
            save,
            touched: None,
        }
    }

    /// Whether restoring it could change a pack or a draft.
    pub fn holds_works(&self) -> bool {
        self.touched.as_ref().is_none_or(|keys| !keys.is_empty())
    }

    /// The save that restoring this one gives. It undoes what the import did to packs and drafts,
    /// and keeps all that has been done to them since.
    pub fn restored(self, works_now: &Works) -> Bundle {
        let Some(touched) = self.touched else {
            return self.save;
        };
        let mut works = works_now.clone();
        // Remove what the import left, unless the player has changed it since.
        for (key, changed_by_import_at) in &touched {
            if works.changed(key) == *changed_by_import_at {
                works.0.remove(key);
            }
        }
        // Put back the old versions. Where a newer draft is in the way, keep the old one as a copy.
        for (key, old) in &self.save.works.0 {
            let was_displaced = touched.contains_key(key) && old.json.is_some();
            if !works.0.contains_key(key) || (was_displaced && works.file(key).is_none()) {
                works.0.insert(key.clone(), old.clone());
            } else if was_displaced {
                works.keep_copy(key, old);
            }
        }
        Bundle { works, ..self.save }
    }
}

impl Record for EarlierSave {
    const FORMAT: u64 = 3;

    fn is_valid(&self) -> bool {
        self.save.is_valid()
    }

    fn read(text: &str) -> Result<Self, Unreadable> {
        if format_of(text) == Some(2) {
            return Bundle::read(text).map(Self::whole);
        }
        read_record(text)
    }
}
