//! The bodies of the routes that keep saves in step.

pub use crate::save::Cursor;

use crate::save::Work;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// What a device has that the server may lack.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SyncRequest {
    /// That of the last answer that the device took in: 0 at first.
    pub revision: i64,
    /// The save's `career` record. Whatever the server has already may be left out of its lists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    pub career: Option<Box<RawValue>>,
    /// The packs and drafts that have changed on the device, by their keys in the save.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub works: BTreeMap<String, Work>,
    /// The player has reset or replaced the save, so `career` is to take the place of the server's.
    /// It has to be of another `generation`. Repeating the request replaces nothing again.
    #[serde(default)]
    pub replaces: bool,
    /// Tells apart several stores of a save that use one token, so that their edits are not taken for
    /// each other's. Each sends a number of its own.
    #[serde(default)]
    pub copy: u32,
    /// Without it, the answer has the whole career, and every pack and draft since `revision`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<PageWanted>,
}

/// What the server has that the device may lack.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SyncAnswer {
    pub revision: i64,
    /// A `career` record. In a page it has only what has changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    pub career: Option<Box<RawValue>>,
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub works: BTreeMap<String, Work>,
    /// The save has been reset or replaced since the device last heard. If `career` is of another
    /// generation, it takes the place of the device's.
    pub replaced: bool,
    /// The device's replacement was not carried out, because `career` holds progress that it has not
    /// seen. The device keeps that progress for an undo, and asks again.
    pub behind: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<Page>,
}

bodies! {
    /// The halves of a save, which sync without waiting for each other.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum SavePart {
        Career,
        Works,
    }

    pub struct PageWanted {
        pub part: SavePart,
        pub from: Cursor,
        /// About how large the page may be. It holds at least one change, however large that is.
        pub bytes: u32,
    }

    pub struct Page {
        pub next: Cursor,
        pub has_more: bool,
    }

    /// The revision at which each half of the save last changed.
    #[derive(Copy)]
    pub struct SaveRevisions {
        pub career: i64,
        pub works: i64,
    }
}
