//! The packs that a player has imported or is making.

use serde::{Deserialize, Serialize};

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
