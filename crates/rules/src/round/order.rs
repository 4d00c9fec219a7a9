//! Orders, and the queue that draws them.

use super::Terms;
use crate::chance::{Chance, Stream};
use crate::content::level::{Ingredient, Level};
use crate::content::pantry::Dish;
use crate::content::text::Text;
use crate::content::twists::Requests;
use crate::modes::rush;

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
    /// The name that its recipe's author gave it, if any.
    pub fn own_name<'a>(&self, level: &'a Level) -> Option<&'a Text> {
        level.recipes[self.recipe?].name.as_ref()
    }

    /// The id of what it is called otherwise: a kind of burger, or its dish.
    pub fn kind(&self, level: &Level) -> &'static str {
        let has = |id: &str| self.layers.iter().any(|&layer| level.food(layer).id == id);
        match level.dish {
            Dish::Burger if has("bacon") => "bacon-burger",
            Dish::Burger if has("lettuce") && !MEAT_AND_FISH.into_iter().any(has) => {
                "veggie-burger"
            }
            Dish::Burger if has("cheese") => "cheeseburger",
            Dish::Burger => "house-burger",
            dish => dish.id(),
        }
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
