//! Assists are changes that a player can choose to make the game easier to play. They are fixed
//! once a round starts.

use crate::units::Ms;
use serde::{Deserialize, Serialize};

pub const MAX_REPEAT: Ms = Ms(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Assists {
    /// The length of the clock in percent, which is 100 or from 150 to 1000. With 0 there is no
    /// clock, and the round ends at its target.
    pub clock_pct: u32,
    /// The grid is never shuffled, so each ingredient keeps its key.
    pub still_grid: bool,
    /// A mistake keeps the layers that were right.
    pub keep_stack: bool,
    /// The page ignores a touch this soon after the last one.
    pub repeat_ms: Ms,
    /// The page acts when a touch or key is released, and not when it is pressed.
    pub on_release: bool,
}

impl Default for Assists {
    fn default() -> Self {
        Self {
            clock_pct: 100,
            still_grid: false,
            keep_stack: false,
            repeat_ms: Ms(0),
            on_release: false,
        }
    }
}

impl Assists {
    pub const NO_CLOCK: u32 = 0;
    pub const LONGEST_CLOCK: u32 = 1000;

    pub fn any(&self) -> bool {
        *self != Self::default()
    }

    pub fn in_range(&self) -> bool {
        matches!(
            self.clock_pct,
            Self::NO_CLOCK | 100 | 150..=Self::LONGEST_CLOCK
        ) && self.repeat_ms <= MAX_REPEAT
    }

    /// These assists with a clock of at most `percent`. Having no clock also becomes `percent`.
    #[must_use]
    pub fn with_clock_up_to(self, percent: u32) -> Self {
        let clock_pct = match self.clock_pct {
            Self::NO_CLOCK => percent,
            current => current.min(percent),
        };
        Self { clock_pct, ..self }
    }

    /// Scales a time limit by this player's clock. Returns `None` if they have no clock.
    pub fn stretch(&self, limit: Ms) -> Option<Ms> {
        (self.clock_pct != Self::NO_CLOCK).then(|| limit.percent(self.clock_pct))
    }
}
