//! Adding packs and drafts to a player's library, and taking them out.

use super::{Moment, Save};
use chefdash_career::progress::LevelRecord;
use chefdash_formats::PackFile;
use chefdash_formats::save::Works;
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::Mode;
use std::rc::Rc;
use std::sync::Arc;

pub const MAX_PACKS: usize = 100;
pub const MAX_DRAFTS: usize = 100;
/// Nothing is added to a library past this size, so that the save still fits in an export.
pub const MAX_LIBRARY_BYTES: usize = 8 << 20;

/// Why a pack or a draft was not added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotAdded {
    TooMany,
    StorageFull,
}

impl Save {
    pub(crate) fn put_work(&mut self, kind: &str, id: &str, json: Option<Arc<String>>, at: Moment) {
        Rc::make_mut(&mut self.works).put(kind, id, json, at.unix_ms);
    }

    fn check_room(&self, count: usize, limit: usize, new: &Pack) -> Result<(), NotAdded> {
        let files = self.works.0.values().filter_map(|work| work.json.as_ref());
        match files.map(|json| json.len()).sum::<usize>() + new.to_json().len() {
            _ if count >= limit => Err(NotAdded::TooMany),
            ..=MAX_LIBRARY_BYTES => Ok(()),
            _ => Err(NotAdded::StorageFull),
        }
    }

    /// Adds a pack unless it is there already, and returns its id.
    pub fn add_pack(&mut self, pack: &Pack, at: Moment) -> Result<String, NotAdded> {
        let (id, library) = (pack.id(), self.works.library());
        if !library.has_pack(&id) {
            self.check_room(library.packs.len(), MAX_PACKS, pack)?;
            self.put_work(Works::PACK, &id, Some(pack.to_json().into()), at);
        }
        Ok(id)
    }

    /// Puts a pack in the place of an older version. Levels that play as they did keep their stars
    /// and bests.
    pub fn replace_pack(&mut self, old: &Pack, new: &Pack, at: Moment) -> Result<String, NotAdded> {
        let (old_id, before, mut after) = (old.id(), self.progress(), self.clone());
        after.remove_pack(&old_id, at);
        let id = after.add_pack(new, at)?;
        after.change_progress(at, |progress| {
            for level in &new.levels {
                let mut was = old
                    .levels
                    .iter()
                    .filter(|old_level| old_level.plays_like(level));
                let record = was
                    .find_map(|old_level| before.record(&old_id, old_level.id))
                    .cloned();
                progress.records.extend(record.map(|record| LevelRecord {
                    pack: id.clone(),
                    level: level.id,
                    ..record
                }));
            }
        });
        *self = after;
        Ok(id)
    }

    /// Removes a pack with its stars and bests. Its replays stay, because each carries its own
    /// level.
    pub fn remove_pack(&mut self, id: &str, at: Moment) {
        self.put_work(Works::PACK, id, None, at);
        if Mode::of(id) == Mode::Custom {
            self.change_progress(at, |progress| {
                progress.records.retain(|record| record.pack != id)
            });
        }
    }

    /// Adds a draft, and returns its id. The id is random, so that no other device and no deleted
    /// draft has had it.
    pub fn new_draft(&mut self, draft: &Pack, at: Moment) -> Result<String, NotAdded> {
        self.check_room(self.works.library().drafts.len(), MAX_DRAFTS, draft)?;
        let mut number = at.random % (1 << 32);
        while self
            .works
            .0
            .contains_key(&format!("{}d{number}", Works::DRAFT))
        {
            number += 1;
        }
        let id = format!("d{number}");
        self.keep_draft(&id, Some(draft.to_json().into()), at);
        Ok(id)
    }

    /// Stores a draft, or deletes it if `json` is `None`. A draft that another tab has deleted
    /// comes back, whatever the limit, so that no work is lost.
    pub fn keep_draft(&mut self, id: &str, json: Option<Arc<String>>, at: Moment) {
        self.put_work(Works::DRAFT, id, json, at);
    }
}
