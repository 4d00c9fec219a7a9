//! A Food Truck run takes ten minutes, so another round puts it aside and does not end it.

use super::edit;
use super::{Moment, Save};
use chefdash_career::progress::RoundId;
use chefdash_formats::save::InHand;
use chefdash_formats::save::Run;
use std::rc::Rc;

fn is_run_under_way(held: &InHand) -> bool {
    held.round()
        .is_some_and(|round| round.run().is_some() && round.score().orders() > 0)
}

impl Save {
    pub fn parked(&self) -> Option<InHand> {
        self.parked.claim().map(|_| InHand::clone(&self.parked))
    }

    pub(crate) fn parked_id(&self) -> Option<RoundId> {
        Some(self.parked.claim()?.id)
    }

    /// The run that is under way, whether it is in hand or parked.
    pub(crate) fn run(&self) -> Option<Run> {
        let held = [&self.in_hand, &self.parked]
            .into_iter()
            .find(|held| is_run_under_way(held))?;
        let id = held.claim()?.id;
        let paid = self.device.open_rounds.iter().find(|open| open.id == id);
        Some(Run {
            round: InHand::clone(held),
            paid: paid.cloned(),
        })
    }

    /// Parks a run from another save, in place of any that is under way here.
    pub(crate) fn put_run(&mut self, run: Run) {
        if !is_run_under_way(&run.round) {
            return;
        }
        if self
            .in_hand
            .round()
            .is_some_and(|round| round.run().is_some())
        {
            self.in_hand = Rc::default();
        }
        edit(&mut self.device, |device| {
            device.open_rounds.retain(|open| Some(open.id) != run.id());
            device.open_rounds.extend(run.paid.clone());
        });
        self.parked = Rc::new(run.round);
    }

    /// Parks the round in hand, if it is a Food Truck run that has served something.
    pub fn park(&mut self) {
        if is_run_under_way(&self.in_hand) {
            self.parked = std::mem::take(&mut self.in_hand);
        }
    }

    /// Clears the round in hand before a new round begins. A run in hand is parked, unless the new
    /// round is a run too: there is one run at a time, so a new run ends any other.
    pub(crate) fn make_way(&mut self, for_a_run: bool, at: Moment) {
        if for_a_run {
            self.unpark(at);
        } else {
            self.park();
        }
        self.end_round_in_hand(at);
    }

    /// Ends the round in hand, and makes the parked run that round.
    pub fn unpark(&mut self, at: Moment) {
        if self.parked.claim().is_some() {
            self.end_round_in_hand(at);
            self.in_hand = std::mem::take(&mut self.parked);
        }
    }
}
