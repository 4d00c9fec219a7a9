//! Where the truck parks for each shift, and what that does to the kitchen.

use super::{MenuItem, SHIFTS};
use crate::chance::{Chance, Stream};
use crate::content::level::Ingredient;
use crate::content::pantry::Dish;
use crate::twists::{Attack, Fight, Line, Memory, Requests, Timing, Twists, Vip};
use crate::units::Ms;

#[derive(Debug)]
struct Town {
    dish: Dish,
    /// The layers of the local special, as indexes in the pantry. None of them looks like a
    /// burger's layer.
    special: [u8; 4],
    twist: fn(&mut Twists),
    attack: Attack,
}

#[rustfmt::skip]
static TOWNS: [Town; 6] = [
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

/// Where the truck parks for one shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    /// An index in `TOWNS`. `None` is the truck's home, which has no twist and no special.
    town: Option<usize>,
    pub boss: bool,
}

impl Stop {
    /// A run's route starts at home and visits each town once. It ends back in the first town, with
    /// that town's boss.
    pub fn route(seed: u32) -> [Self; SHIFTS] {
        let mut towns: [usize; 6] = std::array::from_fn(|index| index);
        Chance::new(seed, Stream::Route).shuffle(&mut towns);
        std::array::from_fn(|shift| Self {
            town: shift.checked_sub(1).map(|index| towns[index % towns.len()]),
            // The fourth and the eighth shift have a boss.
            boss: shift % 4 == 3,
        })
    }

    pub fn dish(self) -> Dish {
        self.town.map_or(Dish::Burger, |town| TOWNS[town].dish)
    }

    /// The recipe that some customers order here besides the menu. It has more stars in later
    /// shifts.
    pub fn special(self, shift: usize) -> Option<MenuItem> {
        let plain = MenuItem::new(&TOWNS[self.town?].special);
        Some(MenuItem {
            stars: 1 + shift as u32 / 2,
            ..plain
        })
    }

    pub fn twists(self) -> Twists {
        let mut twists = Twists::default();
        match self.town.map(|town| &TOWNS[town]) {
            Some(&Town { attack, .. }) if self.boss => {
                twists.fight = Some(Fight {
                    attack,
                    rest: Ms(6000),
                    mistake: Ms(3000),
                });
            }
            Some(town) => (town.twist)(&mut twists),
            None => {}
        }
        twists
    }
}
