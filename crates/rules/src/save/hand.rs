//! The round in hand: kept as it is played, so that a closed tab can go on with it.

use super::{History, Save};
use crate::daily::Day;
use crate::level::Stage;
use crate::progress::{Progress, Receipt, RoundId};
use crate::replay::Replay;
use crate::round::{Options, Round};
use crate::units::Ms;
use serde::{Deserialize, Serialize};

/// The right to go on with a round. Resuming it elsewhere makes a new claim and voids this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    pub id: RoundId,
    /// A random number, drawn by whoever claims it.
    pub holder: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Held {
    claim: Claim,
    /// [`Replay::code`].
    code: String,
    at_ms: Ms,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hand {
    round: Option<Held>,
}

impl Hand {
    /// The round as it was last kept.
    pub fn round(&self) -> Option<Round> {
        let held = self.round.as_ref()?;
        Some(Replay::from_code(&held.code).ok()?.play_until(held.at_ms))
    }

    /// The round, if it is the Daily try that counts.
    pub fn first_try(&self, progress: &Progress) -> Option<Round> {
        progress
            .is_first_try(self.claim()?.id)
            .then(|| self.round())?
    }

    /// The round, ended where it stands.
    pub(super) fn left(&self) -> Option<(Claim, Round)> {
        let mut round = self.round()?;
        round.leave(round.now());
        Some((self.claim()?, round))
    }

    fn claim(&self) -> Option<Claim> {
        self.round.as_ref().map(|held| held.claim)
    }

    fn hold(&mut self, claim: Claim, round: &Round) {
        self.round = Some(Held {
            claim,
            code: round.replay().code(),
            at_ms: round.now(),
        });
    }
}

impl Save {
    /// Starts a round as [`Progress::begin`] does, and ends the one in hand. `chance` is a random
    /// number.
    pub fn begin_round(
        &self,
        chance: u32,
        stage: Stage,
        options: Options,
        today: Day,
    ) -> Option<(Claim, Round)> {
        self.expect_news();
        self.end_round_in_hand(today);
        let claim = Claim {
            id: RoundId(chance),
            holder: chance,
        };
        let begin = |progress: &mut Progress| progress.begin(claim.id, stage, options, today);
        let round = self.change(begin)?;
        self.change(|hand: &mut Hand| hand.hold(claim, &round));
        Some((claim, round))
    }

    pub fn holds(&self, claim: Claim) -> bool {
        self.load::<Hand>().claim() == Some(claim)
    }

    /// Keeps the round as it stands. False if it has been resumed or ended elsewhere.
    pub fn keep_round(&self, claim: Claim, round: &Round) -> bool {
        self.change(|hand: &mut Hand| {
            let held = hand.claim() == Some(claim);
            if held {
                hand.hold(claim, round);
            }
            held
        })
    }

    /// Keeps the round, then pays for its serves.
    pub fn bank_round(&self, claim: Claim, round: &Round) -> bool {
        let held = self.keep_round(claim, round);
        if held {
            self.change(|progress: &mut Progress| progress.bank(claim.id, round));
        }
        held
    }

    /// Takes over the round in hand. `chance` is a random number.
    pub fn resume_round(&self, chance: u32) -> Option<(Claim, Round)> {
        self.expect_news();
        self.change(|hand: &mut Hand| {
            let round = hand.round()?;
            let claim = Claim {
                id: hand.claim()?.id,
                holder: chance,
            };
            hand.hold(claim, &round);
            Some((claim, round))
        })
    }

    /// Settles a round that has ended and keeps its replay. `None` if it went on elsewhere.
    pub fn settle_round(&self, claim: Claim, round: &Round, today: Day) -> Option<Receipt> {
        if !self.holds(claim) {
            return None;
        }
        let receipt = self.change(|progress: &mut Progress| progress.settle(claim.id, round));
        self.change(|hand: &mut Hand| hand.round = None);
        if receipt.is_some() {
            self.change(|history: &mut History| history.keep(round, today.0));
        }
        receipt
    }

    /// Ends the round in hand where it stands.
    pub fn end_round_in_hand(&self, today: Day) -> Option<(Round, Receipt)> {
        let (claim, round) = self.load::<Hand>().left()?;
        self.expect_news();
        let receipt = self.settle_round(claim, &round, today)?;
        Some((round, receipt))
    }
}
