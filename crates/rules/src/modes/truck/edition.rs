//! The editions of the Food Truck's rules.
//!
//! A replay holds only a run's setup, seed and inputs, so an edition that has been released never
//! changes. To change the Food Truck, add an edition to [`EDITIONS`]. Editions share their code, and
//! keep their differences in this table.

use super::{Gadget, MENUS, SHIFTS, gadgets};

pub struct Edition {
    /// The first week whose shared run is played in this edition.
    pub first_week: u32,
    /// The gadgets that the shop sells. It draws from this list, so even adding one changes every
    /// run's offers.
    pub gadgets: &'static [Gadget],
    pub money: Money,
    pub roads: Roads,
    /// Each shift's quota at the first rank.
    pub quotas: [u32; SHIFTS],
    /// The percentage that scales the last quota, for each of the [`MENUS`]. A menu that suits more
    /// gadgets has higher quotas.
    pub menu_quota_pcts: [u32; MENUS.len()],
    /// What each rank above the first adds to the last quota, in percent.
    pub rank_step_pct: u32,
    /// The rule that each rank adds, starting with the second rank.
    pub rank_rules: &'static [RankRule],
    /// The coins for each layer of a recipe that has no star.
    pub coins_per_layer: u32,
    /// The mult before the combo and the stars. It softens the loss of a combo.
    pub base_mult: u32,
    /// What each star adds to the coins for a layer.
    pub coins_per_star: u32,
    /// What each recipe beyond the fewest that a menu can have adds to every serve, in percent.
    pub wide_menu_pct: u32,
    /// Whether the tip of a customer in a Line counts towards the takings.
    pub counts_tips: bool,
    /// The first endless quota is this many percent above the last of the eight. Each later quota
    /// rises by this many percent more than the one before it did, so that even a truck of growing
    /// gadgets is soon overtaken. It is `None` if a run cannot go on after a win.
    pub endless_step_pct: Option<u32>,
}

/// What the shop is paid with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Money {
    /// The takings are also the money, and prices are shares of the next quota.
    Takings,
    /// Each shift pays a few dollars. Such a shop also sells levels, and reorders gadgets.
    Dollars,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roads {
    /// The seed fixes every stop.
    Fixed,
    /// Each shop offers two stops with their rewards, and each boss has a rule.
    Forked,
}

/// A rule that holds at one rank, and at every rank above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RankRule {
    /// Each shift starts without a combo.
    ColdStart,
    /// A mistake costs five seconds.
    CostlySlips,
    /// Each gadget costs a dollar more.
    DearGadgets,
    /// The truck holds one gadget fewer.
    FewerSlots,
}

impl RankRule {
    pub fn id(self) -> &'static str {
        ["cold-start", "costly-slips", "dear-gadgets", "fewer-slots"][self as usize]
    }
}

const FIRST: Edition = Edition {
    first_week: 0,
    gadgets: &gadgets::first::GADGETS,
    money: Money::Takings,
    roads: Roads::Fixed,
    quotas: [200, 550, 1500, 4500, 12_000, 26_000, 48_000, 80_000],
    menu_quota_pcts: [100, 140, 140, 110, 130],
    rank_step_pct: 35,
    rank_rules: &[],
    coins_per_layer: 5,
    base_mult: 0,
    coins_per_star: 2,
    wide_menu_pct: 0,
    counts_tips: true,
    endless_step_pct: None,
};

const SECOND: Edition = Edition {
    // This week begins on Monday 11 January 2027.
    first_week: 55,
    gadgets: &gadgets::second::GADGETS,
    money: Money::Dollars,
    roads: Roads::Forked,
    quotas: [1400, 2000, 4400, 7200, 22_000, 50_000, 110_000, 138_000],
    menu_quota_pcts: [100, 160, 140, 130, 115],
    rank_step_pct: 22,
    rank_rules: &[
        RankRule::ColdStart,
        RankRule::CostlySlips,
        RankRule::DearGadgets,
        RankRule::FewerSlots,
    ],
    coins_per_layer: 10,
    base_mult: 3,
    coins_per_star: 4,
    wide_menu_pct: 20,
    counts_tips: false,
    endless_step_pct: Some(30),
};

/// The editions, oldest first. They are numbered from 1.
pub const EDITIONS: &[Edition] = &[FIRST, SECOND];

/// The number of the edition in which a week's shared run is played.
pub fn edition_of_week(week: u32) -> u32 {
    EDITIONS
        .iter()
        .filter(|edition| edition.first_week <= week)
        .count() as u32
}
