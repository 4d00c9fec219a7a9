//! The score and the outcome of a round.

use crate::sim::Grade;
use crate::units::{Coins, Ms};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub orders: u32,
    pub mistakes: u32,
    pub coins: Coins,
    pub stars: u8,
    /// The highest combo that paid for a serve.
    pub best_combo: u32,
    pub duration_ms: Ms,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Serve {
    pub at: Ms,
    pub coins: Coins,
    /// The serve's score. It equals the coins, except in the Food Truck, where it is the takings.
    pub points: Coins,
    pub combo: u32,
    /// The order's number, counting from 0. An order that was lost to a walkout leaves a gap.
    pub order: u32,
    /// The time since the order came, including any mistakes.
    pub took: Ms,
    pub par: Ms,
    pub grade: Grade,
}

/// The serves and mistakes of a round with their times. The results page and ghosts are made from
/// it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub serves: Vec<Serve>,
    pub mistakes: Vec<Ms>,
    pub taps: u32,
    /// The total time that the taps took, not counting flashes.
    pub tapping: Ms,
    pub pauses: u32,
    /// How many of the serves were of a word that had been missed. They do not count as orders.
    pub corrections: u32,
}

impl Score {
    pub fn orders(&self) -> u32 {
        self.serves.len() as u32 - self.corrections
    }

    pub fn coins(&self) -> Coins {
        self.coins_from(0)
    }

    /// The coins of every serve but the first `skipped`.
    pub fn coins_from(&self, skipped: u32) -> Coins {
        self.serves
            .iter()
            .skip(skipped as usize)
            .fold(Coins(0), |sum, serve| sum + serve.coins)
    }

    /// The share of taps that were right, in whole percent.
    pub fn accuracy_pct(&self) -> Option<u32> {
        ((self.taps - self.mistakes.len() as u32) * 100).checked_div(self.taps)
    }

    pub fn time_per_tap(&self) -> Option<Ms> {
        self.tapping.0.checked_div(self.taps).map(Ms)
    }
}
