//! Simulated players, who play real rounds so that balance can be measured.
//!
//! Everything here is seeded. `docs/developers/balance.md` states the model and its assumptions.
//!
//! ```
//! use chefdash_rules::{modes::campaign, sim::{self, SimulatedPlayer}};
//!
//! let [one, _, three] = sim::star_chances(&campaign::stage(20), SimulatedPlayer::Novice, false, 100);
//! assert!(one > 90 && three < 10);
//! ```

mod cook;
mod pair;
mod par;
mod player;
mod random;
mod truck;

pub use cook::SimulatedCook;
pub(crate) use cook::{Aim, PlannedTap, Strain};
pub use pair::finish_match;
pub use par::Grade;
pub use player::{Picker, SimulatedPlayer, usual_mistake_rate};
pub use truck::TruckFigures;

use crate::chance::Chance;
use crate::modes::Stage;
use crate::modes::together::party;
use crate::round::upgrades::{Upgrade, Upgrades};
use crate::round::{Options, Round};

/// The seed for measurements that do not give one.
pub const SEED: u32 = 0;

/// Plays one whole round. `seed` decides the player's timing, mistakes and perks, and `options`
/// seeds the kitchen.
pub fn play(stage: &Stage, options: Options, player: SimulatedPlayer, seed: u32) -> Round {
    let mut round = Round::new(stage.clone(), options);
    SimulatedCook::new(player, seed).finish(&mut round);
    round
}

/// The chance of at least one, two and three stars, in whole percent.
pub fn star_chances(stage: &Stage, player: SimulatedPlayer, oven: bool, rounds: u32) -> [u32; 3] {
    Trial::new(stage, player, rounds)
        .with_oven(oven)
        .star_chances()
}

/// Many rounds of one player in one kitchen.
#[derive(Clone, Copy, Debug)]
pub struct Trial<'a> {
    pub stage: &'a Stage,
    pub player: SimulatedPlayer,
    pub oven: bool,
    pub rounds: u32,
    pub seed: u32,
    pub picker: Picker,
}

impl<'a> Trial<'a> {
    pub fn new(stage: &'a Stage, player: SimulatedPlayer, rounds: u32) -> Self {
        Self {
            stage,
            player,
            oven: false,
            rounds,
            seed: SEED,
            picker: Picker::Planner,
        }
    }

    /// Sets whether the player takes the oven upgrade into each round.
    #[must_use]
    pub fn with_oven(self, oven: bool) -> Self {
        Self { oven, ..self }
    }

    /// The trial's rounds at their start, each with the simulated player who will play it.
    pub fn starts(self) -> impl Iterator<Item = (Round, SimulatedCook)> {
        let mut seeds = Chance::from_state(self.seed.into());
        (0..self.rounds).map(move |_| {
            let options = Options {
                upgrades: Upgrades::default().with(Upgrade::Oven, self.oven),
                ..Options::seeded(seeds.draw() as u32)
            };
            let cook = SimulatedCook::new(self.player, options.seed).picking(self.picker);
            // A level with no clock gets a time limit, so that every trial ends.
            (
                Round::new(party::with_time_limit(self.stage.clone()), options),
                cook,
            )
        })
    }

    /// The trial's rounds, each played to its end.
    pub fn played(self) -> impl Iterator<Item = Round> {
        self.starts().map(|(mut round, mut cook)| {
            cook.finish(&mut round);
            round
        })
    }

    /// The chance of at least one, two and three stars, in whole percent.
    pub fn star_chances(self) -> [u32; 3] {
        let level = &self.stage.level;
        let mut reached = [0_u64; 3];
        for (mut round, mut cook) in self.starts() {
            // Stop at the target, because later serves do not change the stars.
            while !round.is_over() && round.score().orders() < level.target {
                cook.step(&mut round);
            }
            let stars = level.stars(round.score().orders());
            for count in &mut reached[..stars.into()] {
                *count += 1;
            }
        }
        let rounds = u64::from(self.rounds.max(1));
        reached.map(|count| ((count * 100 + rounds / 2) / rounds) as u32)
    }

    /// The median of a figure, such as the orders served. It is 0 if there are no rounds.
    pub fn median(self, figure: impl Fn(&Round) -> u32) -> u32 {
        let mut figures: Vec<u32> = self.played().map(|round| figure(&round)).collect();
        figures.sort_unstable();
        figures.get(figures.len() / 2).copied().unwrap_or_default()
    }

    /// The coins of all rounds, divided by their total time.
    pub fn coins_per_minute(self) -> u32 {
        let (mut coins, mut ms) = (0, 0);
        for round in self.played() {
            coins += u64::from(round.score().coins().0);
            ms += u64::from(round.now().0);
        }
        (coins * 60_000 / ms.max(1)) as u32
    }
}
