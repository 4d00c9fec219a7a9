//! The Food Truck's gadgets, each with what triggers it and what it does.

use super::menu::{BACON, BUN, CHEESE, LETTUCE, MUSHROOM, ONION, PATTY, TOMATO};
use crate::units::Ms;

/// What makes a gadget fire. A food is given by its index in the pantry. A layer that scores again
/// triggers [`Trigger::Food`] again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// Fires for each layer of this food.
    Food(u8),
    /// Fires for each layer of this food that has been served since the gadget was bought.
    FoodSoFar(u8),
    PattyAndBacon,
    /// Fires for a burger that has no patty and no bacon.
    NoMeat,
    /// Fires for a town's local special, which is any order without a bun.
    Special,

    /// Fires for each layer that lies directly on or under the same food.
    Twin,
    TopLayer,
    /// Fires for each different food.
    Variety,
    AtLeastLayers(u32),
    AtMostLayers(u32),
    /// Fires for each layer above this height.
    LayerAbove(u32),
    /// Fires if the previous serve of this shift had the same recipe.
    SameAsLast,
    UnlikeLast,
    /// Fires for each star of the recipe.
    Star,

    /// Fires for each layer whose tile was in a corner of the grid. The next two do the same for a
    /// row.
    Corner,
    TopRow,
    BottomRow,
    /// Fires for each layer that was tapped in the same row as the layer below it.
    SameRow,
    /// Fires for each layer that was tapped in the same place as the layer below it.
    SamePlace,

    /// Fires if the order took less than this time per layer.
    QuickerThan(Ms),
    /// Fires for each second that the order took, up to this many.
    SecondTaken(u32),
    /// Fires for each second that is left on the clock.
    SecondLeft,
    LastSeconds(u32),
    FirstCustomers(u32),
    /// Fires for every nth serve of a shift.
    EveryNth(u32),
    /// Fires for each serve since the last mistake, up to this many.
    CleanStreak(u32),
    TopCombo,

    /// Fires for each fifth of this shift's quota that is in the purse, up to this many.
    Savings(u32),
    /// Fires for each other gadget that fired.
    Gadget,
    /// The gadget's effect is always on, so it never fires on a serve.
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GadgetEffect {
    Coins(u32),
    Mult(u32),
    /// Multiplies the serve's takings by this percentage.
    Times(u32),
    Time(Ms),
    /// The layer scores this many more times.
    Again(u32),
    /// A mistake keeps the combo and the stack.
    Forgive,
    /// The gadget acts like the gadget in the slot before it.
    Copy,
}

/// The kind of thing that triggers a gadget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Food,
    Order,
    Place,
    Pace,
    Truck,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Gadget {
    pub id: &'static str,
    pub trigger: Trigger,
    pub effect: GadgetEffect,
    /// The price, as a percentage of the next quota.
    pub price: u32,
}

impl Gadget {
    pub fn family(&self) -> Family {
        use Trigger::*;
        match self.trigger {
            Food(_) | FoodSoFar(_) | PattyAndBacon | NoMeat | Special => Family::Food,
            Twin | TopLayer | Variety | AtLeastLayers(_) | AtMostLayers(_) | LayerAbove(_)
            | SameAsLast | UnlikeLast | Star => Family::Order,
            Corner | TopRow | BottomRow | SameRow | SamePlace => Family::Place,
            QuickerThan(_) | SecondTaken(_) | SecondLeft | LastSeconds(_) | FirstCustomers(_)
            | EveryNth(_) | CleanStreak(_) | TopCombo => Family::Pace,
            Savings(_) | Gadget | Always => Family::Truck,
        }
    }
}

#[rustfmt::skip]
pub static GADGETS: [Gadget; 40] = {
    use GadgetEffect::*;
    use Trigger::*;
    const fn gadget(id: &'static str, trigger: Trigger, effect: GadgetEffect, price: u32) -> self::Gadget {
        self::Gadget { id, trigger, effect, price }
    }
    [
        gadget("bacon-press", Food(BACON), Mult(9), 50),
        gadget("cheese-grater", Food(CHEESE), Coins(50), 50),
        gadget("salad-spinner", Food(LETTUCE), Mult(9), 50),
        gadget("meat-mallet", Food(PATTY), Coins(45), 50),
        gadget("tomato-slicer", Food(TOMATO), Coins(60), 50),
        gadget("onion-goggles", Food(ONION), Times(200), 50),
        gadget("truffle-pig", Food(MUSHROOM), Times(200), 50),
        gadget("bun-toaster", Food(BUN), Coins(45), 40),
        gadget("smoker", PattyAndBacon, Times(220), 60),
        gadget("fondue-pot", FoodSoFar(CHEESE), Coins(2), 60),
        gadget("herb-garden", NoMeat, Times(200), 60),
        gadget("passport", Special, Times(330), 60),

        gadget("twin-tongs", Twin, Again(1), 50),
        gadget("skewer", TopLayer, Again(2), 50),
        gadget("rainbow-whisk", Variety, Mult(2), 40),
        gadget("ladder", AtLeastLayers(5), Times(200), 60),
        gadget("slider-tray", AtMostLayers(3), Times(300), 50),
        gadget("cake-stand", LayerAbove(3), Mult(4), 50),
        gadget("rubber-stamp", SameAsLast, Times(320), 60),
        gadget("lazy-susan", UnlikeLast, Times(190), 50),
        gadget("recipe-book", Star, Times(115), 70),

        gadget("corner-clock", Corner, Time(Ms(1000)), 20),
        gadget("magnet", Corner, Again(1), 60),
        gadget("top-shelf", TopRow, Mult(3), 50),
        gadget("mop", BottomRow, Coins(25), 50),
        gadget("compass", SameRow, Times(135), 60),
        gadget("lucky-cat", SamePlace, Times(220), 50),

        gadget("stopwatch", QuickerThan(Ms(850)), Times(210), 60),
        gadget("slow-cooker", SecondTaken(5), Mult(2), 65),
        gadget("egg-timer", SecondLeft, Coins(2), 70),
        gadget("alarm-clock", LastSeconds(20), Times(290), 60),
        gadget("dinner-bell", FirstCustomers(3), Times(300), 60),
        gadget("metronome", EveryNth(3), Times(300), 60),
        gadget("pressure-cooker", CleanStreak(16), Mult(1), 40),
        gadget("blowtorch", TopCombo, Times(200), 60),

        gadget("piggy-bank", Savings(6), Mult(2), 40),
        gadget("jukebox", Gadget, Times(120), 70),
        gadget("cash-register", Gadget, Coins(15), 50),
        gadget("oven-mitt", Always, Forgive, 25),
        gadget("mirror", EveryNth(2), Copy, 60),
    ]
};
