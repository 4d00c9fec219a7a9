//! A chef's rank rests on their speed and accuracy over the last 30 days. It opens nothing.

use crate::progress::DayOfForm;

/// A player has no rank until they have made this many taps in the 30 days.
pub const TAPS_FOR_A_RANK: u32 = 100;

#[derive(Debug, PartialEq, Eq)]
pub struct ChefRank {
    pub id: &'static str,
    /// The least speed, in percent of par.
    pub speed_pct: u32,
    pub accuracy_pct: u32,
}

/// The ranks from the lowest. A simulated novice is a prep cook, a typical player a line cook, and
/// an expert a head chef.
#[rustfmt::skip]
pub static CHEF_RANKS: [ChefRank; 6] = [
    ChefRank { id: "apprentice", speed_pct: 0, accuracy_pct: 0 },
    ChefRank { id: "prep-cook", speed_pct: 60, accuracy_pct: 88 },
    ChefRank { id: "line-cook", speed_pct: 85, accuracy_pct: 93 },
    ChefRank { id: "sous-chef", speed_pct: 110, accuracy_pct: 95 },
    ChefRank { id: "head-chef", speed_pct: 130, accuracy_pct: 97 },
    ChefRank { id: "master-chef", speed_pct: 155, accuracy_pct: 98 },
];

impl ChefRank {
    /// The highest rank whose speed and accuracy the player has both reached.
    pub fn of(form: &DayOfForm) -> Option<&'static Self> {
        let (speed, accuracy) = (form.speed_pct()?, form.accuracy_pct()?);
        let is_reached = |rank: &&Self| speed >= rank.speed_pct && accuracy >= rank.accuracy_pct;
        CHEF_RANKS
            .iter()
            .rfind(is_reached)
            .filter(|_| form.taps >= TAPS_FOR_A_RANK)
    }

    pub fn next(&self) -> Option<&'static Self> {
        CHEF_RANKS
            .iter()
            .find(|rank| rank.speed_pct > self.speed_pct)
    }
}
