//! The three upgrades. The player buys them with coins, and a round uses up one of each that it
//! takes.

use crate::round::assists::Assists;
use crate::units::{Coins, Ms};

pub const OVEN_BONUS: Ms = Ms(3000);
/// This is shorter than a flash, so the clock still runs down and every round ends.
pub const OVEN_BONUS_PAST_TARGET: Ms = Ms(500);
pub const KNIFE_COMBO: u32 = 2;
pub const SAUCE_PAY: Coins = Coins(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upgrade {
    Oven,
    Knife,
    Sauce,
}

impl Upgrade {
    pub const ALL: [Self; 3] = [Self::Oven, Self::Knife, Self::Sauce];

    pub fn id(self) -> &'static str {
        ["oven", "knife", "sauce"][self as usize]
    }

    pub fn price(self) -> Coins {
        Coins([50, 30, 40][self as usize])
    }

    /// Whether the upgrade does anything with these assists. The oven adds time, so it is useless
    /// without a clock.
    pub fn is_useful(self, assists: &Assists) -> bool {
        self != Self::Oven || assists.clock_pct != Assists::NO_CLOCK
    }
}

/// A set of upgrades.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Upgrades([bool; 3]);

impl Upgrades {
    pub fn has(self, upgrade: Upgrade) -> bool {
        self.0[upgrade as usize]
    }

    #[must_use]
    pub fn with(mut self, upgrade: Upgrade, on: bool) -> Self {
        self.0[upgrade as usize] = on;
        self
    }

    /// The upgrades in this set that do something in a round with these assists.
    #[must_use]
    pub fn useful(self, assists: &Assists) -> Self {
        self.iter()
            .filter(|upgrade| upgrade.is_useful(assists))
            .collect()
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn iter(self) -> impl Iterator<Item = Upgrade> {
        Upgrade::ALL
            .into_iter()
            .filter(move |&upgrade| self.has(upgrade))
    }
}

impl FromIterator<Upgrade> for Upgrades {
    fn from_iter<I: IntoIterator<Item = Upgrade>>(upgrades: I) -> Self {
        upgrades
            .into_iter()
            .fold(Self::default(), |set, upgrade| set.with(upgrade, true))
    }
}
