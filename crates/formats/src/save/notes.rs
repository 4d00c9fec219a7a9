//! What a device remembers beside the save. It is not exported, and losing it loses no progress.

use super::{History, Kept, Record};
use crate::replay::ReplayFile;
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{Replay, Round};
use chefdash_rules::units::Ms;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    /// The [`Replay::code`] of each challenge that was sent, oldest first.
    pub sent: Vec<String>,
    /// The ids of the honours that have been announced. It is `None` until a round begins.
    pub told: Option<Vec<String>>,
    /// The gamepad button of each control, once the player has rebound one.
    pub pad: Option<[u8; 16]>,
    /// The second chef's assists, for a match on this device.
    #[serde(default, skip_serializing_if = "is_unaided")]
    pub partner_assists: Assists,
    /// The codes of the latest matches, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub matches: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub truck_challenge: Option<TruckChallenge>,
}

/// A race or a challenge on a Food Truck run, which has begun and not ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TruckChallenge {
    /// The rival's name. It is `None` in a race against the player's own run.
    pub rival_name: Option<String>,
    /// The [`Replay::code`] of the run to beat.
    pub rival_code: String,
    /// The code of the player's run so far.
    pub code: String,
    pub at_ms: Ms,
}

impl TruckChallenge {
    pub fn rival(&self) -> Option<Replay> {
        Replay::from_code(&self.rival_code).ok()
    }

    /// The player's run as it was last kept.
    pub fn round(&self) -> Option<Round> {
        Some(Replay::from_code(&self.code).ok()?.play_until(self.at_ms))
    }
}

fn is_unaided(assists: &Assists) -> bool {
    *assists == Assists::default()
}

impl Record for Notes {
    const FORMAT: u64 = 3;

    fn is_valid(&self) -> bool {
        self.pad.iter().flatten().all(|&button| button < 64) && self.partner_assists.in_range()
    }
}

impl Notes {
    /// The player's own round on the same orders as a challenge. It is the last that they sent, or
    /// else one from their history. Returns `None` if the challenge is itself the player's.
    pub fn own_round_against(&self, history: &History, theirs: &Replay) -> Option<Replay> {
        let sent = self
            .sent
            .iter()
            .rev()
            .flat_map(|code| Replay::from_code(code));
        let kept = (history.bests.iter().chain(&history.latest))
            .filter(|kept| kept.pack == *theirs.stage.pack && kept.level == theirs.stage.bests_id())
            .filter_map(Kept::replay);
        let same_orders: Vec<_> = sent
            .chain(kept)
            .filter(|replay| {
                replay.options.seed == theirs.options.seed && replay.is_on(&theirs.stage)
            })
            .collect();
        let is_own = same_orders
            .iter()
            .any(|replay| replay.code() == theirs.code());
        same_orders.into_iter().next().filter(|_| !is_own)
    }
}
