//! The Daily Special has one kitchen and one seed for each calendar date.
//!
//! Replays name a Daily by its number alone, so the kitchen and seed of a date must never change.
//! From [`Day::FIRST_THEMED`] on, the kitchen comes from `weekday.rs`.

use crate::chance::{Chance, Stream};
use crate::content::level::{Ingredient, Level, Recipe};
use crate::content::pantry::Dish;
use crate::content::text::Text;
use crate::modes::Stage;
use crate::units::Coins;
use time::{Date, Month};

pub const ID: &str = "daily";
/// The Julian day number of 31 December 2025, the day before the first Daily.
const JULIAN_DAY_ZERO: i32 = 2_461_041;

/// A calendar date, numbered from 1 on 1 January 2026.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub u32);

pub fn days_in_month(year: u32, month: u32) -> u32 {
    Month::try_from(month as u8).map_or(31, |month| month.length(year as i32).into())
}

impl Day {
    /// The last day, which is 31 December 9999.
    pub const LAST: Self = Self(2_912_443);

    /// This is Monday 4 January 2027. From this day on, each weekday visits a restaurant of the
    /// Tour.
    pub const FIRST_THEMED: Self = Self(369);

    /// The day of a date. `month` and `day` count from 1. A date outside the calendar gives the
    /// nearest day inside it.
    pub fn of(year: u32, month: u32, day: u32) -> Self {
        let month = Month::try_from(month.clamp(1, 12) as u8).unwrap_or(Month::December);
        let first = Date::from_calendar_date(year.min(10_000) as i32, month, 1);
        let before = first.unwrap_or(Date::MAX).to_julian_day() - JULIAN_DAY_ZERO - 1;
        let number = u32::try_from(before).map_or(1, |before| before.saturating_add(day));
        Self(number.clamp(1, Self::LAST.0))
    }

    /// The year, month and day of the month.
    pub fn date(self) -> (u32, u32, u32) {
        let date = Date::from_julian_day(JULIAN_DAY_ZERO + self.0.clamp(1, Self::LAST.0) as i32);
        let (year, month, day) = date.unwrap_or(Date::MAX).to_calendar_date();
        (year as u32, month as u32, day.into())
    }

    /// The day of the week, from 0 for Monday to 6 for Sunday.
    pub fn weekday(self) -> u32 {
        // Day 0 was a Wednesday, which is weekday 2.
        (self.0 % 7 + 2) % 7
    }

    /// The seed of the day's orders.
    pub fn seed(self) -> u32 {
        (Chance::new(self.0, Stream::Orders).draw() >> 32) as u32
    }

    /// The number of the day's week. Weeks start on Monday, and are numbered from 1.
    pub fn week(self) -> u32 {
        (self.0 + 2) / 7 + 1
    }

    pub fn stage(self) -> Stage {
        if self >= Self::FIRST_THEMED {
            Stage::new(ID, super::weekday::level(self))
        } else {
            self.burger_stage()
        }
    }

    /// The burger kitchen that every day before [`Day::FIRST_THEMED`] has. Replays in format 1 have
    /// it on later days too.
    pub fn burger_stage(self) -> Stage {
        let mut chance = Chance::new(self.0, Stream::DailyKitchen);
        let mut foods: Vec<_> = Dish::Burger.foods().collect();
        // Leave out up to three foods, but never the bun, which is first.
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
        // The target is about what a typical player serves with one mistake, so three stars take a
        // good round.
        let layers: usize = recipes.iter().map(|recipe| recipe.layers.len()).sum();
        // An average order takes an 800 ms flash, and for each layer 480 ms plus 40 ms for each
        // tile to search.
        let order_ms = 800 + layers * (480 + 40 * foods.len()) / recipes.len();
        let level = Level {
            id: self.0,
            name: Text::english(format!("Daily Special #{}", self.0)),
            ingredients: foods,
            recipes,
            target: (time_s - 4) * 1000 / order_ms as u32,
            time_s,
            // Slow burgers break more combos, so the pay rises faster than the time per order does.
            pay: Coins((order_ms as u32 - 1400) / 240 * 5),
            ..Level::blank()
        };
        Stage::new(ID, level)
    }
}

/// Invents a burger from a bun and up to `layers - 1` fillings. The fillings come from the first
/// `ingredients` foods, keep their order in that list, and appear at most twice each.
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
