//! Orders, and the queue that draws them.

use super::Round;
use crate::chance::{Chance, Stream};
use crate::content::level::{Ingredient, Level};
use crate::content::pantry::Dish;
use crate::content::text::Text;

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

/// A customer's change to the printed recipe. It concerns the layer at index `at`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpecialRequest {
    pub at: usize,
    pub ingredient: Ingredient,
    /// If true, the customer wants the layer twice. If false, they want it left out.
    pub double: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Order {
    /// The order's number in the round, counting from 0.
    pub number: u32,
    /// The layers to build, with the request already applied.
    pub layers: Vec<Ingredient>,
    /// The index of the order's recipe in the level. It is `None` in Rush, which invents each
    /// order.
    pub recipe: Option<usize>,
    pub request: Option<SpecialRequest>,
    pub vip: bool,
}

impl Order {
    /// The name that the level's author gave to the order's recipe, if any.
    pub fn recipe_name<'a>(&self, level: &'a Level) -> Option<&'a Text> {
        level.recipes[self.recipe?].name.as_ref()
    }

    /// The order's dish. A Food Truck serves several dishes, so there the base layer decides.
    pub fn dish(&self, level: &Level) -> Dish {
        if level.endless {
            level.food(self.layers[0]).dish
        } else {
            level.dish
        }
    }

    /// The id of the name for an order whose recipe has none. It is a kind of burger, or else the
    /// dish.
    pub fn kind(&self, level: &Level) -> &'static str {
        let has = |id: &str| self.layers.iter().any(|&layer| level.food(layer).id == id);
        match self.dish(level) {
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
pub(crate) struct Queue {
    pub drawn: u32,
    pub orders: Chance,
    pub requests: Chance,
    pub spoiled: Chance,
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
}

impl Round {
    pub(super) fn draw_order(&mut self) -> Order {
        let recipes = self.level.recipes.len();
        let recipe = (recipes > 0).then(|| {
            if self.terms.in_turn {
                self.queue.drawn as usize % recipes
            } else {
                self.queue.orders.below(recipes)
            }
        });
        self.order_of(recipe)
    }

    /// Makes the next customer's order. If there is no recipe, the mode invents the layers.
    pub(crate) fn order_of(&mut self, recipe: Option<usize>) -> Order {
        let mut order = Order {
            number: self.queue.drawn,
            layers: recipe.map_or(Vec::new(), |index| self.level.recipes[index].layers.clone()),
            recipe,
            request: None,
            vip: false,
        };
        self.queue.drawn += 1;
        self.rules()
            .for_each(|rule| rule.change_order(self, &mut order));
        order
    }
}
