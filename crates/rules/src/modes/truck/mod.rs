//! The Food Truck is a run of eight shifts with rising quotas, and a shop between them. A whole run
//! is one round.
//!
//! A replay names a run by its setup and seed alone, so no number in this folder may change. A new
//! number belongs in a new [`Edition`].

mod edition;
mod forecast;
mod gadgets;
mod menu;
mod route;
mod run;
mod setup;
mod shift;
mod shop;
mod tally;
#[cfg(test)]
mod tests;
mod wages;

pub use edition::{EDITIONS, Edition, Money, RankRule, Roads};
pub use forecast::{Hands, ShiftForecast};
pub use gadgets::{Family, Gadget, GadgetEffect, Growth, MAX_LEVEL, Owned, Quirk, Rarity, Trigger};
pub use menu::{MAX_RECIPES, MAX_STARS, MENUS, MIN_RECIPES, Menu, MenuItem};
pub use route::{BossRule, Reward, Stop, has_boss};
pub use run::{EndedShift, Run};
pub use setup::{Setup, weekly_seed, weekly_stage, weekly_stage_in};
pub(super) use shift::TruckRule;
pub use shop::{Deal, Shop};
pub use tally::{Bonus, Fired, Tally};
use tally::{Plate, TapPlace};
pub use wages::{MOST_INTEREST, SAVED_FOR_A_DOLLAR, Wages, interest};

use super::ModeState;
use crate::round::{Input, Replay, Round};
use crate::units::Coins;
use std::sync::Arc;

pub const ID: &str = "truck";
pub const WEEKLY_ID: &str = "truck-week";
pub const SHIFTS: usize = 8;
pub const RANKS: u32 = 5;
/// A shift ends when this many customers have been served, or when its clock runs out.
pub const CUSTOMERS: u32 = 14;
pub const SHIFT_SECONDS: u32 = 58;

/// How many gadgets a truck holds, unless its rank takes a slot away.
pub const SLOTS: usize = 5;
/// A boss who has a rule cannot be knocked out with fewer serves than this.
pub const FEWEST_BOSS_SERVES: u32 = 6;
/// The best endless runs of a level are stored under the level's id plus this number.
pub const ENDLESS_BESTS: u32 = 1_000_000;

impl Replay {
    /// The replay up to the end of the eighth shift, which is what boards and challenges compare.
    #[must_use]
    pub fn without_endless(&self) -> Self {
        let mut replay = self.clone();
        let is_endless = |&(_, input): &(_, Input)| input == Input::Deal(Deal::Endless);
        if let Some(index) = replay.inputs.iter().position(is_endless) {
            replay.inputs.truncate(index);
            replay.left = None;
        }
        replay
    }
}

impl Round {
    /// The Food Truck run, or `None` in any other mode.
    pub fn run(&self) -> Option<&Run> {
        match &self.mode {
            ModeState::Truck(run) => Some(run),
            _ => None,
        }
    }

    /// The round's score in the modes that rank by coins. In the Food Truck it is the takings,
    /// which are not what goes into the wallet.
    pub fn points(&self) -> Coins {
        self.score().serves.iter().fold(
            self.run().map_or(Coins(0), |run| run.bounties),
            |sum, serve| sum + serve.points,
        )
    }

    /// Whether this is a Food Truck run that has gone on after its win.
    pub fn is_past_the_win(&self) -> bool {
        self.run().is_some_and(|run| run.is_endless)
    }

    /// The level id that this round is stored under, if it is a best.
    pub fn bests_id(&self) -> u32 {
        self.stage().bests_id()
            + if self.is_past_the_win() {
                ENDLESS_BESTS
            } else {
                0
            }
    }

    fn run_mut(&mut self) -> Option<&mut Run> {
        match &mut self.mode {
            ModeState::Truck(run) => Some(Arc::make_mut(run)),
            _ => None,
        }
    }
}
