//! The bodies of the server's API. Times are Unix milliseconds.

use crate::pack::EmbeddedPack;
use chefdash_career::progress::Class;
use chefdash_rules::round::Outcome;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Before a pack's id or name, in the names of its boards.
pub const GALLERY: &str = "gallery-";
pub const SHOWCASE: &str = "showcase-";
/// This many letters of its id name a pack of the gallery too.
pub const SHORT_ID: usize = 10;
/// The most that a pack of the gallery has.
pub const PACK_LEVELS: usize = 20;

/// As `?class=` has it.
pub fn class_id(class: Class) -> &'static str {
    ["plain", "upgraded", "assisted"][class as usize]
}

/// The site's `online.json`.
#[derive(Serialize, Deserialize)]
pub struct Signpost {
    /// The address under which its server has `api/v1/`, if it has one.
    pub server: Option<String>,
    /// Where other devices reach the site, for a page that was opened on a loopback address.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invite: Option<String>,
}

macro_rules! bodies {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
        $item
    )*};
}

#[macro_use]
mod endpoint;

pub mod endpoints;
mod error_code;
mod players;
mod saves;

pub use error_code::ErrorCode;
pub use players::*;
pub use saves::*;

bodies! {
    /// Every answer with a status of 400 or more.
    pub struct Error {
        /// A name that does not change.
        pub error: String,
        pub message: String,
    }

    pub struct Naming {
        /// With none, a name is made up.
        pub name: Option<String>,
    }

    pub struct Code {
        /// Letter case, spaces and dashes do not matter.
        pub code: String,
    }

    pub struct ExpiringCode {
        pub code: String,
        pub expires: i64,
    }

    pub struct TicketWanted {
        /// Such as `campaign/1`.
        pub board: String,
    }

    pub struct Ticket {
        pub id: String,
        pub seed: u32,
        /// Where the orders are shared.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub grid_seed: Option<u32>,
        /// A hash of the level and the rules.
        pub level: String,
        pub expires: i64,
    }

    /// The round's clock has stopped for a choice, or goes on.
    pub struct Stretch {
        /// In round time.
        pub at_ms: u32,
        pub running: bool,
    }

    pub struct Verdict {
        #[cfg_attr(feature = "openapi", schema(value_type = Object))]
        pub outcome: Outcome,
        pub timed: bool,
        /// It waits for the operator, as no hand keeps its pace.
        pub held: bool,
        /// Of the player's best on the public board, if this round was timed and not held.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub rank: Option<i64>,
        /// The same, before this round.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub rank_before: Option<i64>,
    }

    pub struct Entry {
        pub rank: i64,
        /// For watching, racing and reporting it.
        pub score: i64,
        pub player: String,
        pub name: String,
        pub orders: i64,
        /// In the Food Truck, the takings.
        pub coins: i64,
        pub last_serve_ms: i64,
        pub timed: bool,
    }

    pub struct Board {
        #[cfg_attr(feature = "openapi", schema(value_type = String))]
        pub class: Class,
        pub players: i64,
        /// Best first.
        pub entries: Vec<Entry>,
        /// The asker's row and its neighbours, if they have one.
        pub around: Vec<Entry>,
        /// On a Daily's public board: pairs of orders, and how many players served that many.
        pub spread: Vec<[i64; 2]>,
    }

    /// The Dailies whose dates exist somewhere on Earth now, by their numbers.
    pub struct OpenDays {
        pub first: u32,
        pub last: u32,
    }

    pub struct Ghost {
        pub name: String,
        /// A replay's code.
        pub replay: String,
    }

    pub struct Club {
        pub id: String,
        pub name: String,
        pub owner: String,
        /// Only its owner is told.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub invitation: Option<ExpiringCode>,
        /// In the order in which they joined.
        pub members: Vec<Member>,
    }

    pub struct Member {
        pub id: String,
        pub name: String,
    }

    pub struct Clubs {
        pub clubs: Vec<Club>,
    }

    pub struct Week {
        pub week: u32,
        /// Best first: by orders, then by takings.
        pub rows: Vec<WeekRow>,
    }

    pub struct WeekRow {
        pub player: String,
        pub name: String,
        /// The orders of each Daily, from Monday.
        pub dailies: Vec<i64>,
        pub orders: i64,
        /// Of the week's Food Truck.
        pub takings: i64,
        /// For each of `dailies`, whether it arrived after its date was over everywhere on Earth.
        #[serde(default)]
        pub late_dailies: Vec<bool>,
        /// Whether the Food Truck run arrived after its week was over everywhere on Earth.
        #[serde(default)]
        pub late_takings: bool,
    }

    pub struct RoomCode {
        pub code: String,
    }

    pub struct Publication {
        /// A pack's file.
        #[cfg_attr(feature = "openapi", schema(value_type = Object))]
        pub pack: EmbeddedPack,
        /// For each level in turn, the code of a replay with three stars.
        pub proofs: Vec<String>,
        /// The gallery's pack that it was made from.
        pub remix_of: Option<String>,
    }

    pub struct Listing {
        /// The SHA-256 of its file. Its first ten letters name it too.
        pub id: String,
        /// By language.
        pub name: BTreeMap<String, String>,
        pub author: Member,
        pub levels: i64,
        /// Of its first level.
        pub dish: String,
        /// 100, less a simulated typical player's chance of three stars, over all its levels.
        pub difficulty: i64,
        pub likes: i64,
        pub liked: bool,
        pub published: i64,
        /// While that pack is in the gallery.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub remix_of: Option<String>,
        /// Its file, when one pack is asked for.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
        pub pack: Option<EmbeddedPack>,
    }

    /// The order in which the gallery lists its packs.
    #[derive(Copy, Default)]
    #[serde(rename_all = "lowercase")]
    pub enum PackOrder {
        #[default]
        New,
        Liked,
        Easy,
        Hard,
    }

    pub struct Shelf {
        pub packs: Vec<Listing>,
        pub has_more: bool,
    }

    #[derive(Copy)]
    #[serde(rename_all = "lowercase")]
    pub enum Subject {
        Score,
        /// A player's, by their id.
        Name,
        Pack,
    }

    pub struct Report {
        pub kind: Subject,
        pub id: String,
        #[serde(default)]
        pub reason: String,
    }
}

impl PackOrder {
    pub const ALL: [Self; 4] = [Self::New, Self::Liked, Self::Easy, Self::Hard];

    /// The order's name in a query, such as `?sort=new`.
    pub fn id(self) -> &'static str {
        ["new", "liked", "easy", "hard"][self as usize]
    }
}

impl Subject {
    pub const ALL: [Self; 3] = [Self::Score, Self::Name, Self::Pack];

    pub fn id(self) -> &'static str {
        ["score", "name", "pack"][self as usize]
    }
}
