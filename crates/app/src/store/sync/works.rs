//! The half of a sync that carries packs and drafts.

use super::SyncItem;
use crate::store::save::Save;
use chefdash_formats::save::{SyncState, Work, Works, fingerprint};
use std::collections::BTreeMap;
use std::rc::Rc;

/// About how many bytes a work's dates and field names add to a request.
const BYTES_AROUND_A_FILE: usize = 100;

impl Save {
    pub(super) fn unsent_works(&self, state: &SyncState) -> Vec<(SyncItem, (String, Work))> {
        let changed = self
            .works
            .0
            .iter()
            .filter(|(key, work)| state.works.get(*key) != Some(&work.changed));
        // A work that this device has lost is asked for again, by offering it as older than any.
        let lost = state
            .works
            .keys()
            .filter(|key| !self.works.0.contains_key(*key));
        let oldest = Work::default();
        let with_item = |(key, work): (&String, &Work)| {
            let item = SyncItem {
                fingerprint: fingerprint(&format!("{key} {}", work.changed)),
                bytes: work.json.as_ref().map_or(0, |json| json.len()) + BYTES_AROUND_A_FILE,
            };
            (item, (key.clone(), work.clone()))
        };
        changed
            .chain(lost.map(|key| (key, &oldest)))
            .map(with_item)
            .collect()
    }

    pub(super) fn take_works(
        &mut self,
        state: &mut SyncState,
        sent: &BTreeMap<String, Work>,
        received: &BTreeMap<String, Work>,
    ) {
        for (key, work) in sent {
            if self.works.0.contains_key(key) {
                state.works.insert(key.clone(), work.changed);
            } else {
                state.works.remove(key);
            }
        }
        for (key, theirs) in received.iter().filter(|(key, _)| Works::is_key(key)) {
            let synced = state.works.insert(key.clone(), theirs.changed);
            take_work(Rc::make_mut(&mut self.works), key, theirs, synced);
        }
    }
}

/// `synced` is the date of the last version that this device and the server agreed on.
fn take_work(works: &mut Works, key: &str, theirs: &Work, synced: Option<u64>) {
    let unsent = works.0.get(key).filter(|ours| Some(ours.changed) != synced);
    match unsent.cloned() {
        // This device's change was made on top of the server's version, so it stays.
        Some(_) if synced == Some(theirs.changed) => {}
        Some(ours) if ours.json == theirs.json => {
            _ = works.0.insert(key.into(), ours.max(theirs.clone()))
        }
        // Both ends have changed the work. This device's version stays, and the server's becomes a
        // copy.
        Some(ours) if ours.json.is_some() => {
            works.0.insert(key.into(), theirs.clone());
            works.put_as_latest(key, &ours);
            works.keep_copy(key, theirs);
        }
        // The work is unchanged here, or was deleted here without knowing of the other device's
        // change.
        _ => _ = works.0.insert(key.into(), theirs.clone()),
    }
}
