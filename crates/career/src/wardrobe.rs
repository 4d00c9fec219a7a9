//! The wardrobe holds things to buy that change how the game looks or sounds. None changes the
//! rules.

use crate::progress::Progress;
use crate::trophies;
use chefdash_rules::units::Coins;

/// The player wears at most one item in each slot. An empty slot has the default look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Theme,
    Plate,
    Outfit,
    Sound,
}

impl Slot {
    pub const ALL: [Self; 4] = [Self::Theme, Self::Plate, Self::Outfit, Self::Sound];

    /// The prefix of the ids of this slot's items.
    pub fn id(self) -> &'static str {
        ["theme", "plate", "outfit", "sound"][self as usize]
    }
}

/// What an item requires besides its price. Coins can be earned by playing one easy level again and
/// again, so the dearer items also need stars or trophies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Nothing,
    /// This many stars from the campaign and the Tour together.
    Stars(u32),
    Trophies(u32),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Item {
    pub id: &'static str,
    pub slot: Slot,
    pub price: Coins,
    pub need: Need,
}

/// All the items, cheapest first.
#[rustfmt::skip]
pub static ITEMS: [Item; 13] = {
    use Need::{Nothing, Stars, Trophies};
    use Slot::{Outfit, Plate, Sound, Theme};
    const fn item(id: &'static str, slot: Slot, price: u32, need: Need) -> Item {
        Item { id, slot, price: Coins(price), need }
    }
    [
        item("outfit-bandana", Outfit, 600, Nothing),
        item("plate-basket", Plate, 2_000, Nothing),
        item("sound-chip", Sound, 4_000, Nothing),
        item("theme-seaside", Theme, 7_000, Nothing),
        item("sound-marimba", Sound, 11_000, Nothing),
        item("plate-slate", Plate, 16_000, Nothing),
        item("theme-neon", Theme, 22_000, Stars(20)),
        item("outfit-pirate", Outfit, 28_000, Stars(35)),
        item("theme-winter", Theme, 35_000, Trophies(6)),
        item("sound-bells", Sound, 45_000, Trophies(8)),
        item("theme-space", Theme, 55_000, Stars(100)),
        item("plate-gold", Plate, 70_000, Trophies(10)),
        item("outfit-royal", Outfit, 90_000, Trophies(12)),
    ]
};

pub fn find(id: &str) -> Option<&'static Item> {
    ITEMS.iter().find(|item| item.id == id)
}

impl Item {
    /// The name of the item's look or sound, which is its id without the slot's prefix. For
    /// `theme-neon` it is `neon`.
    pub fn look(&self) -> &'static str {
        &self.id[self.slot.id().len() + 1..]
    }

    /// The player's progress towards the item's [`Need`], as the stars or trophies that the player
    /// has and the number that the item needs. An item that needs nothing gives `(0, 0)`.
    pub fn standing(&self, progress: &Progress) -> (u32, u32) {
        match self.need {
            Need::Nothing => (0, 0),
            Need::Stars(stars) => (progress.all_stars(), stars),
            Need::Trophies(trophies) => (trophies::won(progress), trophies),
        }
    }

    pub fn is_unlocked(&self, progress: &Progress) -> bool {
        let (earned, needed) = self.standing(progress);
        earned >= needed
    }
}

impl Progress {
    pub fn owns(&self, item: &Item) -> bool {
        self.owned.iter().any(|id| id == item.id)
    }

    /// The item worn in a slot, or `None` if the slot has its default look.
    pub fn worn(&self, slot: Slot) -> Option<&'static Item> {
        let mut worn = self.wearing.iter().filter_map(|id| find(id));
        worn.find(|item| item.slot == slot)
    }

    pub fn can_buy(&self, item: &Item) -> bool {
        !self.owns(item) && self.wallet >= item.price && item.is_unlocked(self)
    }

    /// Buys an item and puts it on. Returns false, and changes nothing, unless
    /// [`Progress::can_buy`] allows it.
    pub fn buy_item(&mut self, item: &Item) -> bool {
        if !self.can_buy(item) {
            return false;
        }
        self.wallet = self.wallet - item.price;
        self.owned.push(item.id.into());
        self.wear(item)
    }

    /// Puts an item on. Returns false, and changes nothing, if the player does not own it.
    pub fn wear(&mut self, item: &Item) -> bool {
        let owned = self.owns(item);
        if owned {
            self.take_off(item.slot);
            self.wearing.push(item.id.into());
        }
        owned
    }

    pub fn take_off(&mut self, slot: Slot) {
        self.wearing.retain(|id| !id.starts_with(slot.id()));
    }
}
