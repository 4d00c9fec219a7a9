//! How the simulated player [`Picker::Planner`] shops. It gives each state of the truck a value, and
//! makes the deals that raise that value most.
//!
//! A value is a sum of natural logarithms, so a gain of 0.1 is as good as about 10% more takings.

use crate::modes::truck::{
    BossRule, Deal, GadgetEffect, Growth, Hands, MAX_RECIPES, MIN_RECIPES, Money, Reward, Run,
    SHIFTS, Stop, Tally, interest,
};
use crate::sim::Picker;

/// What a dollar is worth, if there is a later shop to spend it in.
const DOLLAR: f64 = 0.035;
/// How widely a shift's takings scatter around the forecast, as the scale of a logistic curve.
const SCATTER: f64 = 0.17;
/// Each later shop is expected to add this much to a serve. Allowing for that keeps the planner from
/// overrating small additions early in the run.
const COINS_PER_LATER_SHOP: f64 = 10.0;
const MULT_PER_LATER_SHOP: f64 = 1.0;
/// The planner rerolls if no deal gains more than this, and if enough is left to buy a gadget.
const GAIN_FROM_A_REROLL: f64 = 0.05;
const DOLLARS_FOR_A_GADGET: u32 = 5;
const MOST_REROLLS: u32 = 3;
const SMALLEST_GAIN: f64 = 0.005;
/// About what selling a gadget brings in, and what a rare gadget at half price saves.
const DOLLARS_FROM_A_SALE: u32 = 2;
const DOLLARS_FOR_A_RARE_OFFER: u32 = 4;
/// In the last shift, takings above the quota still raise the score. They count for this much.
const WEIGHT_OF_LAST_MARGIN: f64 = 0.25;
/// The truck's late strength is judged when this share of the remaining shifts has been played.
const LATE_IN_THE_RUN: f64 = 0.7;

/// Picks the best next deals, or none if it is time to drive on. `step` counts the calls in this
/// visit.
pub(super) fn next_deals(run: &Run, hands: Hands, picker: Picker, step: usize) -> Vec<Deal> {
    let mut candidates = candidates(run);
    let is_forced = keep_to_strategy(run, picker, step, &mut candidates);
    let now = value(run, hands);
    let rated = candidates
        .into_iter()
        .map(|deals| (value(&run.after(&deals), hands) - now, deals));
    let (gain, deals) = rated
        .max_by(|(one, _), (other, _)| one.total_cmp(other))
        .unwrap_or_default();
    if is_forced || gain > GAIN_FROM_A_REROLL {
        deals
    } else if is_worth_a_reroll(run) {
        vec![Deal::Reroll]
    } else if gain > SMALLEST_GAIN {
        deals
    } else {
        Vec::new()
    }
}

/// Lists the single deals, and the short sequences of deals that only make sense together.
fn candidates(run: &Run) -> Vec<Vec<Deal>> {
    let mut candidates = Vec::new();
    for first in run.deals() {
        match first {
            Deal::Reroll | Deal::Drive | Deal::Endless => {}
            Deal::Move(slot) if order_matters(run) => {
                // The gadget can move to each earlier slot, by one swap at a time.
                candidates
                    .extend((1..=slot).map(|last| (last..=slot).rev().map(Deal::Move).collect()));
            }
            Deal::Move(_) => {}
            Deal::Sell(_) => {
                let after = run.after(&[first]);
                let purchases = (0..Deal::LONGEST_LIST).map(Deal::Buy);
                let made_possible = purchases.filter(|&buy| after.allows(buy) && !run.allows(buy));
                candidates.extend(made_possible.map(|buy| vec![first, buy]));
            }
            Deal::Learn(_) if run.menu.len() == MIN_RECIPES => {
                let after = run.after(&[first]);
                let drops = (0..MIN_RECIPES as u8)
                    .map(Deal::Drop)
                    .filter(|&drop| after.allows(drop));
                candidates.extend(drops.map(|drop| vec![first, drop]).chain([vec![first]]));
            }
            _ => candidates.push(vec![first]),
        }
    }
    candidates
}

fn order_matters(run: &Run) -> bool {
    run.next_stop().boss_rule == Some(BossRule::FirstGadgetOff)
        || run
            .gadgets
            .iter()
            .any(|owned| owned.gadget.effect == GadgetEffect::Copy)
}

/// Removes the candidates that the picker's fixed strategy forbids. If the strategy demands some,
/// this keeps only those and returns true.
fn keep_to_strategy(
    run: &Run,
    picker: Picker,
    step: usize,
    candidates: &mut Vec<Vec<Deal>>,
) -> bool {
    let widens = |deals: &Vec<Deal>| matches!(deals[..], [Deal::Learn(_)]);
    let narrows = |deals: &Vec<Deal>| matches!(deals[..], [Deal::Drop(_)]);
    // The first shop's money is kept for a gadget.
    let is_due = step == 0 && run.shift() > 0;
    let demanded = match picker {
        Picker::CutMenu => {
            candidates.retain(|deals| !widens(deals));
            candidates
                .iter()
                .filter(|deals| is_due && narrows(deals))
                .cloned()
                .collect()
        }
        Picker::WidenMenu => {
            candidates.retain(|deals| !narrows(deals) || run.menu.len() == MAX_RECIPES);
            candidates
                .iter()
                .filter(|deals| is_due && widens(deals))
                .cloned()
                .collect()
        }
        _ => Vec::new(),
    };
    let is_forced = !demanded.is_empty();
    if is_forced {
        *candidates = demanded;
    }
    is_forced
}

fn is_worth_a_reroll(run: &Run) -> bool {
    let rerolls = run.shop.as_ref().map_or(0, |shop| shop.rerolls);
    // With full slots, a new gadget is partly paid for by the one that it replaces.
    let resale = if run.gadgets.len() == run.setup.slots() {
        DOLLARS_FROM_A_SALE
    } else {
        0
    };
    rerolls < MOST_REROLLS
        && run.allows(Deal::Reroll)
        && run.after(&[Deal::Reroll]).purse + resale >= DOLLARS_FOR_A_GADGET
}

/// Adds up the chance of meeting the next quota, the truck's strength late in the run, and its money.
fn value(run: &Run, hands: Hands) -> f64 {
    let stop = run.next_stop();
    let later_shops = (SHIFTS - 1).saturating_sub(stop.shift) as f64;
    let with_later_purchases = |tally: &Tally| {
        let coins = f64::from(tally.coins) + COINS_PER_LATER_SHOP * later_shops;
        let mult = f64::from(tally.mult) + MULT_PER_LATER_SHOP * later_shops;
        coins * mult * f64::from(tally.times)
    };
    let next = run.forecast_by(stop, hands, &with_later_purchases);
    let margin = (next.counted.max(1.0) / f64::from(stop.quota.0)).ln();
    // This is the logarithm of the chance of meeting the quota.
    let safety = -(1.0 + (-margin / SCATTER).exp()).ln();
    if later_shops == 0.0 {
        return safety + margin * WEIGHT_OF_LAST_MARGIN;
    }

    // The late strength is always judged on the first road, so that it does not sway the choice of road.
    let first_road = run.shop.as_ref().map_or(stop, |shop| shop.roads[0]);
    let mut usual_stop = first_road;
    usual_stop.boss_rule = None;
    let late = match grown(run, &next.growth, later_shops) {
        None if usual_stop == stop => next,
        grown => {
            grown
                .as_ref()
                .unwrap_or(run)
                .forecast_by(usual_stop, hands, &with_later_purchases)
        }
    };
    let income = (next.dollars - f64::from(run.rent())) * later_shops;
    safety + late.takings.max(1.0).ln() + DOLLAR * (savings(run, stop) + income)
}

/// The run as it will be near its end, or `None` if none of its gadgets grows or melts.
fn grown(run: &Run, gains_per_shift: &[f64], later_shops: f64) -> Option<Run> {
    let changes = |growth| matches!(growth, Some(Growth::Grows | Growth::Melts(_)));
    if !run.gadgets.iter().any(|owned| changes(owned.gadget.growth)) {
        return None;
    }
    let (mut run, shifts) = (run.clone(), later_shops * LATE_IN_THE_RUN);
    for (owned, gain) in run.gadgets.iter_mut().zip(gains_per_shift) {
        match owned.gadget.growth {
            Some(Growth::Grows) => owned.count += (gain * shifts) as u32,
            Some(Growth::Melts(_)) => owned.count = owned.count.saturating_sub(shifts as u32),
            _ => {}
        }
    }
    Some(run)
}

/// The dollars that the next shop will have from the purse, its interest and the road's reward.
fn savings(run: &Run, stop: Stop) -> f64 {
    let reward = match stop.reward {
        Some(Reward::Dollars(dollars)) => dollars,
        Some(Reward::Stars) => run.menu.len() as u32 + 1,
        Some(Reward::RareOffer) => DOLLARS_FOR_A_RARE_OFFER,
        None => 0,
    };
    match run.setup.rules().money {
        Money::Dollars => f64::from(run.purse + interest(run.purse) + reward),
        // In the first edition prices rise with the quota, so saved takings soon buy nothing.
        Money::Takings => 0.0,
    }
}
