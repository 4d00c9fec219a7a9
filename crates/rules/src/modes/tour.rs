//! The restaurants of the World Tour. Their levels are packs, in `tour/DISH.json`.

use crate::content::pantry::Dish;

/// The number of campaign stars that open the first restaurant.
pub const OPENS_AT_STARS: u32 = 15;
/// The number of levels in each restaurant. The last level is the boss, and passing it opens the
/// next restaurant.
pub const LEVELS: u32 = 8;

#[derive(Debug, PartialEq, Eq)]
pub struct Restaurant {
    /// The restaurant's pack id.
    pub id: &'static str,
    pub dish: Dish,
    /// The twist that the restaurant introduces, by its name in a pack's file.
    pub teaches: &'static str,
}

#[rustfmt::skip]
pub static RESTAURANTS: [Restaurant; 6] = [
    Restaurant { id: "tour-tacos", dish: Dish::Tacos, teaches: "requests" },
    Restaurant { id: "tour-sushi", dish: Dish::Sushi, teaches: "spoiled" },
    Restaurant { id: "tour-pizza", dish: Dish::Pizza, teaches: "vip" },
    Restaurant { id: "tour-pancakes", dish: Dish::Pancakes, teaches: "timing" },
    Restaurant { id: "tour-icecream", dish: Dish::IceCream, teaches: "memory" },
    Restaurant { id: "tour-noodles", dish: Dish::Noodles, teaches: "line" },
];

impl Restaurant {
    pub fn find(pack: &str) -> Option<&'static Self> {
        RESTAURANTS.iter().find(|restaurant| restaurant.id == pack)
    }

    pub fn previous(&self) -> Option<&'static Self> {
        RESTAURANTS
            .windows(2)
            .find(|pair| pair[1].id == self.id)
            .map(|pair| &pair[0])
    }

    pub fn next(&self) -> Option<&'static Self> {
        RESTAURANTS
            .iter()
            .find(|other| other.previous().is_some_and(|before| before.id == self.id))
    }
}
