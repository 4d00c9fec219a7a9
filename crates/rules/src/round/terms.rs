//! The numbers in force, once level, upgrades, assists and perk have had their say.

use super::Options;
use crate::content::level::Level;
use crate::modes::rush::{Effect, PerkId};
use crate::round::upgrades::{SAUCE_PAY, Upgrade};
use crate::units::{Coins, Ms};

pub const FLASH: Ms = Ms(800);
pub const PENALTY: Ms = Ms(3000);
pub const MAX_COMBO: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// Coins for a serve (in Rush, for each step of its size), before the combo.
    pub pay: Coins,
    pub bonus_pct: u32,
    pub penalty: Ms,
    pub extra_layers: i32,
    pub combo_cap: u32,
    pub keep_combo: bool,
    pub keep_stack: bool,
    pub still_grid: bool,
    pub spoiled: bool,
    /// The height of stack at which the ticket fades.
    pub fades_at: Option<u32>,
}

impl Terms {
    pub(super) fn new(level: &Level, options: &Options, perk: Option<PerkId>) -> Self {
        let sauce = if options.upgrades.has(Upgrade::Sauce) {
            SAUCE_PAY
        } else {
            Coins(0)
        };
        let mut terms = Self {
            pay: level.pay + sauce,
            bonus_pct: 100,
            penalty: level.twists.boss.map_or(PENALTY, |boss| boss.mistake),
            extra_layers: 0,
            combo_cap: MAX_COMBO,
            keep_combo: false,
            keep_stack: options.assists.keep_stack,
            still_grid: options.assists.still_grid,
            spoiled: level.twists.spoiled,
            fades_at: level.twists.memory.map(|memory| memory.after_layers),
        };
        if let Some(perk) = perk.map(PerkId::perk) {
            terms.apply(perk.gift);
            terms.apply(perk.catch);
        }
        terms
    }

    fn apply(&mut self, effect: Effect) {
        match effect {
            Effect::Pay(percent) => self.pay = self.pay.percent(percent),
            Effect::Bonus(percent) => self.bonus_pct = percent,
            Effect::Penalty(penalty) => self.penalty = penalty,
            Effect::Layers(layers) => self.extra_layers = layers,
            Effect::ComboCap(cap) => self.combo_cap = cap,
            Effect::KeepCombo => self.keep_combo = true,
            Effect::KeepStack => self.keep_stack = true,
            Effect::StillGrid => self.still_grid = true,
            Effect::Spoiled => self.spoiled = true,
            Effect::Memory => self.fades_at = Some(1),
        }
    }
}
