//! A quick match, which is one race between strangers and has no host. If too few people come, a
//! ghost and simulated players fill it up.

use super::{FormatRules, NextRound, RoundPlan, StandIn};
use crate::limits::QUICK_COOKS;
use crate::players::names;
use crate::secrets;
use chefdash_formats::ReplayFile;
use chefdash_formats::room::Origin;
use chefdash_formats::wire::Ghost;
use chefdash_rules::modes::Stage;
use chefdash_rules::round::{Options, Replay};
use chefdash_rules::sim::{self, SimulatedPlayer};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct QuickMatch {
    /// A round from the level's public board, which is taken when the race starts.
    pub ghost: Option<Ghost>,
}

impl QuickMatch {
    /// Returns `None` if there is no ghost, or if its level has changed since it was played.
    fn take_ghost(&mut self, stage: &Stage) -> Option<StandIn> {
        let Ghost { name, replay } = self.ghost.take()?;
        let replay = Replay::from_code(&replay).ok()?;
        replay.is_on(stage).then(|| StandIn {
            origin: Origin::Ghost,
            name,
            round: replay.play(),
        })
    }
}

impl FormatRules for QuickMatch {
    fn has_host(&self) -> bool {
        false
    }

    fn fewest_people(&self) -> usize {
        0
    }

    fn plan_round(&mut self, next: NextRound) -> RoundPlan {
        let ghost = self.take_ghost(&next.stage);
        // Everyone gets the orders that the ghost had.
        let seed = ghost
            .as_ref()
            .map_or_else(secrets::random_u32, |ghost| ghost.round.options().seed);
        let skills = [SimulatedPlayer::Typical, SimulatedPlayer::Novice]
            .into_iter()
            .cycle();
        let simulated = skills.map(|player| StandIn {
            origin: Origin::Simulated,
            name: names::generated(next.language),
            round: sim::play(
                &next.stage,
                Options::seeded(seed),
                player,
                secrets::random_u32(),
            ),
        });
        let missing = QUICK_COOKS.saturating_sub(next.seats);
        let stand_ins = ghost.into_iter().chain(simulated).take(missing).collect();
        RoundPlan {
            stage: next.stage,
            seed,
            stand_ins,
        }
    }
}
