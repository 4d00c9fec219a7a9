//! The gadgets of the second edition. Each price is in dollars, and follows from the rarity.
//!
//! A row gives the gadget's rarity, its id, its [`Trigger`] and its effect. `Mult(15)` adds 15 to
//! the serve's multiplier, and `Times(200)` doubles its takings. `with` adds a quirk, and `that`
//! makes the gadget grow or melt.

use super::{Gadget, GadgetEffect::*, Growth, Quirk::*, Rarity::*, Trigger, Trigger::*};
use crate::modes::truck::menu::{BACON, BUN, CHEESE, LETTUCE, MUSHROOM, ONION, PATTY, TOMATO};
use crate::units::Ms;

#[rustfmt::skip]
pub static GADGETS: [Gadget; 59] = [
    Common.gadget("bacon-press", Food(BACON), Mult(15)),
    Common.gadget("cheese-grater", Food(CHEESE), Coins(50)),
    Common.gadget("salad-spinner", Food(LETTUCE), Mult(15)),
    Common.gadget("meat-mallet", Food(PATTY), Coins(55)),
    Common.gadget("tomato-slicer", Food(TOMATO), Coins(90)),
    Common.gadget("bun-toaster", Food(BUN), Mult(7)),
    Common.gadget("onion-goggles", Food(ONION), Times(230)),
    Common.gadget("truffle-pig", Food(MUSHROOM), Times(230)),
    Common.gadget("rainbow-whisk", Variety, Mult(2)),
    Common.gadget("cake-stand", LayerAbove(3), Mult(6)),
    Common.gadget("slider-tray", AtMostLayers(3), Coins(90)),
    Common.gadget("top-shelf", AtLeastLayers(4), Coins(45)),
    Common.gadget("lazy-susan", UnlikeLast, Mult(7)),
    Common.gadget("egg-timer", SecondLeft, Coins(2)),
    Common.gadget("dinner-bell", FirstCustomers(4), Mult(16)),
    Common.gadget("metronome", EveryNth(3), Coins(120)),
    Common.gadget("pressure-cooker", CleanStreak(9), Mult(1)),
    Common.gadget("piggy-bank", Dollar(15), Coins(10)),
    Common.gadget("cash-register", Trigger::Gadget, Coins(18)),
    Common.gadget("tip-jar", EveryNth(4), Dollars(1)),
    Common.gadget("chalkboard", Recipe, Coins(10)),
    Common.gadget("corner-clock", EveryServe, Coins(12)).with(LongerShift { seconds: 12, customers: 3 }),
    Common.gadget("mop", EveryServe, Mult(3)).with(FreeSlips),
    Common.gadget("ice-block", EveryServe, Coins(14)).that(Growth::Melts(5)),

    Uncommon.gadget("smoker", PattyAndBacon, Times(280)),
    Uncommon.gadget("herb-garden", NoMeat, Times(260)),
    Uncommon.gadget("passport", Special, Times(320)),
    Uncommon.gadget("twin-tongs", Twin, Times(160)),
    Uncommon.gadget("skewer", TopLayer, Again(3)),
    Uncommon.gadget("ladder", AtLeastLayers(5), Times(260)),
    Uncommon.gadget("rubber-stamp", SameAsLast, Times(260)),
    Uncommon.gadget("stopwatch", QuickerThan(Ms(900)), Times(190)),
    Uncommon.gadget("alarm-clock", LastSeconds(20), Times(260)),
    Uncommon.gadget("blowtorch", TopCombo, Times(190)),
    Uncommon.gadget("compass", InLine, Times(170)),
    Uncommon.gadget("fondue-pot", Food(CHEESE), Coins(2)).that(Growth::Grows),
    Uncommon.gadget("cast-iron", Food(PATTY), Times(103)).that(Growth::Grows),
    Uncommon.gadget("seedling", NoMeat, Times(106)).that(Growth::Grows),
    Uncommon.gadget("sourdough", NewShift, Mult(3)).that(Growth::Grows),
    Uncommon.gadget("guest-book", Special, Coins(6)).that(Growth::Grows),
    Uncommon.gadget("spinning-plate", EveryServe, Times(109)).that(Growth::GrowsUntilSlip),
    Uncommon.gadget("oven-mitt", EveryServe, Coins(25)).with(Forgiving),
    Uncommon.gadget("magnet", EveryServe, Mult(3)).with(StillGrid),
    Uncommon.gadget("paring-knife", AtMostLayers(3), Times(135)).with(NoTopLayer),
    Uncommon.gadget("spatula", Twin, Coins(30)).with(DoubleTopLayer),
    Uncommon.gadget("hot-sauce", EveryServe, Times(185)).with(SlipsCost(Ms(8000))),
    Uncommon.gadget("compost-bin", EveryServe, Mult(12)).with(SpoiledTile),
    Uncommon.gadget("neon-sign", EveryServe, Times(175)).with(Rent(2)),
    Uncommon.gadget("slow-cooker", EveryServe, Times(185)).with(FewerCustomers(5)),

    Rare.gadget("recipe-book", Star, Times(140)),
    Rare.gadget("jukebox", Trigger::Gadget, Times(127)),
    Rare.gadget("mirror", EveryServe, Copy),
    Rare.gadget("lucky-cat", Dollar(20), Times(120)),
    Rare.gadget("trolley", UnlikeLastTwo, Times(240)),
    Rare.gadget("gold-medal", MenuOf(2), Times(240)),
    Rare.gadget("glass-cloche", NoSlipYet, Times(260)),
    Rare.gadget("thermometer", ComboStep, Coins(12)).with(HigherCombo(8)),
    Rare.gadget("blindfold", NoLine, Times(230)).with(FadingTicket),
    Rare.gadget("rocket-burner", EveryServe, Times(240)).with(ShorterShift { seconds: 12 }),
];
