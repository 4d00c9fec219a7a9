//! The bodies of the routes for players and their devices.

use super::Member;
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

    pub struct NewDevice {
        /// A pairing code or a recovery code. Letter case, spaces and dashes do not matter.
        pub code: String,
        /// The device whose token comes with this request leaves its player. If it is their only
        /// device, their scores, clubs and packs go to the code's player, and they are deleted.
        #[serde(default)]
        pub leaves: bool,
    }

    /// The players whose cookies a browser has sent.
    pub struct Remembered {
        pub players: Vec<Member>,
    }

    pub struct Comeback {
        /// The id of a remembered player.
        pub player: String,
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
