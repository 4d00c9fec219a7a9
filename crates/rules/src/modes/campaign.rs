//! The twenty levels of the campaign.

use crate::content::level::{Ingredient, Level, Pack, Recipe};
use crate::content::pantry::Dish;
use crate::content::text::Text;
use crate::modes::{PackId, Stage};

pub const ID: &str = "campaign";
pub const LEVELS: u32 = 20;
/// From this level on, a typical simulated player needs the oven for three stars.
pub const OVEN_ADVISED_FROM: u32 = 14;

const BUN: u8 = 0;
const PATTY: u8 = 1;
const CHEESE: u8 = 2;
const LETTUCE: u8 = 3;
const TOMATO: u8 = 4;
const BACON: u8 = 5;
const ONION: u8 = 6;
const MUSHROOM: u8 = 7;

/// The name, number of ingredients, target and seconds of the first levels. Later levels use a
/// formula.
const AUTHORED: [(&str, u32, u32, u32); 3] = [
    ("Burger Station", 3, 3, 40),
    ("Green Diner", 5, 4, 45),
    ("Bacon & Grill", 7, 5, 50),
];

/// Each row holds one level's recipes, starting at level 1.
#[rustfmt::skip]
const RECIPES: [&[&[u8]]; LEVELS as usize] = [
    &[&[BUN, PATTY, CHEESE], &[BUN, PATTY, PATTY, CHEESE], &[BUN, PATTY, CHEESE, CHEESE]],
    &[&[BUN, PATTY, CHEESE], &[BUN, LETTUCE, TOMATO], &[BUN, CHEESE, LETTUCE, TOMATO], &[BUN, PATTY, CHEESE, TOMATO]],
    &[&[BUN, PATTY, CHEESE, BACON], &[BUN, LETTUCE, TOMATO, ONION], &[BUN, PATTY, LETTUCE, TOMATO, BACON], &[BUN, PATTY, CHEESE, BACON, ONION]],
    &[&[BUN, PATTY, CHEESE, TOMATO], &[BUN, CHEESE, LETTUCE, LETTUCE, TOMATO]],
    &[&[BUN, PATTY, CHEESE, BACON], &[BUN, CHEESE, LETTUCE, TOMATO, TOMATO]],
    &[&[BUN, PATTY, LETTUCE, TOMATO, BACON], &[BUN, PATTY, PATTY, CHEESE, TOMATO]],
    &[&[BUN, PATTY, CHEESE, BACON, BACON], &[BUN, CHEESE, CHEESE, LETTUCE, TOMATO]],
    &[&[BUN, PATTY, PATTY, CHEESE, BACON], &[BUN, CHEESE, LETTUCE, LETTUCE, TOMATO]],
    &[&[BUN, PATTY, LETTUCE, TOMATO, BACON], &[BUN, PATTY, CHEESE, CHEESE, TOMATO]],
    &[&[BUN, CHEESE, LETTUCE, TOMATO, ONION], &[BUN, PATTY, CHEESE, BACON, ONION]],
    &[&[BUN, PATTY, CHEESE, ONION], &[BUN, PATTY, LETTUCE, BACON, ONION]],
    &[&[BUN, LETTUCE, TOMATO, ONION], &[BUN, PATTY, CHEESE, TOMATO, BACON]],
    &[&[BUN, PATTY, BACON, ONION], &[BUN, CHEESE, LETTUCE, TOMATO, ONION]],
    &[&[BUN, PATTY, CHEESE, ONION], &[BUN, LETTUCE, TOMATO, BACON, ONION]],
    &[&[BUN, PATTY, CHEESE, MUSHROOM], &[BUN, LETTUCE, TOMATO, ONION, MUSHROOM]],
    &[&[BUN, CHEESE, LETTUCE, MUSHROOM], &[BUN, PATTY, BACON, ONION, MUSHROOM]],
    &[&[BUN, PATTY, BACON, MUSHROOM], &[BUN, CHEESE, LETTUCE, TOMATO, MUSHROOM]],
    &[&[BUN, LETTUCE, ONION, MUSHROOM], &[BUN, PATTY, CHEESE, BACON, MUSHROOM]],
    &[&[BUN, CHEESE, TOMATO, MUSHROOM], &[BUN, PATTY, LETTUCE, BACON, ONION]],
    &[&[BUN, PATTY, BACON, MUSHROOM], &[BUN, CHEESE, LETTUCE, ONION, MUSHROOM]],
];

pub fn level(id: u32) -> Option<Level> {
    let index = id.checked_sub(1)? as usize;
    let recipes = RECIPES.get(index)?;
    let (name, ingredients, target, time_s) = match AUTHORED.get(index) {
        Some(&(name, ingredients, target, time_s)) => {
            (Text::english(name), ingredients, target, time_s)
        }
        // Later levels have more ingredients (up to 8), a higher target and less time (down to 30
        // seconds).
        None => (
            Text::english(format!("Kitchen Arcade Expo {id}")),
            (5 + id / 5).min(8),
            4 + id / 2,
            (55 - id * id / 15).max(30),
        ),
    };
    Some(Level {
        id,
        name,
        ingredients: Dish::Burger.foods().take(ingredients as usize).collect(),
        recipes: recipes
            .iter()
            .map(|layers| Recipe::unnamed(layers.iter().copied().map(Ingredient).collect()))
            .collect(),
        target,
        time_s,
        ..Level::blank()
    })
}

pub fn pack() -> Pack {
    Pack {
        name: Text::english("Campaign"),
        levels: (1..=LEVELS).filter_map(level).collect(),
    }
}

/// The level with this id, or level 1 if there is none.
pub fn stage(id: u32) -> Stage {
    level(id).map_or_else(|| stage(1), |level| Stage::plain(PackId::Campaign, level))
}
