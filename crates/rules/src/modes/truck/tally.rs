//! Scores a Food Truck serve. The takings are coins × multiplier × a percentage, and gadgets can
//! raise all three.

use super::menu::{BACON, BUN, PATTY};
use super::{Gadget, GadgetEffect, Trigger};
use crate::content::level::Ingredient;
use crate::round::MAX_COMBO;
use crate::units::{Coins, Ms};

/// A gadget in one of the truck's slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Owned {
    pub gadget: &'static Gadget,
    /// The running count of a gadget that grows over the run.
    pub count: u32,
}

/// Where on the grid a layer was tapped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TapPlace {
    place: usize,
    row: usize,
    corner: bool,
    bottom: bool,
}

impl TapPlace {
    pub fn of(place: usize, tiles: usize, columns: usize) -> Self {
        let (row, last_row) = (place / columns, (tiles - 1) / columns);
        let at_side =
            place.is_multiple_of(columns) || place % columns == columns - 1 || place == tiles - 1;
        Self {
            place,
            row,
            corner: at_side && (row == 0 || row == last_row),
            bottom: row == last_row,
        }
    }
}

/// Everything about a serve that can trigger a gadget.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Plate {
    pub layers: Vec<Ingredient>,
    /// Where each layer was tapped.
    pub tap_places: Vec<TapPlace>,
    pub coins_per_layer: u32,
    pub stars: u32,
    pub tip: u32,
    /// The factor that a VIP multiplies the takings by. It is 1 for any other customer.
    pub portions: u32,
    pub combo: u32,
    /// The index of this order's recipe. `last_recipe` is that of the previous serve in this shift.
    pub recipe: Option<usize>,
    pub last_recipe: Option<usize>,
    /// The customer's number in this shift, counting from 1.
    pub customer: u32,
    /// The number of serves since the last mistake, including this one.
    pub clean_streak: u32,
    /// The time that the order took. Both this and `left` are converted to a normal clock.
    pub took: Ms,
    pub left: Ms,
    /// The purse, in fifths of the quota.
    pub savings: u32,
    /// The round time at which the order was shown.
    pub begun: Ms,
}

/// A gadget that fired during a serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fired {
    pub slot: usize,
    /// The gadget's total effect, over all the times that it fired.
    pub effect: GadgetEffect,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub coins: u32,
    pub mult: u32,
    /// The percentage that the takings are multiplied by.
    pub times: u32,
    pub time: Ms,
    pub total: Coins,
    /// The gadgets that fired, in the order in which they were counted.
    pub fired: Vec<Fired>,
}

impl Plate {
    /// Whether the layer at `index` sets off `trigger`. This is always false for triggers that look
    /// at the whole order.
    fn marks(&self, trigger: Trigger, index: usize) -> bool {
        let (layer, tap_place) = (self.layers[index], self.tap_places[index]);
        let below = index.checked_sub(1);
        match trigger {
            Trigger::Food(food) | Trigger::FoodSoFar(food) => layer.0 == food,
            Trigger::Twin => below
                .into_iter()
                .chain([index + 1])
                .any(|neighbour| self.layers.get(neighbour) == Some(&layer)),
            Trigger::TopLayer => index + 1 == self.layers.len(),
            Trigger::LayerAbove(height) => index as u32 >= height,
            Trigger::Corner => tap_place.corner,
            Trigger::TopRow => tap_place.row == 0,
            Trigger::BottomRow => tap_place.bottom,
            Trigger::SameRow => {
                below.is_some_and(|lower| self.tap_places[lower].row == tap_place.row)
            }
            Trigger::SamePlace => {
                below.is_some_and(|lower| self.tap_places[lower].place == tap_place.place)
            }
            _ => false,
        }
    }

    /// How many times a trigger fires. `scores` says how many times each layer counts.
    fn count(&self, trigger: Trigger, scores: &[u32], others_fired: u32) -> u32 {
        let has = |food| self.layers.contains(&Ingredient(food));
        let (height, seconds_left) = (self.layers.len() as u32, self.left.seconds_up());
        let marked = (0..scores.len()).filter(|&layer| self.marks(trigger, layer));
        match trigger {
            Trigger::Food(_)
            | Trigger::FoodSoFar(_)
            | Trigger::LayerAbove(_)
            | Trigger::TopRow
            | Trigger::BottomRow => marked.map(|layer| scores[layer]).sum(),
            Trigger::Twin
            | Trigger::TopLayer
            | Trigger::Corner
            | Trigger::SameRow
            | Trigger::SamePlace => marked.count() as u32,
            Trigger::PattyAndBacon => (has(PATTY) && has(BACON)).into(),
            Trigger::NoMeat => (has(BUN) && !has(PATTY) && !has(BACON)).into(),
            Trigger::Special => (!has(BUN)).into(),
            // Set one bit for each food, and count the bits.
            Trigger::Variety => self
                .layers
                .iter()
                .fold(0u64, |seen, layer| seen | 1 << layer.0)
                .count_ones(),
            Trigger::AtLeastLayers(least) => (height >= least).into(),
            Trigger::AtMostLayers(most) => (height <= most).into(),
            Trigger::SameAsLast => (self.recipe == self.last_recipe).into(),
            Trigger::UnlikeLast => (self.recipe != self.last_recipe).into(),
            Trigger::Star => self.stars,
            Trigger::QuickerThan(each) => (self.took < each.times(height)).into(),
            Trigger::SecondTaken(most) => self.took.seconds_up().min(most),
            Trigger::SecondLeft => seconds_left,
            Trigger::LastSeconds(last) => (seconds_left <= last).into(),
            Trigger::FirstCustomers(first) => (self.customer <= first).into(),
            Trigger::EveryNth(nth) => self.customer.is_multiple_of(nth).into(),
            Trigger::CleanStreak(most) => self.clean_streak.min(most),
            Trigger::TopCombo => (self.combo >= MAX_COMBO).into(),
            Trigger::Savings(most) => self.savings.min(most),
            Trigger::Gadget => others_fired,
            Trigger::Always => 0,
        }
    }

    /// Scores the serve in three passes. Gadgets that make layers score again go first, and gadgets
    /// that count other gadgets go last.
    pub fn tally(&self, gadgets: &mut [Owned]) -> Tally {
        let mut scores = vec![1; self.layers.len()];
        let mut tally = Tally {
            coins: self.tip,
            mult: self.combo + self.stars,
            times: 100,
            ..Tally::default()
        };
        let pass_of = |gadget: &Gadget| match (gadget.effect, gadget.trigger) {
            (GadgetEffect::Again(_), _) => 0,
            (_, Trigger::Gadget) => 2,
            _ => 1,
        };
        for pass in 0..3 {
            let others_fired = tally.fired.len() as u32;
            for slot in 0..gadgets.len() {
                // A copying gadget acts as the gadget in the slot before it, but only if its own
                // trigger fires.
                let acts_as = match gadgets[slot].gadget {
                    gadget if gadget.effect != GadgetEffect::Copy => Some(gadget),
                    gadget if self.count(gadget.trigger, &scores, 0) == 0 => None,
                    _ => slot.checked_sub(1).map(|before| gadgets[before].gadget),
                };
                let Some(gadget) = acts_as.filter(|gadget| pass_of(gadget) == pass) else {
                    continue;
                };
                let mut count = self.count(gadget.trigger, &scores, others_fired);
                if let Trigger::FoodSoFar(_) = gadget.trigger {
                    gadgets[slot].count += count;
                    count = gadgets[slot].count;
                }
                if let GadgetEffect::Again(more) = gadget.effect {
                    let marked =
                        (0..scores.len()).filter(|&layer| self.marks(gadget.trigger, layer));
                    marked.for_each(|layer| scores[layer] += more);
                }
                if count > 0 {
                    let effect = tally.add(gadget.effect, count);
                    tally.fired.push(Fired { slot, effect });
                }
            }
        }
        tally.coins += self.coins_per_layer * scores.iter().sum::<u32>();
        tally.times = tally.times.saturating_mul(self.portions);
        tally.total = Coins(tally.coins).times(tally.mult).percent(tally.times);
        tally
    }
}

impl Tally {
    /// Applies an effect that fired `count` times, and returns its total.
    fn add(&mut self, effect: GadgetEffect, count: u32) -> GadgetEffect {
        match effect {
            GadgetEffect::Coins(each) => {
                self.coins += each * count;
                GadgetEffect::Coins(each * count)
            }
            GadgetEffect::Mult(each) => {
                self.mult += each * count;
                GadgetEffect::Mult(each * count)
            }
            GadgetEffect::Times(each) => {
                // Repeats are added and not multiplied, so that a layer that scores again cannot
                // make the takings explode.
                let all = 100 + (each - 100) * count;
                self.times = Coins(self.times).percent(all).0;
                GadgetEffect::Times(all)
            }
            GadgetEffect::Time(each) => {
                self.time += each.times(count);
                GadgetEffect::Time(each.times(count))
            }
            GadgetEffect::Again(more) => GadgetEffect::Again(more * count),
            GadgetEffect::Forgive | GadgetEffect::Copy => effect,
        }
    }
}
