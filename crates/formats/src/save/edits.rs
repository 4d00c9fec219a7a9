//! Edits that a closing tab may not have got into the database.

use super::Record;
use crate::encoding::armour;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    Name,
    Avatar,
    Settings,
    Pad,
    Draft(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edit {
    /// A random number that names the tab which made the edit.
    pub tab: u32,
    pub place: Place,
    /// The checksums of the values that the edit was made over. If the place holds any other value,
    /// that is a later change, and the edit is dropped.
    pub replaces: Vec<u32>,
    /// The new value. For a draft, `None` deletes it.
    pub value: Option<Arc<String>>,
}

impl Edit {
    pub fn checksum(value: &Option<Arc<String>>) -> u32 {
        let sum = |text: &Arc<String>| u32::from_be_bytes(armour::checksum(text.as_bytes()));
        value.as_ref().map_or(0, sum)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edits {
    pub edits: Vec<Edit>,
}

impl Record for Edits {}
