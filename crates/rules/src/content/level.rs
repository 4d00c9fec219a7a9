//! Levels, and the packs that hold them.

use crate::content::pantry::{Dish, Food};
use crate::content::text::Text;
use crate::content::words::{DISH_FOODS, Vocabulary};
use crate::twists::Twists;
use crate::units::{Coins, Ms};
use std::sync::Arc;

/// The most tiles that a grid can have, which is one for each of twelve keys or gamepad buttons.
pub const MAX_TILES: usize = 12;
pub const MAX_LEVELS: usize = 200;

/// An index into a level's list of ingredients, or into a word level's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ingredient(pub u8);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub name: Option<Text>,
    /// The layers from the bottom up. There is always at least one.
    pub layers: Vec<Ingredient>,
}

impl Recipe {
    pub fn unnamed(layers: Vec<Ingredient>) -> Self {
        Self { name: None, layers }
    }
}

/// A level that can be played. Input from outside only becomes a `Level` through the pack reader,
/// which checks it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub id: u32,
    pub name: Text,
    /// A short text that is shown on the level's card.
    pub note: Option<Text>,
    pub dish: Dish,
    pub ingredients: Vec<&'static Food>,
    pub recipes: Vec<Recipe>,
    /// The words of a word level. [`Level::set_words`] makes its ingredients and recipes from them.
    pub words: Option<Arc<Vocabulary>>,
    pub target: u32,
    pub time_s: u32,
    pub twists: Twists,
    /// The coins for a serve, before the sauce and the combo. Packs cannot set this.
    pub pay: Coins,
    /// Whether the level has no stars and a grid that changes, as in Rush and the Food Truck. Packs
    /// cannot set this.
    pub endless: bool,
}

impl Level {
    /// A level with default values, for use as `Level { .., ..Level::blank() }`.
    pub fn blank() -> Self {
        Self {
            id: 1,
            name: Text::default(),
            note: None,
            dish: Dish::Burger,
            ingredients: Vec::new(),
            recipes: Vec::new(),
            words: None,
            target: 1,
            time_s: 30,
            twists: Twists::default(),
            pay: Coins(25),
            endless: false,
        }
    }

    /// An ingredient's food. A word level has more pieces than foods, so there the foods repeat.
    pub fn food(&self, ingredient: Ingredient) -> &'static Food {
        self.ingredients[usize::from(ingredient.0) % self.ingredients.len()]
    }

    /// The food that `ingredient` lays on a dish that has `height` layers. Whatever a word's pieces
    /// are, they lay the dish's base and then its fillings in turn.
    pub fn food_at(&self, height: usize, ingredient: Ingredient) -> &'static Food {
        match (&self.words, height) {
            (None, _) => self.food(ingredient),
            (Some(_), 0) => self.ingredients[0],
            (Some(_), _) => self.ingredients[1 + (height - 1) % (DISH_FOODS - 1)],
        }
    }

    /// The foods of a dish with these layers, from the bottom up.
    pub fn foods_of(&self, layers: &[Ingredient]) -> Vec<&'static Food> {
        let layers = layers.iter().enumerate();
        layers
            .map(|(height, &layer)| self.food_at(height, layer))
            .collect()
    }

    /// How many different things a fresh tile can hold.
    pub fn tile_kinds(&self) -> usize {
        self.words
            .as_ref()
            .map_or(self.ingredients.len(), |words| words.pieces.len())
    }

    /// Only a word level can be without a clock.
    pub fn has_clock(&self) -> bool {
        self.words.as_ref().is_none_or(|words| words.list.has_clock)
    }

    pub fn ingredient(&self, id: &str) -> Option<Ingredient> {
        let index = self.ingredients.iter().position(|food| food.id == id)?;
        Some(Ingredient(index as u8))
    }

    /// A copy of the level without its id, names and note, none of which affects a round.
    #[must_use]
    pub fn rules(&self) -> Self {
        let unnamed = |recipe: &Recipe| Recipe::unnamed(recipe.layers.clone());
        Self {
            id: 1,
            name: Text::english("-"),
            note: None,
            recipes: self.recipes.iter().map(unnamed).collect(),
            ..self.clone()
        }
    }

    pub fn plays_like(&self, other: &Self) -> bool {
        self.rules() == other.rules()
    }

    pub fn base_time(&self) -> Ms {
        Ms(self.time_s).times(1000)
    }

    /// The orders that one, two and three stars need.
    pub fn star_orders(&self) -> [u32; 3] {
        [1, (self.target / 2).max(1), self.target]
    }

    pub fn stars(&self, orders: u32) -> u8 {
        let reached = self
            .star_orders()
            .into_iter()
            .filter(|&needed| orders >= needed);
        if self.endless {
            0
        } else {
            reached.count() as u8
        }
    }
}

/// A list of levels: the campaign, a restaurant of the Tour, or a pack that a player made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pack {
    pub name: Text,
    /// The levels, in order of id.
    pub levels: Vec<Level>,
}

impl Pack {
    /// Whether the two packs have the same name in some language.
    pub fn is_named_like(&self, other: &Self) -> bool {
        let alike = |ours: &str| {
            other
                .name
                .0
                .iter()
                .any(|(_, name)| name.trim() == ours.trim())
        };
        self.name.0.iter().any(|(_, ours)| alike(ours))
    }

    pub fn level(&self, id: u32) -> Option<&Level> {
        self.levels.iter().find(|level| level.id == id)
    }

    /// The level that passing level `id` opens.
    pub fn after(&self, id: u32) -> Option<&Level> {
        self.levels.iter().find(|level| level.id > id)
    }
}
