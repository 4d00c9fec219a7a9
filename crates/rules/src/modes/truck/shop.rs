//! The shop that opens between shifts. Its prices are shares of the next quota.

use super::{Gadget, MAX_RECIPES, MAX_STARS, MIN_RECIPES, MenuItem, Owned, Run};
use crate::chance::{Chance, Stream};
use crate::units::Coins;

/// How many gadgets a truck holds.
pub const SLOTS: usize = 5;
const GADGETS_ON_OFFER: usize = 3;
const RECIPES_ON_OFFER: usize = 2;
// These prices are percentages of the next quota. The first two double with each use in one visit.
const REROLL_PRICE: u32 = 10;
const IMPROVE_PRICE: u32 = 25;
const LEARN_PRICE: u32 = 20;
const DROP_PRICE: u32 = 15;

/// One action in the shop. Its number is an index into the offers, the slots or the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deal {
    Buy(u8),
    Sell(u8),
    Learn(u8),
    Improve(u8),
    Drop(u8),
    Reroll,
    /// Starts the next shift.
    Drive,
}

/// Makes a deal of one kind from an index.
type Maker = fn(u8) -> Deal;

impl Deal {
    /// Each kind of deal, with its name in a file. Codes number the kinds in this order.
    pub const KINDS: [(&str, Maker); 7] = [
        ("buy", Self::Buy),
        ("sell", Self::Sell),
        ("learn", Self::Learn),
        ("improve", Self::Improve),
        ("drop", Self::Drop),
        ("reroll", |_| Self::Reroll),
        ("drive", |_| Self::Drive),
    ];
    /// The greatest length of any list in the shop.
    pub const PLACES: u8 = 5;

    /// The deal's index in [`Deal::KINDS`], and the index that the deal carries, if any.
    pub fn parts(self) -> (usize, Option<u8>) {
        match self {
            Self::Buy(place) => (0, Some(place)),
            Self::Sell(place) => (1, Some(place)),
            Self::Learn(place) => (2, Some(place)),
            Self::Improve(place) => (3, Some(place)),
            Self::Drop(place) => (4, Some(place)),
            Self::Reroll => (5, None),
            Self::Drive => (6, None),
        }
    }
}

/// What the shop has on offer. An offer becomes `None` once it is taken.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shop {
    pub gadgets: [Option<&'static Gadget>; GADGETS_ON_OFFER],
    pub recipes: [Option<MenuItem>; RECIPES_ON_OFFER],
    rerolls: u32,
    improved: u32,
}

impl Run {
    /// Draws the offers. They depend on the seed, the shift and the rerolls, and they leave out
    /// gadgets that the truck already has.
    pub(super) fn stock_shop(&mut self, seed: u32) {
        let mut shop = self.shop.take().unwrap_or_default();
        // The factor of 1000 gives each pair of a shift and a reroll its own random numbers.
        let mut chance = Chance::nth(seed, Stream::Shop, self.shift as u32 * 1000 + shop.rerolls);
        let mut all = Vec::from_iter(self.setup.rules().gadgets);
        chance.shuffle(&mut all);
        let mut new = all
            .into_iter()
            .filter(|&gadget| self.gadgets.iter().all(|owned| owned.gadget != gadget));
        shop.gadgets = shop.gadgets.map(|_| new.next());
        shop.recipes = shop
            .recipes
            .map(|_| Some(MenuItem::invent(&mut chance, self.shift as u32 / 2)));
        self.shop = Some(shop);
    }

    /// What a deal costs, or what a sale brings in. Returns `None` if the deal names something that
    /// is not there.
    pub fn price(&self, deal: Deal) -> Option<Coins> {
        let shop = self.shop.as_ref()?;
        // The doubling stops after 16 times, so that the shift cannot overflow.
        let doubled = |price: u32, times: u32| price << times.min(16);
        let percent = match deal {
            Deal::Buy(place) => shop.gadgets.get(usize::from(place)).copied()??.price,
            Deal::Sell(slot) => self.gadgets.get(usize::from(slot))?.gadget.price / 3,
            Deal::Learn(place) => shop
                .recipes
                .get(usize::from(place))?
                .as_ref()
                .map(|_| LEARN_PRICE)?,
            Deal::Improve(place) => self
                .menu
                .get(usize::from(place))
                .map(|_| doubled(IMPROVE_PRICE, shop.improved))?,
            Deal::Drop(place) => self.menu.get(usize::from(place)).map(|_| DROP_PRICE)?,
            Deal::Reroll => doubled(REROLL_PRICE, shop.rerolls),
            Deal::Drive => 0,
        };
        // Round down to a multiple of 5.
        Some(Coins(self.next_quota().percent(percent).0 / 5 * 5))
    }

    /// Whether the limits on slots, recipes and stars allow a deal. The price is not checked.
    pub fn has_room_for(&self, deal: Deal) -> bool {
        match deal {
            Deal::Buy(_) => self.gadgets.len() < SLOTS,
            Deal::Learn(_) => self.menu.len() < MAX_RECIPES,
            Deal::Improve(place) => self
                .menu
                .get(usize::from(place))
                .is_some_and(|item| item.stars < MAX_STARS),
            Deal::Drop(_) => self.menu.len() > MIN_RECIPES,
            Deal::Sell(_) | Deal::Reroll | Deal::Drive => true,
        }
    }

    pub fn allows(&self, deal: Deal) -> bool {
        let affordable = |price| price <= self.purse || matches!(deal, Deal::Sell(_));
        self.price(deal).is_some_and(affordable) && self.has_room_for(deal)
    }

    /// Every deal that can be made now.
    pub fn deals(&self) -> Vec<Deal> {
        let mut all = Vec::from_iter(
            Deal::KINDS
                .iter()
                .flat_map(|&(_, deal_at)| (0..Deal::PLACES).map(deal_at)),
        );
        // `Reroll` and `Drive` ignore the index, so the list holds each of them several times in a
        // row.
        all.dedup();
        all.retain(|&deal| self.allows(deal));
        all
    }

    /// Carries out a deal that is allowed. After a reroll the caller must stock the shop, and after
    /// a drive it must begin the shift.
    pub(crate) fn make_deal(&mut self, deal: Deal) {
        let (price, Some(shop)) = (self.price(deal).unwrap_or_default(), &mut self.shop) else {
            return;
        };
        self.purse = match deal {
            Deal::Sell(_) => self.purse + price,
            _ => self.purse - price,
        };
        match deal {
            Deal::Buy(place) => {
                let bought = shop.gadgets[usize::from(place)].take();
                self.gadgets
                    .extend(bought.map(|gadget| Owned { gadget, count: 0 }));
            }
            Deal::Sell(slot) => drop(self.gadgets.remove(slot.into())),
            Deal::Learn(place) => self.menu.extend(shop.recipes[usize::from(place)].take()),
            Deal::Improve(place) => {
                self.menu[usize::from(place)].stars += 1;
                shop.improved += 1;
            }
            Deal::Drop(place) => drop(self.menu.remove(place.into())),
            Deal::Reroll => shop.rerolls += 1,
            Deal::Drive => self.shop = None,
        }
    }
}
