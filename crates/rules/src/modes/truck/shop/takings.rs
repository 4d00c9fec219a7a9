//! The offers and prices of a shop that is paid with takings.

use super::{Deal, GADGETS_ON_OFFER, Shop};
use crate::chance::Chance;
use crate::modes::truck::{Gadget, Run};

// These prices are percentages of the next quota. The first two double with each use in one visit.
const REROLL_PRICE: u32 = 10;
const IMPROVE_PRICE: u32 = 25;
const LEARN_PRICE: u32 = 20;
const DROP_PRICE: u32 = 15;

/// Draws gadgets that the truck does not have.
pub(super) fn draw_gadgets(
    run: &Run,
    chance: &mut Chance,
) -> [Option<&'static Gadget>; GADGETS_ON_OFFER] {
    let mut all = Vec::from_iter(run.setup.rules().gadgets);
    chance.shuffle(&mut all);
    let mut new = all
        .into_iter()
        .filter(|gadget| run.slot_of(gadget).is_none());
    std::array::from_fn(|_| new.next())
}

pub(super) fn price(run: &Run, shop: &Shop, deal: Deal) -> Option<u32> {
    // The doubling stops after 16 times, so that `<<` cannot overflow.
    let doubled = |price: u32, times: u32| price << times.min(16);
    let percent = match deal {
        Deal::Buy(place) => run.offer(place)?.price,
        Deal::Sell(slot) => run.gadgets.get(usize::from(slot))?.gadget.price / 3,
        Deal::Learn(_) => LEARN_PRICE,
        Deal::Improve(_) => doubled(IMPROVE_PRICE, shop.improved),
        Deal::Drop(_) => DROP_PRICE,
        Deal::Reroll => doubled(REROLL_PRICE, shop.rerolls),
        Deal::Drive => 0,
        Deal::Move(_) | Deal::Road(_) | Deal::Endless => return None,
    };
    // Round down to a multiple of 5.
    Some(run.next_stop().quota.percent(percent).0 / 5 * 5)
}
