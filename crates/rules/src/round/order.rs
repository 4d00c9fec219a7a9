//! Orders, and the queue that draws them.

use super::Terms;
use crate::chance::{Chance, Stream};
use crate::level::{Ingredient, Level};
use crate::pantry::Dish;
use crate::rush;
use crate::text::{Language, Phrase};
use crate::twists::Requests;

const BACON: Phrase = Phrase("Mega Bacon Burger", "Mega Hamburguesa con Tocino");
const VEGGIE: Phrase = Phrase("Fresh Veggie Burger", "Hamburguesa Vegetal Fresca");
const CHEESE: Phrase = Phrase("Classic Cheeseburger", "Clásica con Queso");
const HOUSE: Phrase = Phrase("House Burger", "Hamburguesa de la Casa");
const MEAT_AND_FISH: [&str; 8] = [
    "patty",
    "beef",
    "chicken",
    "salmon",
    "tuna",
    "shrimp",
    "roe",
    "pepperoni",
];

/// A customer's change to the printed recipe, at its layer `at`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub at: usize,
    pub ingredient: Ingredient,
    /// Twice the layer, or else none of it.
    pub double: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    /// From 0.
    pub number: u32,
    /// What has to be built, the request included.
    pub layers: Vec<Ingredient>,
    /// Its index in the level's recipes; Rush invents its own.
    pub recipe: Option<usize>,
    pub request: Option<Request>,
    pub vip: bool,
    /// What the spoiled tile looks like, where there is one.
    pub spoiled_as: Ingredient,
}

impl Order {
    pub fn name<'a>(&self, level: &'a Level, language: Language) -> &'a str {
        if let Some(name) = self
            .recipe
            .and_then(|index| level.recipes[index].name.as_ref())
        {
            return name.get(language);
        }
        let has = |id: &str| self.layers.iter().any(|&layer| level.food(layer).id == id);
        let phrase = match level.dish {
            Dish::Burger if has("bacon") => BACON,
            Dish::Burger if has("lettuce") && !MEAT_AND_FISH.into_iter().any(has) => VEGGIE,
            Dish::Burger if has("cheese") => CHEESE,
            Dish::Burger => HOUSE,
            dish => dish.name(),
        };
        phrase.get(language)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Queue {
    drawn: u32,
    orders: Chance,
    requests: Chance,
    spoiled: Chance,
}

impl Queue {
    pub fn new(seed: u32) -> Self {
        Self {
            drawn: 0,
            orders: Chance::new(seed, Stream::Orders),
            requests: Chance::new(seed, Stream::Requests),
            spoiled: Chance::new(seed, Stream::Spoiled),
        }
    }

    pub fn draw(&mut self, level: &Level, terms: &Terms) -> Order {
        let number = self.drawn;
        self.drawn += 1;
        let recipe = (!level.endless).then(|| match level.twists.boss {
            Some(_) => number as usize % level.recipes.len(),
            None => self.orders.below(level.recipes.len()),
        });
        let mut layers = match recipe {
            Some(index) => level.recipes[index].layers.clone(),
            None => rush::burger(&mut self.orders, number, terms.extra_layers),
        };
        let request = level
            .twists
            .requests
            .and_then(|twist| self.request(twist.percent, &layers));
        match request {
            Some(Request {
                at,
                ingredient,
                double: true,
            }) => layers.insert(at, ingredient),
            Some(Request { at, .. }) => drop(layers.remove(at)),
            None => {}
        }
        Order {
            number,
            recipe,
            request,
            vip: level
                .twists
                .vip
                .is_some_and(|vip| self.drawn.is_multiple_of(vip.every)),
            spoiled_as: layers[self.spoiled.below(layers.len())],
            layers,
        }
    }

    fn request(&mut self, percent: u32, layers: &[Ingredient]) -> Option<Request> {
        let places = Requests::places(layers);
        if self.requests.below(100) as u32 >= percent || places.is_empty() {
            return None;
        }
        let at = places[self.requests.below(places.len())];
        let double = self.requests.below(2) == 0;
        Some(Request {
            at,
            ingredient: layers[at],
            double,
        })
    }
}
