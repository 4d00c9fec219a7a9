//! Adding packs and drafts to a player's library, and taking them out.

use crate::store::{Save, Trouble};
use chefdash_career::progress::{Progress, Record};
use chefdash_formats::v1::save::{Library, StoredPack};
use chefdash_formats::{PackFile, ReplayFile};
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::Mode;

pub const MAX_PACKS: usize = 100;

/// Why a pack was not added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotAdded {
    TooMany,
    NoRoom,
}

impl Save {
    /// Whether changes last only as long as this page.
    pub fn is_fleeting(&self) -> bool {
        matches!(self.trouble(), Some(Trouble::Newer | Trouble::NotSaving))
    }

    /// Adds a pack, unless it is there, and gives its id.
    pub fn add_pack(&self, pack: &Pack) -> Result<String, NotAdded> {
        self.add(pack, None)
    }

    /// Puts a pack in the place of an older version. Levels that play as they did keep their stars
    /// and bests.
    pub fn replace_pack(&self, old: &Pack, new: &Pack) -> Result<String, NotAdded> {
        let old_id = old.id();
        let id = self.add(new, Some(&old_id))?;
        self.change(|progress: &mut Progress| {
            for level in &new.levels {
                let was = old.levels.iter().filter(|own| own.plays_like(level));
                let record = was
                    .filter_map(|own| progress.record(&old_id, own.id))
                    .next();
                let record = record.filter(|_| progress.record(&id, level.id).is_none());
                progress
                    .records
                    .extend(record.cloned().map(|record| Record {
                        pack: id.clone(),
                        level: level.id,
                        ..record
                    }));
            }
        });
        self.remove_pack(&old_id);
        Ok(id)
    }

    /// Where nothing is being saved anyway, the pack is held in memory like the rest.
    fn add(&self, pack: &Pack, in_place_of: Option<&str>) -> Result<String, NotAdded> {
        let (id, before) = (pack.id(), self.load::<Library>());
        if before.has_pack(&id) {
            return Ok(id);
        }
        let mut library = before.clone();
        library.packs.retain(|own| Some(&*own.id) != in_place_of);
        if library.packs.len() >= MAX_PACKS {
            return Err(NotAdded::TooMany);
        }
        let was_fleeting = self.is_fleeting();
        library.packs.push(StoredPack {
            id: id.clone(),
            json: pack.to_json(),
        });
        self.put(&library);
        if self.is_fleeting() && !was_fleeting {
            // Held in memory, it would keep every draft from being saved too.
            self.put(&before);
            return Err(NotAdded::NoRoom);
        }
        Ok(id)
    }

    /// Removes a pack with its stars and bests. Its replays stay: each carries its level.
    pub fn remove_pack(&self, id: &str) {
        let mut library = self.load::<Library>();
        library.packs.retain(|own| own.id != id);
        self.put(&library);
        if Mode::of(id) == Mode::Custom {
            let mut progress = self.load::<Progress>();
            progress.records.retain(|record| record.pack != id);
            self.put(&progress);
        }
    }
}
