//! A Food Truck run takes ten minutes, so another round puts it aside and does not end it.

use super::edit;
use super::{Moment, Save};
use chefdash_career::progress::RoundId;
use chefdash_formats::save::StoredRound;
use chefdash_formats::save::StoredRun;
use std::rc::Rc;

fn is_run_under_way(held: &StoredRound) -> bool {
    held.round()
        .is_some_and(|round| round.run().is_some() && round.score().orders() > 0)
}

impl Save {
    pub fn parked(&self) -> Option<StoredRound> {
        self.parked
            .claim()
            .map(|_| StoredRound::clone(&self.parked))
    }

    pub(crate) fn parked_id(&self) -> Option<RoundId> {
        Some(self.parked.claim()?.id)
    }

    /// The run that is under way, whether it is current or parked.
    pub(crate) fn run(&self) -> Option<StoredRun> {
        let held = [&self.current_round, &self.parked]
            .into_iter()
            .find(|held| is_run_under_way(held))?;
        let id = held.claim()?.id;
        let paid = self.device.open_rounds.iter().find(|open| open.id == id);
        Some(StoredRun {
            round: StoredRound::clone(held),
            paid: paid.cloned(),
        })
    }

    /// Parks a run from another save, in place of any that is under way here.
    pub(crate) fn put_run(&mut self, run: StoredRun) {
        if !is_run_under_way(&run.round) {
            return;
        }
        if self
            .current_round
            .round()
            .is_some_and(|round| round.run().is_some())
        {
            self.current_round = Rc::default();
        }
        edit(&mut self.device, |device| {
            device.open_rounds.retain(|open| Some(open.id) != run.id());
            device.open_rounds.extend(run.paid.clone());
        });
        self.parked = Rc::new(run.round);
    }

    /// Parks the current round, if it is a Food Truck run that has served something.
    pub fn park(&mut self) {
        if is_run_under_way(&self.current_round) {
            self.parked = std::mem::take(&mut self.current_round);
        }
    }

    /// Clears the current round before a new round begins. A current run is parked, unless the new
    /// round is a run too: there is one run at a time, so a new run ends any other.
    pub(crate) fn make_way(&mut self, for_a_run: bool, at: Moment) {
        if for_a_run {
            self.unpark(at);
        } else {
            self.park();
        }
        self.end_current_round(at);
    }

    /// Ends the current round, and makes the parked run that round.
    pub fn unpark(&mut self, at: Moment) {
        if self.parked.claim().is_some() {
            self.end_current_round(at);
            self.current_round = std::mem::take(&mut self.parked);
        }
    }
}
