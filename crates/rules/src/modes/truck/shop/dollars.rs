//! The offers and prices of a shop that is paid with dollars.

use super::{Deal, GADGETS_ON_OFFER, RECIPES_ON_OFFER, Shop};
use crate::chance::Chance;
use crate::modes::truck::{Gadget, MAX_LEVEL, MenuItem, RankRule, Rarity, Reward, Run};

// The first two prices rise by a dollar with each use in one visit.
const REROLL_PRICE: u32 = 1;
const IMPROVE_PRICE: u32 = 2;
const LEARN_PRICE: u32 = 3;
const DROP_PRICE: u32 = 3;

/// The chance that an offer is a duplicate, in percent for each gadget that the truck has.
const DUPLICATE_PCT: usize = 4;
// These are the chances of the rarities in percent. Every other offer is common.
const RARE_PCT: usize = 11;
const UNCOMMON_PCT: usize = 42;

/// Whether this place of the shop holds the rare gadget that the last road promised.
fn is_reward(run: &Run, shop: &Shop, place: usize) -> bool {
    run.stop.reward == Some(Reward::RareOffer) && shop.rerolls == 0 && place == 0
}

/// Draws three different gadgets. Some are duplicates of the truck's own, unless those are at the
/// highest level.
pub(super) fn draw_gadgets(
    run: &Run,
    shop: &Shop,
    chance: &mut Chance,
) -> [Option<&'static Gadget>; GADGETS_ON_OFFER] {
    let mut all = Vec::from_iter(run.setup.rules().gadgets);
    chance.shuffle(&mut all);
    all.retain(|gadget| {
        run.slot_of(gadget)
            .is_none_or(|slot| run.gadgets[slot].level < MAX_LEVEL)
    });
    std::array::from_fn(|place| {
        // Every offer takes the same draws, so that players who share a seed get the same new gadgets.
        let is_duplicate = chance.below(100) < DUPLICATE_PCT * run.gadgets.len();
        let rarity = match chance.below(100) {
            roll if roll < RARE_PCT || is_reward(run, shop, place) => Rarity::Rare,
            roll if roll < RARE_PCT + UNCOMMON_PCT => Rarity::Uncommon,
            _ => Rarity::Common,
        };
        let duplicate = all.iter().position(|gadget| run.slot_of(gadget).is_some());
        let duplicate = duplicate.filter(|_| is_duplicate && !is_reward(run, shop, place));
        let index =
            duplicate.or_else(|| all.iter().position(|gadget| gadget.rarity == Some(rarity)))?;
        Some(all.remove(index))
    })
}

/// Invents two different recipes that are not on the menu. A second copy of a recipe would widen the
/// menu without the cost of variety.
pub(super) fn draw_recipes(
    run: &Run,
    stars: u32,
    chance: &mut Chance,
) -> [Option<MenuItem>; RECIPES_ON_OFFER] {
    let mut known = run.menu.clone();
    std::array::from_fn(|_| {
        let mut invented = std::iter::repeat_with(|| MenuItem::invent(chance, stars));
        let new = invented.find(|item| known.iter().all(|other| other.layers != item.layers));
        known.extend(new.clone());
        new
    })
}

pub(super) fn price(run: &Run, shop: &Shop, deal: Deal) -> Option<u32> {
    Some(match deal {
        Deal::Buy(place) => {
            let price = run.offer(place)?.price + u32::from(run.setup.has(RankRule::DearGadgets));
            if is_reward(run, shop, place.into()) {
                price / 2
            } else {
                price
            }
        }
        Deal::Sell(slot) => {
            let owned = run.gadgets.get(usize::from(slot))?;
            owned.gadget.price * owned.level / 2
        }
        Deal::Learn(_) => LEARN_PRICE,
        Deal::Improve(_) => IMPROVE_PRICE + shop.improved,
        Deal::Drop(_) => DROP_PRICE,
        Deal::Reroll => REROLL_PRICE + shop.rerolls,
        Deal::Drive | Deal::Move(_) | Deal::Road(_) => 0,
        Deal::Endless => return None,
    })
}
