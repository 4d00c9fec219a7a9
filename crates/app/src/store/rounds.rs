//! Beginning, keeping, resuming and settling the round in hand.

use super::Save;
use chefdash_career::progress::{Progress, Receipt};
use chefdash_formats::v1::save::{Claim, History, InHand};
use chefdash_rules::modes::Stage;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::round::{Options, Round};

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
        let claim = Claim::first(chance);
        let begin = |progress: &mut Progress| progress.begin(claim.id, stage, options, today);
        let round = self.change(begin)?;
        self.change(|hand: &mut InHand| hand.hold(claim, &round));
        Some((claim, round))
    }

    pub fn holds(&self, claim: Claim) -> bool {
        self.load::<InHand>().claim() == Some(claim)
    }

    /// Keeps the round as it stands. False if it has been resumed or ended elsewhere.
    pub fn keep_round(&self, claim: Claim, round: &Round) -> bool {
        self.change(|hand: &mut InHand| {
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
        self.change(|hand: &mut InHand| {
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
        self.change(|hand: &mut InHand| *hand = InHand::default());
        if receipt.is_some() {
            self.change(|history: &mut History| history.keep(round, today.0));
        }
        receipt
    }

    /// Ends the round in hand where it stands.
    pub fn end_round_in_hand(&self, today: Day) -> Option<(Round, Receipt)> {
        let (claim, round) = self.load::<InHand>().left()?;
        self.expect_news();
        let receipt = self.settle_round(claim, &round, today)?;
        Some((round, receipt))
    }
}
