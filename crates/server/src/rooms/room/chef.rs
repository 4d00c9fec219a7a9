//! Whoever has a seat in a room: a person, a ghost or a simulated player.

use super::cooking::Cooking;
use chefdash_formats::room::Origin;
use chefdash_rules::round::assists::Assists;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub struct Chef {
    pub seat: u32,
    /// The hash of the key that gets this seat back. It is empty once the chef has left, and for a
    /// chef who is not a person.
    #[serde(rename = "key")]
    pub key_hash: String,
    /// The hash of the first hello's `knock`, which is a random text that the client sends again if
    /// it has to repeat that hello. It is kept until the client shows that it received its key.
    #[serde(rename = "knock")]
    pub knock_hash: Option<String>,
    /// The name that is shown if the chef typed none, or if the room does not allow typed names.
    pub given_name: String,
    pub typed_name: Option<String>,
    pub avatar: u8,
    pub origin: Origin,
    pub assists: Assists,
    /// Whether the chef wants to cook in the next match, and not only watch.
    #[serde(rename = "playing")]
    pub wants_to_play: bool,
    pub away_since: Option<i64>,
    /// The chef's latest round in this match.
    pub cooking: Option<Cooking>,
    /// Whether the chef cooks in the current round or, during a break, in the next one.
    #[serde(rename = "is_in")]
    pub is_in_match: bool,
    #[serde(skip)]
    pub last_cheer: i64,
}

impl Chef {
    /// Whether a person can still come back to this seat.
    pub fn has_key(&self) -> bool {
        !self.key_hash.is_empty()
    }

    pub fn has_been_away_for(&self, ms: i64, now: i64) -> bool {
        self.away_since.is_some_and(|since| now >= since + ms)
    }
}
