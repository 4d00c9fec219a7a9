//! The gadgets of the first edition. Stored runs depend on this table, so it must never change.
//!
//! A row gives the gadget's id, its [`Trigger`], its effect, and its price as a percentage of the
//! next quota. `Mult(9)` adds 9 to the serve's multiplier, and `Times(200)` doubles its takings.

use super::{Gadget, GadgetEffect::*, Trigger, Trigger::*, gadget};
use crate::modes::truck::menu::{BACON, BUN, CHEESE, LETTUCE, MUSHROOM, ONION, PATTY, TOMATO};
use crate::units::Ms;

#[rustfmt::skip]
pub static GADGETS: [Gadget; 40] = [
    // These reward a food.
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

    // These reward the shape of an order, or its recipe.
    gadget("twin-tongs", Twin, Again(1), 50),
    gadget("skewer", TopLayer, Again(2), 50),
    gadget("rainbow-whisk", Variety, Mult(2), 40),
    gadget("ladder", AtLeastLayers(5), Times(200), 60),
    gadget("slider-tray", AtMostLayers(3), Times(300), 50),
    gadget("cake-stand", LayerAbove(3), Mult(4), 50),
    gadget("rubber-stamp", SameAsLast, Times(320), 60),
    gadget("lazy-susan", UnlikeLast, Times(190), 50),
    gadget("recipe-book", Star, Times(115), 70),

    // These reward where on the grid the tiles were.
    gadget("corner-clock", Corner, Time(Ms(1000)), 20),
    gadget("magnet", Corner, Again(1), 60),
    gadget("top-shelf", TopRow, Mult(3), 50),
    gadget("mop", BottomRow, Coins(25), 50),
    gadget("compass", SameRow, Times(135), 60),
    gadget("lucky-cat", SamePlace, Times(220), 50),

    // These reward pace. `SecondTaken` and `SecondLeft` fire once for each such second.
    gadget("stopwatch", QuickerThan(Ms(850)), Times(210), 60),
    gadget("slow-cooker", SecondTaken(5), Mult(2), 65),
    gadget("egg-timer", SecondLeft, Coins(2), 70),
    gadget("alarm-clock", LastSeconds(20), Times(290), 60),
    gadget("dinner-bell", FirstCustomers(3), Times(300), 60),
    gadget("metronome", EveryNth(3), Times(300), 60),
    gadget("pressure-cooker", CleanStreak(16), Mult(1), 40),
    gadget("blowtorch", TopCombo, Times(200), 60),

    // These work with the purse, with mistakes or with other gadgets.
    gadget("piggy-bank", Savings(6), Mult(2), 40),
    gadget("jukebox", Trigger::Gadget, Times(120), 70),
    gadget("cash-register", Trigger::Gadget, Coins(15), 50),
    gadget("oven-mitt", Always, Forgive, 25),
    gadget("mirror", EveryNth(2), Copy, 60),
];
