//! The packs that a player has imported or is making.

use crate::{PackFile, ReplayFile};
use chefdash_rules::content::level::Pack;
use serde::{Deserialize, Serialize};

pub const MAX_DRAFTS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredPack {
    /// The pack id that its stars and replays go by.
    pub id: String,
    /// The pack's file. A draft may have faults.
    pub json: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Library {
    pub packs: Vec<StoredPack>,
    pub drafts: Vec<StoredPack>,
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
