//! The current round is the one that has begun and not ended. It is stored as it is played, so that
//! the player can go on with it after closing the tab.

use super::Record;
use crate::replay::ReplayFile;
use chefdash_career::progress::RoundId;
use chefdash_rules::round::{Replay, Round};
use chefdash_rules::units::Ms;
use serde::{Deserialize, Serialize};

/// The right to go on with a round. Resuming it elsewhere makes a new claim and voids this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    pub id: RoundId,
    /// A random number that is chosen by the tab that claims the round.
    pub holder: u32,
}

impl Claim {
    /// The claim of the tab that begins a round. `random` becomes both the round's id and its
    /// holder.
    pub fn first(random: u32) -> Self {
        Self {
            id: RoundId(random),
            holder: random,
        }
    }
}

/// A round as far as it had been played when it was stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Snapshot {
    claim: Claim,
    /// The [`Replay::code`] of the round so far.
    code: String,
    /// The round time that had been reached.
    at_ms: Ms,
}

/// The record that holds the current round. It is empty while no round is under way.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredRound {
    round: Option<Snapshot>,
}

impl Record for StoredRound {}

impl StoredRound {
    /// A round that was stored as this code, at this round time.
    pub(super) fn from_code(claim: Claim, code: String, at_ms: Ms) -> Self {
        let round = Some(Snapshot { claim, code, at_ms });
        Self { round }
    }

    /// The round as it was last stored.
    pub fn round(&self) -> Option<Round> {
        let snapshot = self.round.as_ref()?;
        Some(
            Replay::from_code(&snapshot.code)
                .ok()?
                .play_until(snapshot.at_ms),
        )
    }

    /// The claim, and the round as it would end if the player left it now.
    pub fn as_if_left_now(&self) -> Option<(Claim, Round)> {
        let mut round = self.round()?;
        round.leave(round.now());
        Some((self.claim()?, round))
    }

    pub fn claim(&self) -> Option<Claim> {
        self.round.as_ref().map(|snapshot| snapshot.claim)
    }

    /// Whether this is a later copy than `other` of the same round, under the same claim.
    pub fn is_ahead_of(&self, other: &Self) -> bool {
        let how_far = |snapshot: &Snapshot| (snapshot.at_ms, snapshot.code.len());
        let both = self.round.as_ref().zip(other.round.as_ref());
        both.is_some_and(|(snapshot, other)| {
            snapshot.claim == other.claim && how_far(snapshot) > how_far(other)
        })
    }

    /// Stores the round as it is now, in place of whatever was stored before.
    pub fn store(&mut self, claim: Claim, round: &Round) {
        self.round = Some(Snapshot {
            claim,
            code: round.replay().code(),
            at_ms: round.now(),
        });
    }
}
