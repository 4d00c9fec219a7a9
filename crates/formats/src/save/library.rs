//! The packs that a player has imported or is making.

use crate::pack::PackFile;
use chefdash_rules::content::level::Pack;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredPack {
    /// The id under which the pack's stars and replays are stored.
    pub id: String,
    /// The pack's file. A draft's file need not be a valid pack.
    pub json: std::sync::Arc<String>,
}

/// The player's packs and drafts as screens list them. [`Works`](super::Works) is the form in which
/// they are stored and merged.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Library {
    pub packs: Vec<StoredPack>,
    pub drafts: Vec<StoredPack>,
}

impl Library {
    pub fn has_pack(&self, id: &str) -> bool {
        self.packs.iter().any(|pack| pack.id == id)
    }

    /// The packs that share a name with `pack` and differ from it, in the order they were added.
    pub fn other_versions(&self, pack: &Pack) -> Vec<Pack> {
        let id = pack.id();
        let others = self.packs.iter().filter(|stored| stored.id != id);
        others
            .filter_map(|stored| Pack::read(stored.json.as_bytes()).ok())
            .filter(|stored| stored.is_named_like(pack))
            .collect()
    }

    pub fn draft(&self, id: &str) -> Option<&StoredPack> {
        self.drafts.iter().find(|draft| draft.id == id)
    }
}
