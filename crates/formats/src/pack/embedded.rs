//! A pack's file as a field of a larger JSON body.

use super::{Fault, from_tree, write};
use crate::encoding::json::Json;
use chefdash_rules::content::level::Pack;
use serde::{Deserialize, Serialize};

/// This type keeps the order of the file's keys, which `serde_json::Value` would sort. A pack's id
/// depends on that order, and so does the language that a text falls back to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct EmbeddedPack(Json);

impl EmbeddedPack {
    pub fn of(pack: &Pack) -> Self {
        Self(write::pack(pack))
    }

    /// Returns a pack that can be played, or all that is wrong with the file.
    pub fn read(&self) -> Result<Pack, Vec<Fault>> {
        from_tree(&self.0)
    }
}
