//! The shop that opens between shifts. Its offers and prices depend on the edition's money, and
//! each kind of money has a file here.

mod dollars;
mod takings;

use super::{
    Gadget, MAX_LEVEL, MAX_RECIPES, MAX_STARS, MIN_RECIPES, MenuItem, Money, Owned, Run, SHIFTS,
    Stop, Wages,
};
use crate::chance::{Chance, Stream};

const GADGETS_ON_OFFER: usize = 3;
const RECIPES_ON_OFFER: usize = 2;

/// One action in the shop. Its number is an index into the offers, the slots, the menu or the roads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deal {
    /// Buys a gadget, or a level for one that the truck already has.
    Buy(u8),
    Sell(u8),
    Learn(u8),
    Improve(u8),
    Drop(u8),
    Reroll,
    /// Starts the next shift, on the road that is chosen.
    Drive,
    /// Swaps a gadget with the one before it.
    Move(u8),
    /// Chooses a road. The choice can be changed until the truck drives.
    Road(u8),
    /// Opens the shop again after a win, so that the run goes on until a shift is lost.
    Endless,
}

/// Makes a deal of one kind from an index.
type Maker = fn(u8) -> Deal;

impl Deal {
    /// Each kind of deal, with its name in a file. Codes number the kinds in this order.
    pub const KINDS: [(&str, Maker); 10] = [
        ("buy", Self::Buy),
        ("sell", Self::Sell),
        ("learn", Self::Learn),
        ("improve", Self::Improve),
        ("drop", Self::Drop),
        ("reroll", |_| Self::Reroll),
        ("drive", |_| Self::Drive),
        ("move", Self::Move),
        ("road", Self::Road),
        ("endless", |_| Self::Endless),
    ];
    /// The greatest length of any list in the shop.
    pub const LONGEST_LIST: u8 = 5;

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
            Self::Move(place) => (7, Some(place)),
            Self::Road(place) => (8, Some(place)),
            Self::Endless => (9, None),
        }
    }
}

/// What the shop has on offer. An offer becomes `None` once it is taken.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shop {
    pub gadgets: [Option<&'static Gadget>; GADGETS_ON_OFFER],
    pub recipes: [Option<MenuItem>; RECIPES_ON_OFFER],
    /// The stops that the next shift can be at.
    pub roads: Vec<Stop>,
    /// The index of the road that is chosen.
    pub road: usize,
    /// What the last shift paid, if the money is dollars.
    pub wages: Option<Wages>,
    pub(crate) rerolls: u32,
    improved: u32,
}

impl Run {
    pub(super) fn open_shop(&mut self, wages: Option<Wages>) {
        self.shop = Some(Shop {
            roads: self.choices(self.shift() + 1),
            wages,
            ..Shop::default()
        });
        self.stock_shop();
    }

    /// Draws the offers. They depend on the seed, the shift, the rerolls and the truck's gadgets.
    pub(super) fn stock_shop(&mut self) {
        let Some(mut shop) = self.shop.take() else {
            return;
        };
        // The factor of 1000 gives each pair of a shift and a reroll its own random numbers.
        let mut chance = Chance::nth(
            self.seed,
            Stream::Shop,
            self.shift() as u32 * 1000 + shop.rerolls,
        );
        let stars = (self.shift() as u32 / 2).min(MAX_STARS);
        match self.setup.rules().money {
            Money::Takings => {
                shop.gadgets = takings::draw_gadgets(self, &mut chance);
                shop.recipes = std::array::from_fn(|_| Some(MenuItem::invent(&mut chance, stars)));
            }
            Money::Dollars => {
                shop.gadgets = dollars::draw_gadgets(self, &shop, &mut chance);
                shop.recipes = dollars::draw_recipes(self, stars, &mut chance);
            }
        }
        self.shop = Some(shop);
    }

    /// The slot that holds this gadget, if the truck has it.
    pub fn slot_of(&self, gadget: &Gadget) -> Option<usize> {
        self.gadgets
            .iter()
            .position(|owned| owned.gadget.id == gadget.id)
    }

    /// The gadget that is on offer at this place of the shop.
    pub fn offer(&self, place: u8) -> Option<&'static Gadget> {
        *self.shop.as_ref()?.gadgets.get(usize::from(place))?
    }

    /// What a deal costs, or what a sale brings in. Returns `None` if the deal names something that
    /// is not there.
    pub fn price(&self, deal: Deal) -> Option<u32> {
        let shop = self.shop.as_ref()?;
        let is_there = match deal {
            Deal::Learn(place) => shop.recipes.get(usize::from(place))?.is_some(),
            Deal::Improve(place) | Deal::Drop(place) => usize::from(place) < self.menu.len(),
            Deal::Move(slot) => (1..self.gadgets.len()).contains(&slot.into()),
            Deal::Road(road) => {
                usize::from(road) < shop.roads.len() && usize::from(road) != shop.road
            }
            // The price of a gadget is only found if the gadget is there.
            Deal::Buy(_) | Deal::Sell(_) | Deal::Reroll | Deal::Drive => true,
            Deal::Endless => false,
        };
        match self.setup.rules().money {
            _ if !is_there => None,
            Money::Takings => takings::price(self, shop, deal),
            Money::Dollars => dollars::price(self, shop, deal),
        }
    }

    /// Whether the limits on slots, levels, recipes and stars allow a deal. The price is not checked.
    pub fn has_room_for(&self, deal: Deal) -> bool {
        match deal {
            Deal::Buy(place) => match self.offer(place).and_then(|gadget| self.slot_of(gadget)) {
                Some(slot) => self.gadgets[slot].level < MAX_LEVEL,
                None => self.gadgets.len() < self.setup.slots(),
            },
            Deal::Learn(_) => self.menu.len() < MAX_RECIPES,
            Deal::Improve(place) => self
                .menu
                .get(usize::from(place))
                .is_some_and(|item| item.stars < MAX_STARS),
            Deal::Drop(_) => self.menu.len() > MIN_RECIPES,
            Deal::Sell(_)
            | Deal::Reroll
            | Deal::Drive
            | Deal::Move(_)
            | Deal::Road(_)
            | Deal::Endless => true,
        }
    }

    pub fn allows(&self, deal: Deal) -> bool {
        if deal == Deal::Endless {
            let has_endless = self.setup.rules().endless_step_pct.is_some();
            return has_endless && self.cleared == SHIFTS && !self.is_endless;
        }
        let affordable = |price| price <= self.purse || matches!(deal, Deal::Sell(_));
        self.price(deal).is_some_and(affordable) && self.has_room_for(deal)
    }

    /// Every deal that can be made now.
    pub fn deals(&self) -> Vec<Deal> {
        let mut all = Vec::from_iter(
            Deal::KINDS
                .iter()
                .flat_map(|&(_, deal_at)| (0..Deal::LONGEST_LIST).map(deal_at)),
        );
        // Some kinds ignore the index, so the list holds each of those several times in a row.
        all.dedup();
        all.retain(|&deal| self.allows(deal));
        all
    }

    /// Carries out a deal whose offer, slot or recipe exists. The caller has to follow up a reroll by
    /// stocking the shop, a drive by beginning the shift, and going endless by opening the shop.
    pub(crate) fn make_deal(&mut self, deal: Deal) {
        self.is_endless |= deal == Deal::Endless;
        let (price, Some(shop)) = (self.price(deal).unwrap_or_default(), &mut self.shop) else {
            return;
        };
        self.purse = match deal {
            Deal::Sell(_) => self.purse.saturating_add(price),
            _ => self.purse.saturating_sub(price),
        };
        match deal {
            Deal::Buy(place) => {
                let Some(gadget) = shop.gadgets[usize::from(place)].take() else {
                    return;
                };
                match self.slot_of(gadget) {
                    Some(slot) => self.gadgets[slot].level += 1,
                    None => self.gadgets.push(Owned::new(gadget)),
                }
            }
            Deal::Sell(slot) => _ = self.gadgets.remove(slot.into()),
            Deal::Learn(place) => self.menu.extend(shop.recipes[usize::from(place)].take()),
            Deal::Improve(place) => {
                self.menu[usize::from(place)].stars += 1;
                shop.improved += 1;
            }
            Deal::Drop(place) => drop(self.menu.remove(place.into())),
            Deal::Reroll => shop.rerolls += 1,
            Deal::Move(slot) => self.gadgets.swap(usize::from(slot) - 1, slot.into()),
            Deal::Road(road) => shop.road = road.into(),
            Deal::Drive => (self.stop, self.shop) = (shop.roads[shop.road], None),
            Deal::Endless => {}
        }
    }

    /// The run as it would be after these deals. It does not draw new offers or begin a shift.
    #[must_use]
    pub(crate) fn after(&self, deals: &[Deal]) -> Self {
        let mut run = self.clone();
        for &deal in deals {
            run.make_deal(deal);
        }
        run
    }
}
