//! The recipes that a truck's customers order from.

use crate::chance::Chance;
use crate::content::level::Ingredient;
use crate::modes::daily::invent_burger;

pub const MIN_RECIPES: usize = 2;
pub const MAX_RECIPES: usize = 5;
/// A recipe can be improved this many times.
pub const MAX_STARS: u32 = 5;

// These are the foods' indexes in the pantry.
pub(super) const BUN: u8 = 0;
pub(super) const PATTY: u8 = 1;
pub(super) const CHEESE: u8 = 2;
pub(super) const LETTUCE: u8 = 3;
pub(super) const TOMATO: u8 = 4;
pub(super) const BACON: u8 = 5;
pub(super) const ONION: u8 = 6;
pub(super) const MUSHROOM: u8 = 7;

/// A menu that a run can start with.
#[derive(Debug, PartialEq, Eq)]
pub struct Menu {
    pub id: &'static str,
    recipes: [&'static [u8]; 3],
}

/// Winning a run with one menu unlocks the next.
#[rustfmt::skip]
pub static MENUS: [Menu; 5] = [
    Menu { id: "classic", recipes: [&[BUN, PATTY, CHEESE], &[BUN, PATTY, CHEESE, BACON], &[BUN, CHEESE, LETTUCE, TOMATO]] },
    Menu { id: "garden", recipes: [&[BUN, LETTUCE, TOMATO], &[BUN, LETTUCE, LETTUCE, ONION], &[BUN, TOMATO, ONION, MUSHROOM]] },
    Menu { id: "smokehouse", recipes: [&[BUN, PATTY, BACON], &[BUN, PATTY, PATTY, ONION], &[BUN, PATTY, BACON, BACON, ONION]] },
    Menu { id: "sliders", recipes: [&[BUN, PATTY], &[BUN, CHEESE, CHEESE], &[BUN, PATTY, MUSHROOM]] },
    Menu { id: "towers", recipes: [&[BUN, PATTY, CHEESE, BUN, PATTY], &[BUN, CHEESE, LETTUCE, TOMATO, TOMATO], &[BUN, PATTY, PATTY, CHEESE, LETTUCE, TOMATO]] },
];

impl Menu {
    pub fn items(&self) -> Vec<MenuItem> {
        self.recipes
            .iter()
            .map(|recipe| MenuItem::new(recipe))
            .collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuItem {
    /// The recipe's layers, as indexes in the pantry.
    pub layers: Vec<Ingredient>,
    /// How often the recipe has been improved.
    pub stars: u32,
}

impl MenuItem {
    pub(super) fn new(layers: &[u8]) -> Self {
        let layers = layers.iter().copied().map(Ingredient).collect();
        Self { layers, stars: 0 }
    }

    /// Invents a burger of three to five layers for the shop to offer. With a chance of one in two,
    /// one filling is then repeated, because several gadgets reward a doubled layer.
    pub(super) fn invent(chance: &mut Chance, stars: u32) -> Self {
        let size = 3 + chance.below(3);
        let mut layers = invent_burger(chance, usize::from(MUSHROOM) + 1, size);
        if chance.below(2) == 0 {
            let at = 1 + chance.below(layers.len() - 1);
            layers.insert(at, layers[at]);
        }
        Self { layers, stars }
    }
}
