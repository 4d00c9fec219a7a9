//! A knockout, in which short heats each drop the slowest cooks until one is left.

use super::{Cook, NextRound, RoundPlan, Rules};
use chefdash_rules::modes::together::party;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Knockout;

impl Rules for Knockout {
    fn plan_round(&mut self, next: NextRound) -> RoundPlan {
        RoundPlan::on(party::heat(&next.stage, next.number))
    }

    fn rank_finished_round(&mut self, cooks: &mut [Cook]) {
        self.rank_during_round(cooks);
        // Those who have left are ranked last, so that they knock nobody out.
        cooks.sort_by_key(|cook| cook.has_left);
    }

    fn survivors(&self, cooks: usize) -> usize {
        party::survivors(cooks)
    }

    fn has_another_round(&self, people_left: usize) -> bool {
        people_left > 1
    }
}
