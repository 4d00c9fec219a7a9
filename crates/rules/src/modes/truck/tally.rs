//! Scores a Food Truck serve. The takings are coins × multiplier × a percentage, and gadgets can
//! raise all three.

use super::menu::{BACON, BUN, PATTY};
use super::{BossRule, Edition, Gadget, GadgetEffect, Growth, Owned, Trigger};
use crate::content::level::Ingredient;
use crate::round::MAX_COMBO;
use crate::units::{Coins, Ms};

/// No order has more layers than this, even when gadgets and a request have added to it.
const MOST_LAYERS: usize = 12;

/// Where on the grid a layer was tapped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct TapPlace {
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
pub(super) struct Plate {
    pub layers: Vec<Ingredient>,
    /// Where each layer was tapped.
    pub tap_places: Vec<TapPlace>,
    pub coins_per_layer: u32,
    pub stars: u32,
    pub tip: u32,
    /// The factor that a VIP multiplies the takings by. It is 1 for any other customer.
    pub portions: u32,
    pub base_mult: u32,
    pub combo: u32,
    /// The index of this order's recipe. `last_recipe` is that of the previous serve in this shift.
    pub recipe: Option<usize>,
    pub last_recipe: Option<usize>,
    pub recipe_before_last: Option<usize>,
    /// The customer's number in this shift, counting from 1.
    pub customer: u32,
    /// The number of serves since the last mistake, including this one.
    pub clean_streak: u32,
    /// Whether this shift has had a mistake.
    pub has_slipped: bool,
    /// The time that the order took. Both this and `left` are converted to a normal clock.
    pub took: Ms,
    pub left: Ms,
    pub purse: u32,
    pub fifth_of_quota: u32,
    pub recipes_on_menu: u32,
    pub wide_menu_pct: u32,
    pub is_in_line: bool,
    pub boss_rule: Option<BossRule>,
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

/// Something other than a gadget that changes a serve's takings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bonus {
    /// The recipe's stars.
    Stars(u32),
    /// The coins of a tip.
    Tip(u32),
    /// The factor of a VIP.
    Vip(u32),
    /// The percentage that a wide menu multiplies by.
    WideMenu(u32),
    /// The boss pays half, because the last serve had the same recipe.
    Repeat,
    /// The boss's limit has cut the takings down from this.
    Limit(Coins),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub coins: u32,
    pub mult: u32,
    /// The percentage that the takings are multiplied by.
    pub times: u32,
    pub time: Ms,
    pub dollars: u32,
    pub total: Coins,
    /// The gadgets that fired, in the order in which they were counted.
    pub fired: Vec<Fired>,
    pub bonuses: Vec<Bonus>,
    /// What the serve would have taken with no gadget.
    plain_total: Coins,
    coins_per_layer: u32,
}

impl Plate {
    /// Sets the recipe's stars, and with them its coins for each layer.
    pub fn set_stars(&mut self, stars: u32, edition: &Edition) {
        self.stars = if self.boss_rule == Some(BossRule::NoStars) {
            0
        } else {
            stars
        };
        self.coins_per_layer = edition.coins_per_layer + edition.coins_per_star * self.stars;
    }

    /// Whether the layer at `index` sets off `trigger`. This is always false for triggers that look
    /// at the whole order.
    fn marks(&self, trigger: Trigger, index: usize) -> bool {
        let layer = self.layers[index];
        let tap_place = || self.tap_places[index];
        let below = index.checked_sub(1);
        match trigger {
            Trigger::Food(food) | Trigger::FoodSoFar(food) => layer.0 == food,
            Trigger::Twin => below
                .into_iter()
                .chain([index + 1])
                .any(|neighbour| self.layers.get(neighbour) == Some(&layer)),
            Trigger::TopLayer => index + 1 == self.layers.len(),
            Trigger::LayerAbove(height) => index as u32 >= height,
            Trigger::Corner => tap_place().corner,
            Trigger::TopRow => tap_place().row == 0,
            Trigger::BottomRow => tap_place().bottom,
            Trigger::SameRow => {
                below.is_some_and(|lower| self.tap_places[lower].row == tap_place().row)
            }
            Trigger::SamePlace => {
                below.is_some_and(|lower| self.tap_places[lower].place == tap_place().place)
            }
            _ => false,
        }
    }

    /// How many times a trigger fires. `scores` says how many times each layer counts.
    fn count(&self, trigger: Trigger, scores: &[u32], others_fired: u32) -> u32 {
        let has = |food| self.layers.contains(&Ingredient(food));
        let (height, seconds_left) = (self.layers.len() as u32, self.left.seconds_rounded_up());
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
            Trigger::SecondTaken(most) => self.took.seconds_rounded_up().min(most),
            Trigger::SecondLeft => seconds_left,
            Trigger::LastSeconds(last) => (seconds_left <= last).into(),
            Trigger::FirstCustomers(first) => (self.customer <= first).into(),
            Trigger::EveryNth(nth) => self.customer.is_multiple_of(nth).into(),
            Trigger::CleanStreak(most) => self.clean_streak.min(most),
            Trigger::TopCombo => (self.combo >= MAX_COMBO).into(),
            Trigger::Savings(most) => (self.purse / self.fifth_of_quota).min(most),
            Trigger::Gadget => others_fired,
            Trigger::Always => 0,
            Trigger::EveryServe => 1,
            Trigger::NewShift => (self.customer == 1).into(),
            Trigger::Dollar(most) => self.purse.min(most),
            Trigger::Recipe => self.recipes_on_menu,
            Trigger::MenuOf(recipes) => (self.recipes_on_menu == recipes).into(),
            Trigger::UnlikeLastTwo => {
                (![self.last_recipe, self.recipe_before_last].contains(&self.recipe)).into()
            }
            Trigger::InLine => self.is_in_line.into(),
            Trigger::NoLine => (!self.is_in_line).into(),
            Trigger::NoSlipYet => (!self.has_slipped).into(),
            Trigger::ComboStep => self.combo,
        }
    }

    /// The slot whose gadget the gadget in `slot` acts as. That is its own, unless it copies the one
    /// before it. Returns `None` if it does nothing in this serve.
    fn acts_as(&self, gadgets: &[Owned], slot: usize, scores: &[u32]) -> Option<usize> {
        let source = match gadgets[slot].gadget {
            gadget if gadget.effect != GadgetEffect::Copy => slot,
            gadget if self.count(gadget.trigger, scores, 0) == 0 => return None,
            _ => slot.checked_sub(1)?,
        };
        let is_off = source == 0 && self.boss_rule == Some(BossRule::FirstGadgetOff);
        (!is_off).then_some(source)
    }

    /// Updates the count of a gadget that grows, after its trigger has fired `count` times. Returns
    /// how many times the effect counts for the gadget in `slot`, which acts as the one in `source`.
    fn grow(&self, gadgets: &mut [Owned], slot: usize, source: usize, count: u32) -> u32 {
        let gadget = gadgets[source].gadget;
        match gadget.growth {
            // In the first edition, a gadget that copies a growing one keeps a count of its own.
            None if matches!(gadget.trigger, Trigger::FoodSoFar(_)) => {
                gadgets[slot].count += count;
                return gadgets[slot].count;
            }
            None => return count,
            _ if slot != source => {}
            Some(Growth::GrowsUntilSlip) if self.clean_streak == 1 => gadgets[slot].count = count,
            Some(Growth::Grows | Growth::GrowsUntilSlip) => gadgets[slot].count += count,
            Some(Growth::Melts(_)) => {}
        }
        gadgets[source].count
    }

    /// Halves an effect, if the boss's rule is aimed at its kind.
    fn weakened(&self, effect: GadgetEffect) -> GadgetEffect {
        match (self.boss_rule, effect) {
            (Some(BossRule::HalfCoins), GadgetEffect::Coins(_))
            | (Some(BossRule::HalfMult), GadgetEffect::Mult(_))
            | (Some(BossRule::HalfTimes), GadgetEffect::Times(_)) => {
                effect.with_amount(|amount| amount / 2)
            }
            _ => effect,
        }
    }

    /// Scores the serve in three passes. Gadgets that make layers score again go first, and gadgets
    /// that count other gadgets go last.
    pub fn tally(&self, gadgets: &mut [Owned]) -> Tally {
        let scores = &mut [1; MOST_LAYERS][..self.layers.len()];
        let mut tally = Tally {
            coins: self.tip + self.coins_per_layer * self.layers.len() as u32,
            mult: self.base_mult + self.combo + self.stars,
            times: 100,
            coins_per_layer: self.coins_per_layer,
            ..Tally::default()
        };
        let plain = Coins(tally.coins).times(tally.mult);
        let pass_of = |gadget: &Gadget| match (gadget.effect, gadget.trigger) {
            (GadgetEffect::Again(_), _) => 0,
            (_, Trigger::Gadget) => 2,
            _ => 1,
        };
        for pass in 0..3 {
            let others_fired = tally.fired.len() as u32;
            for slot in 0..gadgets.len() {
                let source = self.acts_as(gadgets, slot, scores);
                let Some(source) = source.filter(|&source| pass_of(gadgets[source].gadget) == pass)
                else {
                    continue;
                };
                let gadget = gadgets[source].gadget;
                let each = gadget.effect.repeated(gadgets[slot].level);
                let count = self.grow(
                    gadgets,
                    slot,
                    source,
                    self.count(gadget.trigger, scores, others_fired),
                );
                if let GadgetEffect::Again(more) = each {
                    let marked =
                        (0..scores.len()).filter(|&layer| self.marks(gadget.trigger, layer));
                    marked.for_each(|layer| scores[layer] += more);
                }
                if count > 0 {
                    tally.add(Fired {
                        slot,
                        effect: self.weakened(each.repeated(count)),
                    });
                }
            }
        }
        let bonus_pct = self.name_bonuses(&mut tally.bonuses);
        tally.times = Coins(tally.times).percent(bonus_pct).0;
        tally.total = Coins(tally.coins).times(tally.mult).percent(tally.times);
        tally.plain_total = plain.percent(bonus_pct);
        tally
    }

    /// Lists the serve's bonuses, and returns the percentage that they multiply its takings by.
    fn name_bonuses(&self, bonuses: &mut Vec<Bonus>) -> u32 {
        let is_repeat =
            self.boss_rule == Some(BossRule::NoRepeats) && self.recipe == self.last_recipe;
        let all = [
            (self.stars > 0).then_some(Bonus::Stars(self.stars)),
            (self.tip > 0).then_some(Bonus::Tip(self.tip)),
            (self.portions > 1).then_some(Bonus::Vip(self.portions)),
            (self.wide_menu_pct > 100).then_some(Bonus::WideMenu(self.wide_menu_pct)),
            is_repeat.then_some(Bonus::Repeat),
        ];
        bonuses.extend(all.into_iter().flatten());
        self.wide_menu_pct * self.portions / if is_repeat { 2 } else { 1 }
    }
}

impl Tally {
    fn add(&mut self, fired: Fired) {
        match fired.effect {
            GadgetEffect::Coins(coins) => self.coins = self.coins.saturating_add(coins),
            GadgetEffect::Again(layers) => {
                self.coins = self.coins.saturating_add(layers * self.coins_per_layer)
            }
            GadgetEffect::Mult(mult) => self.mult = self.mult.saturating_add(mult),
            GadgetEffect::Times(percent) => self.times = Coins(self.times).percent(percent).0,
            GadgetEffect::Time(time) => self.time += time,
            GadgetEffect::Dollars(dollars) => self.dollars += dollars,
            GadgetEffect::Forgive | GadgetEffect::Copy => {}
        }
        self.fired.push(fired);
    }

    /// Cuts the total down to `most`, if there is such a limit.
    pub(super) fn limited_to(mut self, most: Option<Coins>) -> Self {
        if let Some(most) = most.filter(|&most| most < self.total) {
            let plain = u64::from(self.plain_total.0) * u64::from(most.0) / u64::from(self.total.0);
            self.bonuses.push(Bonus::Limit(self.total));
            (self.total, self.plain_total) = (most, Coins(plain as u32));
        }
        self
    }

    /// Splits what the gadgets added among their slots. Each gets a part in proportion to how much
    /// of the total would be lost without it.
    pub(super) fn shares(&self) -> Vec<(usize, Coins)> {
        let thousandths = |part: u32, whole: u32| u64::from(part) * 1000 / u64::from(whole.max(1));
        let loss = |fired: &Fired| match fired.effect {
            GadgetEffect::Coins(coins) => thousandths(coins, self.coins),
            GadgetEffect::Again(layers) => thousandths(layers * self.coins_per_layer, self.coins),
            GadgetEffect::Mult(mult) => thousandths(mult, self.mult),
            GadgetEffect::Times(percent) => thousandths(percent - 100, percent),
            _ => 0,
        };
        let all_losses = self.fired.iter().map(loss).sum::<u64>().max(1);
        let added = u64::from((self.total - self.plain_total).0);
        let share = |fired: &Fired| (fired.slot, Coins((added * loss(fired) / all_losses) as u32));
        self.fired.iter().map(share).collect()
    }
}
