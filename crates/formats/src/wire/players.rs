//! The bodies of the routes for players and their devices.

use super::Member;
use serde::{Deserialize, Serialize};

bodies! {
    pub struct NewPlayer {
        /// The name to use. Without one, the server makes up a name.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        /// The server's join code, or a club's code. Only a closed server needs one.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub join_code: Option<String>,
    }

    /// What the operator says about the server. The texts are plain, with no markup.
    #[derive(Default)]
    pub struct ServerInfo {
        /// Whether the server is closed, so that joining it or opening a room needs its join code.
        pub needs_join_code: bool,
        /// How to reach the operator.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub contact: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub notice: Option<String>,
    }

    /// The player that a device has signed in as, with its secrets. Neither secret is ever shown
    /// again.
    pub struct Joined {
        pub id: String,
        pub name: String,
        pub token: String,
        /// The recovery code, which only a new player is given.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub recovery_code: Option<String>,
    }

    /// Two codes for adding one device. Using either of them cancels both.
    pub struct Pairing {
        /// The short code, for typing.
        pub code: String,
        /// The long code, for a link. Wrong guesses never lock it out.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub link_code: Option<String>,
        pub expires: i64,
    }

    pub struct NewDevice {
        /// A pairing code or a recovery code. Letter case, width, spaces and dashes do not matter.
        pub code: String,
        /// Whether the device whose token comes with this request leaves its player. If it is that
        /// player's only device, their scores, clubs and packs go to the code's player, and they
        /// are deleted.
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
        /// Whether this is the device that made the request.
        pub current: bool,
    }
}
