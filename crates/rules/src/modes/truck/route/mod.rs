//! Where the truck can park for each shift, and what that does to the kitchen.

mod forks;
mod towns;

use super::{MenuItem, Roads, Setup};
use crate::chance::{Chance, Stream};
use crate::content::pantry::Dish;
use crate::twists::{Fight, Line, Twists};
use crate::units::{Coins, Ms};
use towns::TOWNS;

/// Where the truck parks for one shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    /// The number of the shift, counting from 0.
    pub shift: usize,
    /// An index in `TOWNS`. `None` is the truck's home, which has no twist and no special.
    town: Option<usize>,
    /// Whether customers wait in a Line here, in place of the town's own twist.
    brings_line: bool,
    pub boss: bool,
    pub boss_rule: Option<BossRule>,
    pub quota: Coins,
    pub reward: Option<Reward>,
}

/// What a boss does to the truck for the length of the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BossRule {
    FirstGadgetOff,
    /// Gadgets add only half of their coins. The next two do the same to the other two numbers.
    HalfCoins,
    HalfMult,
    HalfTimes,
    /// The recipes' stars do not count.
    NoStars,
    /// A serve pays half if the one before it had the same recipe.
    NoRepeats,
    /// The combo stops at 2.
    LowCombo,
}

impl BossRule {
    pub const ALL: [Self; 7] = [
        Self::FirstGadgetOff,
        Self::HalfCoins,
        Self::HalfMult,
        Self::HalfTimes,
        Self::NoStars,
        Self::NoRepeats,
        Self::LowCombo,
    ];

    pub fn id(self) -> &'static str {
        [
            "first-gadget-off",
            "half-coins",
            "half-mult",
            "half-times",
            "no-stars",
            "no-repeats",
            "low-combo",
        ][self as usize]
    }
}

/// What a stop gives for meeting its quota, besides the wages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    Dollars(u32),
    /// Every recipe on the menu gains a star.
    Stars,
    /// The first gadget on offer in the next shop is a rare one, at half price.
    RareOffer,
}

/// The fourth and the eighth shift have a boss, and so does every fourth endless shift.
pub fn has_boss(shift: usize) -> bool {
    shift % 4 == 3
}

impl Stop {
    /// The stops that a run can choose from for a shift. Every run starts at home.
    pub fn choices(setup: Setup, seed: u32, shift: usize) -> Vec<Self> {
        let home = Self {
            shift,
            town: None,
            brings_line: false,
            boss: has_boss(shift),
            boss_rule: None,
            quota: setup.quota(shift),
            reward: None,
        };
        match setup.rules().roads {
            _ if shift == 0 => vec![home],
            Roads::Forked => forks::draw(home, seed).into(),
            Roads::Fixed => {
                // The route visits each town once, and ends back in the first.
                let mut towns: [usize; TOWNS.len()] = std::array::from_fn(|index| index);
                Chance::new(seed, Stream::Route).shuffle(&mut towns);
                let town = Some(towns[(shift - 1) % towns.len()]);
                vec![Self { town, ..home }]
            }
        }
    }

    pub fn dish(self) -> Dish {
        self.town.map_or(Dish::Burger, |town| TOWNS[town].dish)
    }

    /// The recipe that some customers order here besides the menu. It has more stars in later
    /// shifts.
    pub fn special(self) -> Option<MenuItem> {
        let plain = MenuItem::new(&TOWNS[self.town?].special);
        Some(MenuItem {
            stars: (1 + self.shift as u32 / 2).min(super::MAX_STARS),
            ..plain
        })
    }

    pub fn twists(self) -> Twists {
        let mut twists = Twists::default();
        let Some(town) = self.town.map(|town| &TOWNS[town]) else {
            return twists;
        };
        if self.brings_line {
            twists.line = Some(Line {
                // A boss's bar leaves room on a small phone for only two tickets.
                spots: if self.boss { 2 } else { 3 },
                patience: Ms(26_000),
            });
        }
        if self.boss {
            twists.fight = Some(Fight {
                attack: town.attack,
                rest: Ms(6000),
                mistake: Ms(3000),
            });
        } else if !self.brings_line {
            (town.twist)(&mut twists);
        }
        twists
    }

    /// The most that one serve can take here. A boss who has a rule pays at most a sixth of the
    /// quota, so that each of the fight's three phases takes at least two serves.
    pub fn most_for_a_serve(self) -> Option<Coins> {
        self.boss_rule
            .map(|_| Coins(self.quota.0 / super::FEWEST_BOSS_SERVES))
    }
}
