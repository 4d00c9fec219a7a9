//! Adding packs and drafts to a player's library, and taking them out.

use crate::level::{Mode, Pack};
use crate::progress::{Progress, Record};
use crate::save::{Library, Save, StoredPack, Trouble};

pub const MAX_PACKS: usize = 100;
pub const MAX_DRAFTS: usize = 100;

/// Why a pack was not added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unshelved {
    TooMany,
    NoRoom,
}

impl Pack {
    /// The id of a player's pack. It comes from the contents alone, so the same pack is the same
    /// everywhere, an edited one is another, and none can pass for one of the game's own.
    pub fn id(&self) -> String {
        let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let hash = self.to_json().bytes().fold(0xcbf2_9ce4_8422_2325, fnv);
        let mut id = String::from("pack-");
        for place in (0..16).rev() {
            id.extend(char::from_digit((hash >> (4 * place)) as u32 % 16, 16));
        }
        id
    }

    /// Whether the two have the same name in some language.
    pub fn is_named_like(&self, other: &Self) -> bool {
        let alike = |own: &str| {
            other
                .name
                .0
                .iter()
                .any(|(_, name)| name.trim() == own.trim())
        };
        self.name.0.iter().any(|(_, own)| alike(own))
    }
}

impl Library {
    pub fn has_pack(&self, id: &str) -> bool {
        self.packs.iter().any(|own| own.id == id)
    }

    /// The packs that share a name with `pack` and differ from it, in the order they were added.
    pub fn other_versions(&self, pack: &Pack) -> Vec<Pack> {
        let id = pack.id();
        let others = self.packs.iter().filter(|own| own.id != id);
        others
            .flat_map(|own| Pack::read(own.json.as_bytes()))
            .filter(|own| own.is_named_like(pack))
            .collect()
    }

    pub fn draft(&self, id: &str) -> Option<&StoredPack> {
        self.drafts.iter().find(|own| own.id == id)
    }

    /// Stores one draft and leaves the others alone. A draft that another tab has deleted comes
    /// back, whatever the limit, so that no work is lost.
    pub fn keep_draft(&mut self, id: &str, draft: &Pack) {
        let json = draft.to_json();
        match self.drafts.iter_mut().find(|own| own.id == id) {
            Some(own) => own.json = json,
            None => self.drafts.push(StoredPack {
                id: id.into(),
                json,
            }),
        }
    }

    /// The new draft's id, or `None` at the limit. `luck` keeps a deleted draft's id, which another
    /// tab may still have open, from being used again.
    pub fn new_draft(&mut self, draft: &Pack, luck: u32) -> Option<String> {
        let id = (u64::from(luck)..)
            .map(|number| format!("d{number}"))
            .find(|id| self.draft(id).is_none())
            .filter(|_| self.drafts.len() < MAX_DRAFTS)?;
        self.keep_draft(&id, draft);
        Some(id)
    }
}

impl Save {
    /// Whether changes last only as long as this page.
    pub fn is_fleeting(&self) -> bool {
        matches!(self.trouble(), Some(Trouble::Newer | Trouble::NotSaving))
    }

    /// Adds a pack, unless it is there, and gives its id.
    pub fn add_pack(&self, pack: &Pack) -> Result<String, Unshelved> {
        self.shelve(pack, None)
    }

    /// Puts a pack in the place of an older version. Levels that play as they did keep their stars
    /// and bests.
    pub fn replace_pack(&self, old: &Pack, new: &Pack) -> Result<String, Unshelved> {
        let old_id = old.id();
        let id = self.shelve(new, Some(&old_id))?;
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
    fn shelve(&self, pack: &Pack, in_place_of: Option<&str>) -> Result<String, Unshelved> {
        let (id, before) = (pack.id(), self.load::<Library>());
        if before.has_pack(&id) {
            return Ok(id);
        }
        let mut library = before.clone();
        library.packs.retain(|own| Some(&*own.id) != in_place_of);
        if library.packs.len() >= MAX_PACKS {
            return Err(Unshelved::TooMany);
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
            return Err(Unshelved::NoRoom);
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
