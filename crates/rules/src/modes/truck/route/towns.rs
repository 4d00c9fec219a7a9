//! The towns that the truck visits, which are the restaurants of the World Tour.

use crate::content::level::Ingredient;
use crate::content::pantry::Dish;
use crate::twists::{Attack, Line, Memory, Requests, Timing, Twists, Vip};
use crate::units::Ms;

#[derive(Debug)]
pub(super) struct Town {
    pub dish: Dish,
    /// The layers of the local special, as indexes in the pantry. None of them looks like a
    /// burger's layer.
    pub special: [u8; 4],
    pub twist: fn(&mut Twists),
    pub attack: Attack,
}

#[rustfmt::skip]
pub(super) static TOWNS: [Town; 6] = [
    Town { dish: Dish::Tacos, special: [8, 10, 12, 12], attack: Attack::Fire,
        twist: |all| all.requests = Some(Requests { percent: 35 }) },
    Town { dish: Dish::Sushi, special: [16, 17, 18, 18], attack: Attack::Stomp,
        twist: |all| all.spoiled = true },
    Town { dish: Dish::Pizza, special: [24, 25, 27, 27], attack: Attack::Dark,
        twist: |all| all.vip = Some(Vip { every: 4, ms_per_layer: Ms(1500) }) },
    Town { dish: Dish::Pancakes, special: [32, 32, 33, 34], attack: Attack::Bite,
        twist: |all| all.timing = Some(Timing { ingredient: Ingredient(32), cook: Ms(800), window: Ms(1600) }) },
    Town { dish: Dish::IceCream, special: [40, 41, 42, 42], attack: Attack::Freeze,
        twist: |all| all.memory = Some(Memory { after_layers: 2 }) },
    Town { dish: Dish::Noodles, special: [48, 49, 52, 52], attack: Attack::Steam,
        twist: |all| all.line = Some(Line { spots: 2, patience: Ms(16_000) }) },
];

/// The index in [`TOWNS`] of the town whose own twist is the Line. It is the last.
pub(super) const LINE_TOWN: usize = 5;
