//! Ways to shop that take no thought. A [`Deal`] is one action in the shop, such as buying or selling.
//! Each function returns the next deals to make, or none if it is time to drive on.

use crate::modes::truck::{Deal, Gadget, GadgetEffect, Run};
use crate::sim::random::PlayerRandom;

/// The most deals that the random picker makes in one visit.
const RANDOM_DEALS: usize = 6;

/// Shops at random. `step` counts the calls in this visit: the first picks a road, and each later one
/// picks a deal, which is a purchase if one is possible. A gadget is only sold if the slots are full
/// and the sale makes another affordable.
pub(super) fn at_random(run: &Run, random: &mut PlayerRandom, step: usize) -> Vec<Deal> {
    if step == 0 {
        // The shop starts with road 0 selected, so picking that one changes nothing.
        return vec![Deal::Road(random.below(2) as u8)];
    }
    let is_purchase = |deal: &Deal| matches!(deal, Deal::Buy(_));
    let mut deals = run.deals();
    deals.retain(|&deal| match deal {
        Deal::Sell(_) => {
            run.gadgets.len() == run.setup.slots()
                && run.after(&[deal]).deals().iter().any(is_purchase)
        }
        Deal::Drive | Deal::Move(_) | Deal::Road(_) => false,
        _ => true,
    });
    if deals.iter().any(is_purchase) {
        deals.retain(is_purchase);
    }
    if deals.is_empty() || step > RANDOM_DEALS {
        return Vec::new();
    }
    vec![deals[random.below(deals.len())]]
}

/// Buys the affordable gadget whose card shows the biggest multiplier. If the slots are full, it
/// sells the one with the smallest to make room.
pub(super) fn biggest_multiplier(run: &Run) -> Vec<Deal> {
    // `Times` holds a percentage, so it always outranks `Mult`, which adds a small number.
    let multiplier = |gadget: &Gadget| match gadget.effect {
        GadgetEffect::Times(percent) => percent,
        GadgetEffect::Mult(mult) => mult,
        _ => 0,
    };
    let smallest = (0..run.gadgets.len()).min_by_key(|&slot| multiplier(run.gadgets[slot].gadget));
    let purchases = (0..Deal::LONGEST_LIST).filter_map(|offer_index| {
        let (offer, buy) = (run.offer(offer_index)?, Deal::Buy(offer_index));
        if run.allows(buy) {
            return Some((multiplier(offer), vec![buy]));
        }
        let slot =
            smallest.filter(|&slot| multiplier(run.gadgets[slot].gadget) < multiplier(offer))?;
        let sell = Deal::Sell(slot as u8);
        let helps = !run.has_room_for(buy) && run.after(&[sell]).allows(buy);
        helps.then(|| (multiplier(offer), vec![sell, buy]))
    });
    purchases
        .max_by_key(|&(multiplier, _)| multiplier)
        .map_or(Vec::new(), |(_, deals)| deals)
}
