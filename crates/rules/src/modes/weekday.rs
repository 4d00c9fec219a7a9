//! The Daily's kitchens from [`Day::FIRST_THEMED`] on. Each weekday visits a restaurant with its
//! twist, and Sunday has a boss.
//!
//! Replays name these kitchens by date alone, so no number here may change. For the same reason,
//! nothing is read from the Tour's files.

use super::daily::{Day, invent_burger};
use crate::chance::{Chance, Stream};
use crate::content::level::{Ingredient, Level, Recipe};
use crate::content::pantry::Dish;
use crate::content::text::Text;
use crate::twists::{Attack, Fight, Line, Memory, Requests, Timing, Twists, Vip};
use crate::units::{Coins, Ms};

const SUNDAY: u32 = 6;
const RECIPES: usize = 5;

struct Visit {
    dish: Dish,
    twist: fn(&mut Twists),
    /// How long an order takes with the twist, as a percentage of its time without.
    slowness: usize,
    attack: Attack,
}

/// The visits from Monday to Saturday. Sunday's boss comes from each of them in turn.
#[rustfmt::skip]
static VISITS: [Visit; 6] = [
    Visit { dish: Dish::Tacos, slowness: 108, attack: Attack::Fire,
        twist: |all| all.requests = Some(Requests { percent: 50 }) },
    Visit { dish: Dish::Sushi, slowness: 116, attack: Attack::Stomp,
        twist: |all| all.spoiled = true },
    Visit { dish: Dish::Pizza, slowness: 95, attack: Attack::Dark,
        twist: |all| all.vip = Some(Vip { every: 3, ms_per_layer: Ms(1300) }) },
    Visit { dish: Dish::Pancakes, slowness: 108, attack: Attack::Bite,
        twist: |all| all.timing = Some(Timing { ingredient: Ingredient(0), cook: Ms(900), window: Ms(1100) }) },
    Visit { dish: Dish::IceCream, slowness: 114, attack: Attack::Freeze,
        twist: |all| all.memory = Some(Memory { after_layers: 2 }) },
    Visit { dish: Dish::Noodles, slowness: 110, attack: Attack::Steam,
        twist: |all| all.line = Some(Line { spots: 3, patience: Ms(17_000) }) },
];
const FIGHT_SLOWNESS: usize = 122;

pub(super) fn level(day: Day) -> Level {
    let mut chance = Chance::new(day.0, Stream::WeekdayKitchen);
    let mut twists = Twists::default();
    let is_sunday = day.weekday() == SUNDAY;
    let visit = &VISITS[if is_sunday { day.week() } else { day.weekday() } as usize % VISITS.len()];
    let slowness = if is_sunday {
        twists.fight = Some(Fight {
            attack: visit.attack,
            rest: Ms(5000),
            mistake: Ms(4000),
        });
        FIGHT_SLOWNESS
    } else {
        (visit.twist)(&mut twists);
        visit.slowness
    };

    let mut foods: Vec<_> = visit.dish.foods().take(8).collect();
    // Leave out one to three foods, but never the base, which is first.
    for _ in 0..1 + chance.below(3) {
        foods.remove(1 + chance.below(foods.len() - 1));
    }
    let mut recipes: Vec<Recipe> = Vec::new();
    while recipes.len() < RECIPES {
        let layers = [3, 4, 4, 5, 6][recipes.len()];
        let recipe = Recipe::unnamed(invent_burger(&mut chance, foods.len(), layers));
        if !recipes
            .iter()
            .any(|other| recipe.layers.starts_with(&other.layers))
        {
            recipes.push(recipe);
        }
    }
    let time_s = 45 + 5 * chance.below(4) as u32;
    // The target is about what a typical player serves with one mistake, so three stars take a good
    // round. That is why it leaves out 4 seconds of the clock.
    let layers: usize = recipes.iter().map(|recipe| recipe.layers.len()).sum();
    // An average order takes an 800 ms flash, and for each layer 480 ms plus 40 ms for each tile to
    // search.
    let order_ms = ((800 + layers * (480 + 40 * foods.len()) / RECIPES) * slowness / 100) as u32;
    // A serve pays 5 coins for each 240 ms that an order takes beyond 1.4 seconds.
    let pay = (order_ms - 1400) / 240 * 5;
    Level {
        id: day.0,
        name: Text::english(format!("Daily Special #{}", day.0)),
        dish: visit.dish,
        ingredients: foods,
        recipes,
        target: (time_s - 4) * 1000 / order_ms,
        time_s,
        twists,
        // The base pay is lower where VIPs or tips add to it.
        pay: Coins(
            pay - 10 * u32::from(twists.vip.is_some()) - 15 * u32::from(twists.line.is_some()),
        ),
        ..Level::blank()
    }
}
