//! The state of a run, and how its gadgets change a shift.

use super::{
    BossRule, CUSTOMERS, Gadget, GadgetEffect, MENUS, MIN_RECIPES, MenuItem, Owned, Plate, Quirk,
    RankRule, SHIFT_SECONDS, SHIFTS, Setup, Shop, Stop, Tally,
};
use crate::content::level::Ingredient;
use crate::round::Terms;
use crate::units::{Coins, Ms};

const COSTLY_SLIP: Ms = Ms(5000);
const LOW_COMBO: u32 = 2;
/// A fading ticket fades once this many layers are stacked.
const FADE_AFTER_LAYERS: u32 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub setup: Setup,
    pub(super) seed: u32,
    /// Where the shift that is being played, or has just ended, takes place.
    pub stop: Stop,
    /// The shifts that have ended, in order.
    pub ended: Vec<EndedShift>,
    pub menu: Vec<MenuItem>,
    pub gadgets: Vec<Owned>,
    /// The takings of this shift so far.
    pub takings: Coins,
    pub served: u32,
    /// What the player can spend in the shop, in the edition's [money](super::Money).
    pub purse: u32,
    /// The dollars that gadgets have earned in this shift, which come with its wages.
    pub(super) gadget_dollars: u32,
    /// What knockouts have added to the takings.
    pub(super) bounties: Coins,
    /// How much of the run's takings each gadget has brought in, including those that were sold.
    pub earnings: Vec<(&'static Gadget, Coins)>,
    /// How many quotas have been met.
    pub cleared: usize,
    /// Whether the player has chosen to go on after winning.
    pub is_endless: bool,
    /// The shop, while it is open.
    pub shop: Option<Shop>,
    /// How the last serve was scored.
    pub tally: Tally,
    /// The last serve, with the start time and the taps of the order that is being cooked.
    pub(super) plate: Plate,
    /// The round time at which this shift began.
    pub(super) shift_began: Ms,
    /// How many mistakes the earlier shifts had.
    pub(super) earlier_slips: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EndedShift {
    pub stop: Stop,
    /// The shift's takings, including what a knockout added.
    pub takings: Coins,
    /// What a knockout added.
    pub bounty: Coins,
}

impl Run {
    pub(super) fn new(setup: Setup, seed: u32) -> Self {
        Self {
            setup,
            seed,
            stop: Stop::choices(setup, seed, 0)[0],
            ended: Vec::new(),
            menu: MENUS[setup.menu].items(),
            gadgets: Vec::new(),
            takings: Coins(0),
            served: 0,
            purse: 0,
            gadget_dollars: 0,
            bounties: Coins(0),
            earnings: Vec::new(),
            cleared: 0,
            is_endless: false,
            shop: None,
            tally: Tally::default(),
            plate: Plate::default(),
            shift_began: Ms(0),
            earlier_slips: 0,
        }
    }

    /// The shift that is being played or has just ended, counting from 0.
    pub fn shift(&self) -> usize {
        self.stop.shift
    }

    pub fn quota(&self) -> Coins {
        self.stop.quota
    }

    pub fn is_won(&self) -> bool {
        self.cleared >= SHIFTS
    }

    /// The stops that this run has for a shift. A player can see them all in advance.
    pub fn choices(&self, shift: usize) -> Vec<Stop> {
        Stop::choices(self.setup, self.seed, shift)
    }

    /// The stop that the truck will drive to from the shop. Outside the shop it is the current stop.
    pub fn next_stop(&self) -> Stop {
        self.shop
            .as_ref()
            .map_or(self.stop, |shop| shop.roads[shop.road])
    }

    /// The gadgets that work at a stop, which leaves out one that its boss switches off.
    fn working_gadgets(&self, stop: Stop) -> impl Iterator<Item = &'static Gadget> {
        let off = usize::from(stop.boss_rule == Some(BossRule::FirstGadgetOff));
        self.gadgets.iter().skip(off).map(|owned| owned.gadget)
    }

    pub(crate) fn quirks(&self, stop: Stop) -> impl Iterator<Item = Quirk> {
        self.working_gadgets(stop)
            .filter_map(|gadget| match gadget.effect {
                GadgetEffect::Forgive => Some(Quirk::Forgiving),
                _ => gadget.quirk,
            })
    }

    /// How many customers come to a stop.
    pub fn customers(&self, stop: Stop) -> u32 {
        self.quirks(stop).fold(CUSTOMERS, |all, quirk| match quirk {
            Quirk::LongerShift { customers, .. } => all + customers,
            Quirk::FewerCustomers(fewer) => all - fewer,
            _ => all,
        })
    }

    /// How long the clock runs at a stop.
    pub fn seconds(&self, stop: Stop) -> u32 {
        self.quirks(stop)
            .fold(SHIFT_SECONDS, |all, quirk| match quirk {
                Quirk::LongerShift { seconds, .. } => all + seconds,
                Quirk::ShorterShift { seconds } => all - seconds,
                _ => all,
            })
    }

    /// The recipes that customers order at a stop, which are the menu and the local special, as the
    /// truck's gadgets change them.
    pub fn on_sale(&self, stop: Stop) -> Vec<MenuItem> {
        let mut items = Vec::from_iter(self.menu.iter().cloned().chain(stop.special()));
        for quirk in self.quirks(stop) {
            for MenuItem { layers, .. } in &mut items {
                match quirk {
                    Quirk::NoTopLayer if layers.len() > 2 => _ = layers.pop(),
                    Quirk::DoubleTopLayer => layers.extend(layers.last().copied()),
                    _ => {}
                }
            }
        }
        items
    }

    /// What the menu's width multiplies every serve by, in percent.
    pub fn wide_menu_pct(&self) -> u32 {
        100 + self.setup.rules().wide_menu_pct * (self.menu.len() - MIN_RECIPES) as u32
    }

    /// Applies the rank, the gadgets and the boss's rule to the terms of a shift.
    pub(super) fn change_terms(&self, stop: Stop, terms: &mut Terms) {
        if self.setup.has(RankRule::CostlySlips) {
            terms.penalty = COSTLY_SLIP;
        }
        for quirk in self.quirks(stop) {
            match quirk {
                Quirk::Forgiving => (terms.keep_combo, terms.keep_stack) = (true, true),
                Quirk::StillGrid => terms.still_grid = true,
                Quirk::HigherCombo(cap) => terms.combo_cap = cap,
                Quirk::SlipsCost(penalty) => terms.penalty = penalty,
                Quirk::SpoiledTile => terms.spoiled = true,
                Quirk::FadingTicket if stop.twists().line.is_none() => {
                    terms.fade_after_layers = Some(FADE_AFTER_LAYERS)
                }
                _ => {}
            }
        }
        if self.quirks(stop).any(|quirk| quirk == Quirk::FreeSlips) {
            terms.penalty = Ms(0);
        }
        if stop.boss_rule == Some(BossRule::LowCombo) {
            terms.combo_cap = LOW_COMBO;
        }
    }

    /// A plate with the facts that hold for every serve at a stop.
    pub(super) fn blank_plate(&self, stop: Stop) -> Plate {
        Plate {
            portions: 1,
            base_mult: self.setup.rules().base_mult,
            purse: self.purse,
            fifth_of_quota: stop.quota.0 / 5,
            recipes_on_menu: self.menu.len() as u32,
            wide_menu_pct: self.wide_menu_pct(),
            is_in_line: stop.twists().line.is_some(),
            boss_rule: stop.boss_rule,
            ..Plate::default()
        }
    }

    /// Adds what each gadget brought in to its earnings.
    pub(super) fn credit_gadgets(&mut self) {
        for (slot, share) in self.tally.shares() {
            let gadget = self.gadgets[slot].gadget;
            match self
                .earnings
                .iter_mut()
                .find(|(known, _)| known.id == gadget.id)
            {
                Some((_, earned)) => *earned += share,
                None => self.earnings.push((gadget, share)),
            }
        }
    }
}

/// The foods that a grid needs for these recipes, in the pantry's order.
pub(super) fn foods(on_sale: &[MenuItem]) -> Vec<Ingredient> {
    let mut foods = Vec::from_iter(on_sale.iter().flat_map(|item| item.layers.iter().copied()));
    foods.sort_unstable();
    foods.dedup();
    foods
}
