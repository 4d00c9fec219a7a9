//! The five restaurants of the World Tour. Their levels are packs, in `tour/DISH.json`.

use crate::pantry::Dish;
use crate::text::Phrase;

/// The campaign stars that open the first restaurant.
pub const OPENS_AT_STARS: u32 = 15;
/// Levels in each restaurant. The last is its boss; passing it opens the next restaurant.
pub const LEVELS: u32 = 8;

#[derive(Debug, PartialEq, Eq)]
pub struct Restaurant {
    /// Its pack id.
    pub id: &'static str,
    pub dish: Dish,
    pub name: Phrase,
}

#[rustfmt::skip]
pub static RESTAURANTS: [Restaurant; 5] = [
    Restaurant { id: "tour-tacos", dish: Dish::Tacos, name: Phrase("Taquería Sol", "Taquería Sol") },
    Restaurant { id: "tour-sushi", dish: Dish::Sushi, name: Phrase("Fuji Sushi Bar", "Barra de Sushi Fuji") },
    Restaurant { id: "tour-pizza", dish: Dish::Pizza, name: Phrase("Pizzeria Vesuvio", "Pizzería Vesubio") },
    Restaurant { id: "tour-pancakes", dish: Dish::Pancakes, name: Phrase("Maple Lodge", "Cabaña del Arce") },
    Restaurant { id: "tour-icecream", dish: Dish::IceCream, name: Phrase("Aurora Parlour", "Heladería Aurora") },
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
