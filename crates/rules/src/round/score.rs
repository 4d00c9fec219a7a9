//! What a round has come to.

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
    /// The coins, or in the Food Truck its takings.
    pub points: Coins,
    pub combo: u32,
    /// Which order it was, from 0. A walkout skips one.
    pub order: u32,
}

/// The story of a round, for its results and for a ghost to race.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub serves: Vec<Serve>,
    pub mistakes: Vec<Ms>,
    pub taps: u32,
    /// The time that the taps took, flashes left out.
    pub tapping: Ms,
    pub pauses: u32,
}

impl Score {
    pub fn orders(&self) -> u32 {
        self.serves.len() as u32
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
