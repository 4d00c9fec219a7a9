//! The bodies of the server's API. Times are Unix milliseconds.

use crate::pack::EmbeddedPack;
use chefdash_career::progress::Class;
use chefdash_rules::round::Outcome;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The name of a board starts with one of these prefixes if its pack is from the gallery or the
/// showcase.
pub const GALLERY: &str = "gallery-";
pub const SHOWCASE: &str = "showcase-";
/// The first this many letters of a gallery pack's id also identify the pack.
pub const SHORT_ID: usize = 10;
/// The most levels that a pack in the gallery has.
pub const PACK_LEVELS: usize = 20;

/// The class's name in a query, such as `?class=plain`.
pub fn class_id(class: Class) -> &'static str {
    ["plain", "upgraded", "assisted"][class as usize]
}

/// The site's `online.json`.
#[derive(Serialize, Deserialize)]
pub struct ServerConfig {
    /// The address under which the site's server has `api/v1/`, or `None` if the site has no
    /// server.
    pub server: Option<String>,
    /// Where other devices reach the site, for a page that was opened on a loopback address.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invite: Option<String>,
    /// Whether the site has [`LAN_ROUTE`], and has not been opened to the local network yet.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub can_open_lan: bool,
}

/// The route beside `online.json` that opens the site to the local network. It takes a `POST` with
/// the operator's key as its bearer token, and answers with the new [`ServerConfig`].
pub const LAN_ROUTE: &str = "lan";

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
    /// The body of every answer with a status of 400 or more.
    pub struct Error {
        /// The name of the error, which never changes.
        #[cfg_attr(feature = "openapi", schema(value_type = String))]
        pub error: ErrorCode,
        pub message: String,
    }

    pub struct Naming {
        /// The name to use. Without one, the server makes up a name.
        pub name: Option<String>,
    }

    pub struct Code {
        /// Letter case, width, spaces and dashes do not matter.
        pub code: String,
    }

    pub struct ExpiringCode {
        pub code: String,
        pub expires: i64,
    }

    #[cfg_attr(feature = "openapi", schema(as = PermitRequest))]
    pub struct PermitRequest {
        /// The name of the board, such as `campaign/1`.
        pub board: String,
    }

    #[cfg_attr(feature = "openapi", schema(as = Ticket))]
    pub struct RoundPermit {
        pub id: String,
        pub seed: u32,
        /// The seed of the grid, on a board where every player gets the same orders.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub grid_seed: Option<u32>,
        /// A hash of the level and the rules.
        pub level: String,
        pub expires: i64,
    }

    /// Says that the round's clock has stopped for a choice, or is running again.
    pub struct Stretch {
        /// The round time at which the clock stopped.
        pub at_ms: u32,
        pub running: bool,
    }

    pub struct Verdict {
        #[cfg_attr(feature = "openapi", schema(value_type = Object))]
        pub outcome: Outcome,
        pub timed: bool,
        /// Whether the round was too fast for a person, and so waits for the operator.
        pub held: bool,
        /// The rank of the player's best round on the public board, if this round was timed and not
        /// held.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub rank: Option<i64>,
        /// The player's rank before this round.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub rank_before: Option<i64>,
    }

    pub struct Entry {
        pub rank: i64,
        /// The id with which the round can be watched, raced and reported.
        pub score: i64,
        pub player: String,
        pub name: String,
        pub orders: i64,
        /// The coins that the round earned. In the Food Truck, these are the takings.
        pub coins: i64,
        pub last_serve_ms: i64,
        pub timed: bool,
    }

    pub struct Board {
        #[cfg_attr(feature = "openapi", schema(value_type = String))]
        pub class: Class,
        pub players: i64,
        /// The top entries, best first.
        pub entries: Vec<Entry>,
        /// The entry of the player who asks, and its neighbours. It is empty if they have no entry.
        pub around: Vec<Entry>,
        /// For a Daily's public board, each number of orders paired with how many players served
        /// that many.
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
        /// The code for joining the club, which only its owner is shown.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub invitation: Option<ExpiringCode>,
        /// The members, in the order in which they joined.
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
        /// A row for each member, sorted by orders and then by takings, best first.
        pub rows: Vec<WeekRow>,
    }

    pub struct WeekRow {
        pub player: String,
        pub name: String,
        /// The orders of each Daily, from Monday.
        pub dailies: Vec<i64>,
        pub orders: i64,
        /// The takings of the member's best run in the week's Food Truck.
        pub takings: i64,
        /// For each of `dailies`, whether it arrived after its date was over everywhere on Earth.
        #[serde(default)]
        pub late_dailies: Vec<bool>,
        /// Whether the Food Truck run arrived after its week was over everywhere on Earth.
        #[serde(default)]
        pub late_takings: bool,
    }

    pub struct NewRoom {
        /// The server's join code. Only a closed server needs it, and only if no token is sent.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub join_code: Option<String>,
    }

    pub struct RoomCode {
        pub code: String,
    }

    pub struct Publication {
        /// A pack's file.
        #[cfg_attr(feature = "openapi", schema(value_type = Object))]
        pub pack: EmbeddedPack,
        /// For each level in order, the code of a replay with three stars.
        pub proofs: Vec<String>,
        /// The id of the gallery pack that this one was made from.
        pub remix_of: Option<String>,
    }

    pub struct Listing {
        /// The SHA-256 of the pack's file. Its first ten letters also identify the pack.
        pub id: String,
        /// The pack's name in each language.
        pub name: BTreeMap<String, String>,
        pub author: Member,
        pub levels: i64,
        /// The dish of the pack's first level.
        pub dish: String,
        /// 100 minus a simulated typical player's chance of three stars, averaged over the pack's
        /// levels.
        pub difficulty: i64,
        pub likes: i64,
        pub liked: bool,
        pub published: i64,
        /// The id of the pack that this one was made from, for as long as that pack is in the
        /// gallery.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub remix_of: Option<String>,
        /// The pack's file, which is included only when a single pack is asked for.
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
        /// A player's name, which is reported by the player's id.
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
