//! The bodies of the route that keeps saves in step.

use crate::v2::save::Work;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

bodies! {
    /// What a device or the server has that the other may lack.
    pub struct Sync {
        /// From a device, that of the last answer that it took in: 0 at first.
        pub revision: i64,
        /// The save's `career` record.
        #[cfg_attr(feature = "openapi", schema(value_type = Object))]
        pub career: Value,
        /// The packs and drafts that have changed since that revision, by their keys in the save.
        #[serde(default)]
        #[cfg_attr(feature = "openapi", schema(value_type = Object))]
        pub works: BTreeMap<String, Work>,
        /// From the server: another device has reset or replaced the save, so `career` takes the
        /// place of this device's.
        #[serde(default)]
        pub replaced: bool,
    }
}
