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
    /// A random number, drawn by whoever claims it.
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Held {
    claim: Claim,
    /// The [`Replay::code`] of the round so far.
    code: String,
    at_ms: Ms,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredRound {
    round: Option<Held>,
}

impl Record for StoredRound {}

impl StoredRound {
    /// A round that was kept as this code, at this round time.
    pub(super) fn from_code(claim: Claim, code: String, at_ms: Ms) -> Self {
        let round = Some(Held { claim, code, at_ms });
        Self { round }
    }

    /// The round as it was last kept.
    pub fn round(&self) -> Option<Round> {
        let held = self.round.as_ref()?;
        Some(Replay::from_code(&held.code).ok()?.play_until(held.at_ms))
    }

    /// The claim, and the round as it would end if the player left it now.
    pub fn left(&self) -> Option<(Claim, Round)> {
        let mut round = self.round()?;
        round.leave(round.now());
        Some((self.claim()?, round))
    }

    pub fn claim(&self) -> Option<Claim> {
        self.round.as_ref().map(|held| held.claim)
    }

    /// Whether this is a later copy than `other` of the same round, under the same claim.
    pub fn is_ahead_of(&self, other: &Self) -> bool {
        let how_far = |held: &Held| (held.at_ms, held.code.len());
        let both = self.round.as_ref().zip(other.round.as_ref());
        both.is_some_and(|(held, other)| {
            held.claim == other.claim && how_far(held) > how_far(other)
        })
    }

    pub fn hold(&mut self, claim: Claim, round: &Round) {
        self.round = Some(Held {
            claim,
            code: round.replay().code(),
            at_ms: round.now(),
        });
    }
}
