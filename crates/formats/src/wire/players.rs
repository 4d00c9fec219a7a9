//! The bodies of the routes for players and their devices.

use serde::{Deserialize, Serialize};

bodies! {
    /// A device's way in. Neither secret is ever shown again.
    pub struct Joined {
        pub id: String,
        pub name: String,
        pub token: String,
        /// For a new player.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub recovery_code: Option<String>,
    }

    pub struct Me {
        pub id: String,
        pub name: String,
        pub banned: bool,
        pub devices: Vec<Device>,
    }

    pub struct Device {
        pub id: String,
        pub added: i64,
        /// It is the one that asks.
        pub current: bool,
    }
}
