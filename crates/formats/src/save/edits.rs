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
    /// A random number for each tab.
    pub tab: u32,
    pub place: Place,
    /// The checksums of the values that it was made over. Any other is a later change, and stands.
    pub replaces: Vec<u32>,
    /// `None` deletes a draft.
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
