//! The numbers that govern a round, after its level, upgrades, assists, twists and mode are
//! applied.

use super::Options;
use crate::content::level::Level;
use crate::round::upgrades::{SAUCE_PAY, Upgrade};
use crate::units::{Coins, Ms};

pub const FLASH: Ms = Ms(800);
pub const PENALTY: Ms = Ms(3000);
pub const MAX_COMBO: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// The coins for a serve, before the combo. In Rush they are multiplied by the burger's size.
    pub pay: Coins,
    /// Scales the time that a serve adds in Rush.
    pub bonus_pct: u32,
    pub penalty: Ms,
    /// The layers that a Rush perk adds to each burger, or removes if it is negative.
    pub extra_layers: i32,
    pub combo_cap: u32,
    /// Whether a mistake keeps the combo.
    pub keep_combo: bool,
    /// Whether a mistake keeps the layers that were right.
    pub keep_stack: bool,
    pub still_grid: bool,
    /// Whether the grid has a spoiled tile.
    pub spoiled: bool,
    /// Whether recipes are ordered in turn, and not at random.
    pub in_turn: bool,
    /// The height of the stack at which the ticket fades.
    pub fade_after_layers: Option<u32>,
}

impl Terms {
    /// The terms before any twist or mode has changed them.
    pub(crate) fn plain(level: &Level, options: &Options) -> Self {
        let sauce = if options.upgrades.has(Upgrade::Sauce) {
            SAUCE_PAY
        } else {
            Coins(0)
        };
        Self {
            pay: level.pay + sauce,
            bonus_pct: 100,
            penalty: PENALTY,
            extra_layers: 0,
            combo_cap: MAX_COMBO,
            keep_combo: false,
            keep_stack: options.assists.keep_stack,
            still_grid: options.assists.still_grid,
            spoiled: false,
            in_turn: false,
            fade_after_layers: None,
        }
    }
}
