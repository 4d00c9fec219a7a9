//! The bodies of the routes that keep saves in step.

pub use crate::save::Cursor;

use crate::save::Work;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// The changes that a device has and the server may lack.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SyncRequest {
    /// The revision of the last answer that the device took in, or 0 before its first sync.
    pub revision: i64,
    /// The save's `career` record. Whatever the server has already may be left out of its lists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    pub career: Option<Box<RawValue>>,
    /// The packs and drafts that have changed on the device, by their keys in the save.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub works: BTreeMap<String, Work>,
    /// Whether the player has reset or replaced the save, so that `career` has to replace the
    /// server's. The career must then be of another `generation`. Repeating the request does not
    /// replace it again.
    #[serde(default)]
    pub replaces: bool,
    /// A number that tells apart several copies of a save that use one token, so that the edits of
    /// one are not mistaken for those of another.
    #[serde(default)]
    pub copy: u32,
    /// The page to answer with. Without one, the answer has the whole career, and every pack and
    /// draft that has changed since `revision`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<PageWanted>,
}

/// The changes that the server has and the device may lack.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SyncAnswer {
    pub revision: i64,
    /// A `career` record. In a page, it holds only what has changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    pub career: Option<Box<RawValue>>,
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub works: BTreeMap<String, Work>,
    /// Whether the save has been reset or replaced since the device's last sync. If `career` is of
    /// another generation, it replaces the device's.
    pub replaced: bool,
    /// Whether the device's replacement was not carried out, because `career` holds progress that
    /// the device has not seen. The device keeps that progress for an undo, and asks again.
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
        /// The size that the page should not exceed. A page holds at least one change, however
        /// large it is.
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
