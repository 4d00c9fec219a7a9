//! How a simulated player shops in the Food Truck.
//!
//! The planner only gets the [`Run`], which holds no seed. So it sees the offers, its truck and the
//! route, just as a real player does. It judges a truck by serving imagined orders with it.

use super::random::PlayerRandom;
use super::{Picker, SimulatedCook};
use crate::modes::truck::{CUSTOMERS, Deal, Plate, Run, SHIFT_SECONDS, SHIFTS, SLOTS, TapPlace};
use crate::round::{FLASH, Input, KEYS_IN_ROW, MAX_COMBO, PENALTY, Round};
use crate::units::Ms;

/// The most deals that the random picker makes in one visit.
const RANDOM_DEALS: usize = 6;
/// The number of imagined shifts that a truck is judged by.
const SHIFTS_IMAGINED: u32 = 4;
/// A plan must multiply the expected takings by more than this to be worth its price.
const WORTHWHILE: f64 = 1.04;
/// The planner only rerolls if this percentage of the next quota is left to spend afterwards.
const LEFT_AFTER_REROLL_PCT: u32 = 45;

/// Makes all the deals of one visit to the shop, and then drives on.
pub(super) fn shop(cook: &mut SimulatedCook, picker: Picker, round: &mut Round) {
    let trial_seed = cook.random.below(1 << 30) as u32;
    for made in 0.. {
        let Some(run) = round.run() else { return };
        let deals = match picker {
            Picker::Random if made < RANDOM_DEALS => Vec::from_iter(any_deal(cook, run)),
            Picker::Random => Vec::new(),
            Picker::Planner => plan(cook, run, trial_seed),
        };
        if deals.is_empty() {
            break;
        }
        for deal in deals {
            round.input(round.now(), Input::Deal(deal));
        }
    }
    round.input(round.now(), Input::Deal(Deal::Drive));
}

/// Picks a deal at random, preferring to buy a gadget. It only sells a gadget if the slots are full
/// and the sale makes another affordable.
fn any_deal(cook: &mut SimulatedCook, run: &Run) -> Option<Deal> {
    let mut deals = run.deals();
    deals.retain(|&deal| match deal {
        Deal::Sell(_) => {
            follow_ups(run, deal).any(|follow_up| matches!(follow_up, Deal::Buy(_)))
                && run.gadgets.len() == SLOTS
        }
        deal => deal != Deal::Drive,
    });
    if deals.iter().any(|deal| matches!(deal, Deal::Buy(_))) {
        deals.retain(|deal| matches!(deal, Deal::Buy(_)));
    }
    (!deals.is_empty()).then(|| deals[cook.random.below(deals.len())])
}

fn after(run: &Run, deals: &[Deal]) -> Run {
    let mut run = run.clone();
    for &deal in deals {
        run.make_deal(deal);
    }
    run
}

fn follow_ups(run: &Run, deal: Deal) -> impl Iterator<Item = Deal> {
    after(run, &[deal]).deals().into_iter()
}

/// Picks the best next deal or pair of deals. The list is empty if it is time to drive on.
fn plan(cook: &SimulatedCook, run: &Run, trial_seed: u32) -> Vec<Deal> {
    let mut plans = Vec::new();
    for first in run.deals() {
        let seconds = follow_ups(run, first).filter(|second| {
            matches!(
                (first, second),
                (Deal::Sell(_), Deal::Buy(_)) | (Deal::Learn(_), Deal::Drop(_))
            )
        });
        plans.extend(seconds.map(|second| vec![first, second]));
        if !matches!(first, Deal::Sell(_) | Deal::Reroll | Deal::Drive) {
            plans.push(vec![first]);
        }
    }
    let now = expected_takings(cook, run, trial_seed);
    let gain = |deals: &Vec<Deal>| expected_takings(cook, &after(run, deals), trial_seed) / now;
    let rated = plans.into_iter().map(|deals| (gain(&deals), deals));
    match rated.max_by(|(one, _), (other, _)| one.total_cmp(other)) {
        Some((gain, deals)) if gain > WORTHWHILE => deals,
        // A reroll is only useful if enough money is left to buy from the new offers.
        _ if run.allows(Deal::Reroll)
            && after(run, &[Deal::Reroll]).purse
                >= run.next_quota().percent(LEFT_AFTER_REROLL_PCT) =>
        {
            vec![Deal::Reroll]
        }
        _ => Vec::new(),
    }
}

/// The takings that the truck can expect in the next shift. The same `trial_seed` gives the same
/// random numbers, so that two trucks are compared fairly.
fn expected_takings(cook: &SimulatedCook, run: &Run, trial_seed: u32) -> f64 {
    let shift = (run.shift + 1).min(SHIFTS - 1);
    let (on_sale, tiles) = (run.on_sale(shift), run.foods(shift).len());
    let mut gadgets = run.gadgets.clone();
    let mut takings = 0.0;
    for imagined in 0..SHIFTS_IMAGINED {
        let mut plate = Plate {
            portions: 1,
            combo: 3,
            savings: run.savings(shift),
            left: Ms(SHIFT_SECONDS * 1000),
            ..Plate::default()
        };
        for customer in 0..CUSTOMERS {
            let mut random = PlayerRandom::new(trial_seed + imagined * CUSTOMERS + customer);
            // This picks each recipe equally often, and repeats a recipe as often as a real shift
            // does.
            let recipe = (random.below(on_sale.len()) + (imagined * CUSTOMERS + customer) as usize)
                % on_sale.len();
            let item = &on_sale[recipe];
            let makes_mistake =
                random.happens(cook.player.mistake_rate() * item.layers.len() as f64);
            // An order takes from 85% to 115% of its usual time.
            plate.took = cook
                .usual_time(item.layers.len(), tiles)
                .percent(85 + random.below(31) as u32);
            if makes_mistake && !run.forgives() {
                (plate.combo, plate.took) = (1, plate.took.percent(150));
            }
            let lost = if makes_mistake {
                PENALTY + FLASH
            } else {
                Ms(0)
            };
            // The last order counts only by the share of it that there was time for.
            let share = (f64::from(plate.left.0) / f64::from((plate.took + lost).0)).min(1.0);
            plate.left = plate.left - plate.took - lost;
            plate.layers.clone_from(&item.layers);
            plate.tap_places.clear();
            plate.tap_places.extend(
                item.layers
                    .iter()
                    .map(|_| TapPlace::of(random.below(tiles), tiles, KEYS_IN_ROW)),
            );
            (plate.coins_per_layer, plate.stars) = (item.coins_per_layer(), item.stars);
            plate.last_recipe = plate.recipe.replace(recipe);
            plate.customer = customer + 1;
            plate.clean_streak = if makes_mistake {
                1
            } else {
                plate.clean_streak + 1
            };
            let tally = plate.tally(&mut gadgets);
            takings += share * f64::from(tally.total.0);
            plate.combo = (plate.combo + 1).min(MAX_COMBO);
            if plate.left == Ms(0) {
                break;
            }
            plate.left = plate.left + tally.time - FLASH;
        }
        // Cap the counts of growing gadgets, so that they are judged by their second shift.
        if imagined > 0 {
            gadgets
                .iter_mut()
                .zip(&run.gadgets)
                .for_each(|(imagined, real)| {
                    imagined.count = imagined.count.min(real.count + CUSTOMERS)
                });
        }
    }
    takings.max(1.0)
}
