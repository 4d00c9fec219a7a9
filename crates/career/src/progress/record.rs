//! What the save keeps for each level: its stars, its crown and its best rounds.

use crate::crowns::Crown;
use chefdash_rules::modes::Mode;
use chefdash_rules::round::{Options, Round};
use chefdash_rules::units::{Coins, Ms};
use serde::{Deserialize, Serialize};

/// A round is only ranked against rounds of the same class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Plain,
    Upgraded,
    Assisted,
}

impl Class {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Upgraded, Self::Assisted];

    pub fn of(options: &Options) -> Self {
        if options.assists.any() {
            Self::Assisted
        } else if options.upgrades.is_empty() {
            Self::Plain
        } else {
            Self::Upgraded
        }
    }
}

/// The figures that a round is ranked by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub class: Class,
    pub orders: u32,
    pub last_serve_ms: Ms,
    pub coins: Coins,
}

impl Mark {
    pub fn of(round: &Round) -> Self {
        let score = round.score();
        Self {
            class: Class::of(round.options()),
            orders: score.orders(),
            last_serve_ms: score.serves.last().map_or(Ms(0), |serve| serve.at),
            coins: round.points(),
        }
    }

    /// A number to sort rounds by, where higher is better. More orders win, and then the earlier
    /// last serve. In Rush and the Food Truck, coins come before both. The number is never
    /// negative, and both the page and the server rank by it.
    pub fn key(&self, mode: Mode) -> i64 {
        // The figures are packed into bit fields, with the most important in the highest bits. A
        // figure that is too large for its field is capped. The time is inverted, so that earlier
        // is higher.
        let field = |value: u32, bits: u32| i64::from(value).min((1 << bits) - 1);
        let earliness = |bits: u32| (1 << bits) - 1 - field(self.last_serve_ms.0, bits);
        if mode.ranks_by_coins() {
            field(self.coins.0, 31) << 32 | field(self.orders, 9) << 23 | earliness(23)
        } else {
            field(self.orders, 31) << 32 | earliness(32)
        }
    }

    pub fn beats(&self, other: &Self, mode: Mode) -> bool {
        self.key(mode) > other.key(mode)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelRecord {
    pub pack: String,
    pub level: u32,
    pub stars: u8,
    pub crown: bool,
    /// The best round of each class that has been played.
    pub bests: Vec<Mark>,
}

impl LevelRecord {
    pub fn best(&self, class: Class) -> Option<Mark> {
        self.bests.iter().find(|best| best.class == class).copied()
    }

    /// Takes the round's stars and crown, if they are better than before.
    pub(super) fn raise_stars(&mut self, round: &Round) {
        let truck = round.run().map(crate::truck::stars);
        self.stars = self.stars.max(truck.unwrap_or(round.outcome().stars));
        let crown = Crown::of(round.stage(), round.options().upgrades);
        self.crown |= crown.is_some_and(|crown| crown.is_won_by(round));
    }

    pub(super) fn raise_best(&mut self, round: &Round) {
        let (mark, stage) = (Mark::of(round), round.stage());
        match self.bests.iter_mut().find(|best| best.class == mark.class) {
            Some(best) if mark.beats(best, stage.mode()) => *best = mark,
            Some(_) => {}
            None => self.bests.push(mark),
        }
    }
}
