//! The Daily Special: one kitchen and one seed for each calendar date.
//!
//! Replays name a Daily by its number alone, so what this module gives a date must never change.

use crate::chance::{Chance, Stream};
use crate::content::level::{Ingredient, Level, Recipe};
use crate::content::pantry::Dish;
use crate::content::text::Text;
use crate::modes::Stage;
use crate::units::Coins;

pub const ID: &str = "daily";
const FIRST_YEAR: u32 = 2026;

/// A calendar date, numbered from 1 on 1 January 2026.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub u32);

pub fn days_in_month(year: u32, month: u32) -> u32 {
    let leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    match month {
        2 => 28 + u32::from(leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// Every year and month that has Dailies.
fn months() -> impl Iterator<Item = (u32, u32)> {
    (FIRST_YEAR..=9999).flat_map(|year| (1..=12).map(move |month| (year, month)))
}

impl Day {
    /// 31 December 9999.
    pub const LAST: Self = Self(2_912_443);

    /// The day of a date, with `month` and `day` from 1. A date outside the calendar gives the
    /// nearest day in it.
    pub fn of(year: u32, month: u32, day: u32) -> Self {
        if year < FIRST_YEAR {
            return Self(1);
        }
        let earlier = months().take_while(|&other| other < (year, month));
        let before: u32 = earlier
            .map(|(year, month)| days_in_month(year, month))
            .sum();
        Self(before.saturating_add(day).clamp(1, Self::LAST.0))
    }

    /// Year, month and day.
    pub fn date(self) -> (u32, u32, u32) {
        let mut day = self.0;
        for (year, month) in months() {
            let length = days_in_month(year, month);
            if day <= length {
                return (year, month, day);
            }
            day -= length;
        }
        (9999, 12, 31)
    }

    /// 0 for Monday to 6 for Sunday.
    pub fn weekday(self) -> u32 {
        (self.0 % 7 + 2) % 7
    }

    /// The seed of the day's orders.
    pub fn seed(self) -> u32 {
        (Chance::new(self.0, Stream::Orders).draw() >> 32) as u32
    }

    pub fn stage(self) -> Stage {
        let mut chance = Chance::new(self.0, Stream::DailyKitchen);
        let mut foods: Vec<_> = Dish::Burger.foods().collect();
        for _ in 0..chance.below(4) {
            foods.remove(1 + chance.below(foods.len() - 1));
        }
        let mut recipes: Vec<Recipe> = Vec::new();
        while recipes.len() < 4 {
            let layers = 4 + chance.below(3);
            let recipe = Recipe::unnamed(invent_burger(&mut chance, foods.len(), layers));
            if !recipes.contains(&recipe) {
                recipes.push(recipe);
            }
        }
        let time_s = 45 + 5 * chance.below(4) as u32;
        // About what a typical player serves with one slip, so three stars take a good round.
        let layers: usize = recipes.iter().map(|recipe| recipe.layers.len()).sum();
        let order_ms = 800 + layers * (480 + 40 * foods.len()) / recipes.len();
        let level = Level {
            id: self.0,
            name: Text::english(format!("Daily Special #{}", self.0)),
            ingredients: foods,
            recipes,
            target: (time_s - 4) * 1000 / order_ms as u32,
            time_s,
            // Slow burgers break more combos, so pay climbs faster than their time does.
            pay: Coins((order_ms as u32 - 1400) / 240 * 5),
            ..Level::blank()
        };
        Stage::new(ID, level)
    }
}

/// A bun and up to `layers - 1` fillings from the first `ingredients`, in pool order, with none
/// more than twice.
pub(crate) fn invent_burger(
    chance: &mut Chance,
    ingredients: usize,
    layers: usize,
) -> Vec<Ingredient> {
    let mut fillings: Vec<_> = (1..ingredients as u8)
        .flat_map(|index| [index; 2])
        .collect();
    while fillings.len() >= layers.max(1) {
        fillings.remove(chance.below(fillings.len()));
    }
    [0].into_iter().chain(fillings).map(Ingredient).collect()
}
