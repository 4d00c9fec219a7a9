//! While a tab cannot write to the database, it keeps a copy of its changes in `localStorage`. The
//! next start takes the copy in, so a reload loses nothing that was played meanwhile.

use crate::store::save::{Save, Trouble};
use crate::store::tabs::{Replica, Storage};
use chefdash_career::progress::Career;
use chefdash_formats::save::{Record, Unsaved, UnsavedRecord, UnsavedTab, Works};
use std::rc::Rc;

const KEY: &str = "chefdash.unsaved";
/// Together, these records say which serves have been paid for, so a copy includes them even if
/// they are unchanged.
const ROUND_RECORDS: [&str; 3] = ["device", "round", "parked-run"];

/// One tab's entry under [`KEY`].
#[derive(Default)]
pub(crate) struct UnsavedCopy {
    tab: u32,
    /// The entries of other tabs that this tab has taken in. They are removed once their changes
    /// are stored elsewhere.
    taken_in: Vec<UnsavedTab>,
    has_entry: bool,
    is_complete: bool,
}

fn read(storage: &dyn Storage) -> Vec<UnsavedTab> {
    let unsaved = storage.get(KEY).and_then(|text| Unsaved::read(&text).ok());
    unsaved.unwrap_or_default().tabs
}

/// Returns false if `localStorage` is blocked or has no room for the entries.
fn write(storage: &dyn Storage, tabs: Vec<UnsavedTab>) -> bool {
    if tabs.is_empty() {
        storage.remove(KEY);
        return true;
    }
    let text = Unsaved { tabs }.write();
    storage.set(KEY, &text);
    storage.get(KEY) == Some(text)
}

impl UnsavedCopy {
    /// `tab` is a random number.
    pub fn new(tab: u32) -> Self {
        Self {
            tab,
            ..Self::default()
        }
    }

    /// Whether every change that the database lacks is in the copy.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Adds what other tabs, and this one before a reload, could not write.
    pub fn take_in(&mut self, save: &mut Save, storage: &dyn Storage) {
        for entry in read(storage) {
            if entry.tab != self.tab && !self.taken_in.contains(&entry) {
                save.take_unsaved(&entry);
                self.taken_in.push(entry);
            }
        }
    }

    /// Writes the tab's entry after a command, or removes it once saving works again.
    pub fn update(&mut self, storage: &dyn Storage, replica: &Replica) {
        let is_failing = replica.failure.is_some();
        let has_work = is_failing || self.has_entry || !self.taken_in.is_empty();
        if !has_work || replica.trouble == Some(Trouble::SaveFromNewerVersion) {
            return;
        }
        let mut others = read(storage);
        others.retain(|entry| entry.tab != self.tab && !self.taken_in.contains(entry));
        self.has_entry = is_failing && replica.current != replica.stored;
        let mut entry = self.has_entry.then(|| self.entry(replica));
        let with_others =
            |entry: &Option<UnsavedTab>| others.iter().chain(entry).cloned().collect();
        self.is_complete = write(storage, with_others(&entry));
        if self.is_complete {
            self.taken_in.clear();
        } else if let Some(too_large) = &mut entry {
            // The entry does not fit, so only its career and the round's records are kept.
            too_large
                .records
                .retain(|record| ROUND_RECORDS.contains(&record.key.as_str()));
            write(storage, with_others(&entry));
        }
    }

    fn entry(&self, replica: &Replica) -> UnsavedTab {
        let (before, after) = (&replica.stored, &replica.current);
        let mut keys = after.changes_from(before);
        keys.remove("career");
        keys.extend(ROUND_RECORDS.map(String::from));
        // Packs and drafts merge by their own dates, so they need no earlier text to compare with.
        let record = |key: String| UnsavedRecord {
            before: before.write_record(&key).filter(|_| !Works::is_key(&key)),
            after: after.write_record(&key),
            key,
        };
        // The entry holds the whole career after a reset or a replacement, and otherwise its changes.
        let career = if after.device.replacements == before.device.replacements {
            after.career.changes_from(&before.career).write()
        } else {
            after.career.write()
        };
        UnsavedTab {
            tab: self.tab,
            temporary_writer: replica.temporary_writer.clone(),
            career,
            records: keys.into_iter().map(record).collect(),
        }
    }
}

impl Save {
    /// Rebuilds the save as the entry's tab had it, and then merges that with this save.
    fn take_unsaved(&mut self, entry: &UnsavedTab) {
        // `base` becomes the save as that tab last stored it, and `unsaved` as it last changed it.
        let (mut base, mut unsaved) = (self.clone(), self.clone());
        for UnsavedRecord { key, before, after } in &entry.records {
            let is_readable = unsaved.read_record(key, after.as_deref()).is_ok();
            if is_readable && !Works::is_key(key) {
                // A text that cannot be read leaves the base as the stored record, which does no harm.
                _ = base.read_record(key, before.as_deref());
            }
        }
        let entry_career = Career::read(&entry.career).unwrap_or_default();
        let replacements = base.device.replacements;
        let tab_replaced_career = unsaved.device.replacements != replacements;
        if tab_replaced_career || self.device.replacements != replacements {
            // One side has been reset or replaced, so the two careers must not be merged.
            unsaved.career = Rc::new(entry_career);
        } else {
            let career = Rc::make_mut(&mut unsaved.career);
            career.merge(&entry_career);
            career.generation = self.career.generation;
        }
        unsaved.catch_up(&base, self, entry.temporary_writer.as_deref());
        if tab_replaced_career && !unsaved.career.is_generation_of(&self.career) {
            // The replaced save is kept, so that the player can restore it.
            unsaved.add_to_earlier(&self.bundle());
        }
        *self = unsaved;
    }
}
