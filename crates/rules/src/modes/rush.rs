//! Rush is an endless round, in which the player picks a perk after every five serves.

use crate::chance::{Chance, Stream};
use crate::content::level::{Ingredient, Level};
use crate::content::pantry::Dish;
use crate::content::text::Text;
use crate::modes::daily::invent_burger;
use crate::modes::{ModeState, Stage};
use crate::round::assists::Assists;
use crate::round::{self, Event, Input, Order, Phase, Round, Rule, Terms};
use crate::units::{Coins, Ms};
use PerkEffect::{
    Bonus, ComboCap, KeepCombo, KeepStack, Layers, Memory, Pay, Penalty, Spoiled, StillGrid,
};

pub const ID: &str = "rush";
pub const SERVES_PER_PERK: u32 = 5;

pub fn stage() -> Stage {
    let level = Level {
        name: Text::english("Rush"),
        ingredients: Dish::Burger.foods().collect(),
        time_s: 30,
        pay: Coins(10),
        endless: true,
        ..Level::blank()
    };
    Stage::new(ID, level)
}

/// The time that a serve adds, after `served` earlier serves. It falls to zero and perks only scale
/// it, so every run ends.
pub fn bonus(served: u32) -> Ms {
    Ms(4000) - Ms(70).times(served)
}

/// How many of the eight ingredients are on the grid after `served` serves.
pub fn ingredients(served: u32) -> usize {
    (4 + served as usize / 4).min(8)
}

/// The size of a burger, which has this many layers or one fewer. Pay depends on the size, and not
/// on the layers that a perk adds or removes. Otherwise a perk that shortens burgers would be no
/// help.
pub fn size(served: u32) -> u32 {
    (4 + served / 7).min(7)
}

/// Invents the next burger. It takes exactly one draw from `orders` whatever the perk, so that two
/// runs with the same seed keep getting the same orders.
pub fn burger(orders: &mut Chance, served: u32, extra_layers: i32) -> Vec<Ingredient> {
    let mut chance = Chance::from_state(orders.draw());
    let layers = size(served) as usize - chance.below(2);
    let layers = layers.saturating_add_signed(extra_layers as isize).max(2);
    invent_burger(&mut chance, ingredients(served), layers)
}

/// Draws three different perks.
pub fn offer(chance: &mut Chance) -> [PerkId; 3] {
    let mut all: [u8; PERKS.len()] = std::array::from_fn(|index| index as u8);
    chance.shuffle(&mut all);
    [all[0], all[1], all[2]].map(PerkId)
}

/// What a perk does. Each perk has one effect that helps and one that hinders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PerkEffect {
    /// Scales the coins for a serve by this percentage.
    Pay(u32),
    /// Scales the time that a serve adds by this percentage.
    Bonus(u32),
    /// Sets the time that a mistake costs.
    Penalty(Ms),
    /// Adds this many layers to each burger, or removes them if it is negative.
    Layers(i32),
    /// Sets the highest combo.
    ComboCap(u32),
    /// A mistake keeps the combo.
    KeepCombo,
    /// A mistake keeps the stack.
    KeepStack,
    /// The grid is not shuffled.
    StillGrid,
    /// A spoiled tile joins the grid.
    Spoiled,
    /// The ticket fades after the first layer.
    Memory,
}

/// A perk holds until the next one is picked.
#[derive(Debug, PartialEq, Eq)]
pub struct Perk {
    pub id: &'static str,
    pub gift: PerkEffect,
    pub catch: PerkEffect,
}

/// An index into [`PERKS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerkId(pub u8);

impl PerkId {
    pub fn perk(self) -> &'static Perk {
        &PERKS[usize::from(self.0)]
    }
}

const fn perk(id: &'static str, gift: PerkEffect, catch: PerkEffect) -> Perk {
    Perk { id, gift, catch }
}

/// Offers are indexes into this table, so any change to it changes every Rush replay.
#[rustfmt::skip]
pub static PERKS: [Perk; 12] = [
    perk("high-stakes", Pay(150), Penalty(Ms(15_000))),
    perk("overtime", Bonus(150), Pay(50)),
    perk("tip-jar", Pay(200), Bonus(0)),
    perk("sliders", Layers(-1), ComboCap(4)),
    perk("towers", Pay(150), Layers(1)),
    perk("hot-streak", ComboCap(8), Penalty(Ms(7000))),
    perk("cool-head", KeepCombo, Bonus(85)),
    perk("safety-net", Penalty(Ms(0)), Bonus(95)),
    perk("mise-en-place", StillGrid, Pay(80)),
    perk("leftovers", Bonus(140), Spoiled),
    perk("by-heart", Pay(140), Memory),
    perk("sticky-buns", KeepStack, Bonus(95)),
];

/// The perk that is in force, and the generator that draws the next offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picks {
    perk: Option<PerkId>,
    offers: Chance,
}

impl Round {
    pub fn perk(&self) -> Option<PerkId> {
        match &self.mode {
            ModeState::Rush(picks) => picks.perk,
            _ => None,
        }
    }
}

pub(super) struct RushRule;

impl Rule for RushRule {
    fn begin(&self, round: &mut Round) {
        let options = &mut round.record.options;
        if options.assists.clock_pct == Assists::NO_CLOCK {
            options.assists.clock_pct = Assists::LONGEST_CLOCK;
        }
        let offers = Chance::new(options.seed, Stream::Perks);
        round.mode = ModeState::Rush(Picks { perk: None, offers });
    }

    fn set_terms(&self, round: &Round, terms: &mut Terms) {
        let perk = round.perk().map(PerkId::perk);
        for effect in perk.into_iter().flat_map(|perk| [perk.gift, perk.catch]) {
            match effect {
                Pay(percent) => terms.pay = terms.pay.percent(percent),
                Bonus(percent) => terms.bonus_pct = percent,
                Penalty(penalty) => terms.penalty = penalty,
                Layers(layers) => terms.extra_layers = layers,
                ComboCap(cap) => terms.combo_cap = cap,
                KeepCombo => terms.keep_combo = true,
                KeepStack => terms.keep_stack = true,
                StillGrid => terms.still_grid = true,
                Spoiled => terms.spoiled = true,
                Memory => terms.fade_after_layers = Some(1),
            }
        }
    }

    fn tiles(&self, round: &Round) -> Option<Vec<Ingredient>> {
        Some(
            (0..ingredients(round.order().number) as u8)
                .map(Ingredient)
                .collect(),
        )
    }

    fn change_order(&self, round: &mut Round, order: &mut Order) {
        let extra_layers = round.terms().extra_layers;
        order.layers = burger(&mut round.queue.orders, order.number, extra_layers);
    }

    fn change_pay(&self, round: &mut Round, pay: &mut round::Pay) {
        let served = round.score().orders();
        pay.portions = size(served);
        pay.time = bonus(served).percent(round.terms().bonus_pct);
    }

    fn take_break(&self, round: &mut Round, events: &mut Vec<Event>) -> bool {
        let is_due = round.time_left() != Some(Ms(0))
            && round.score().orders().is_multiple_of(SERVES_PER_PERK);
        if let (true, ModeState::Rush(picks)) = (is_due, &mut round.mode) {
            round.phase = Phase::Choosing(offer(&mut picks.offers));
            events.push(Event::Offer);
        }
        is_due
    }

    fn take_input(&self, round: &mut Round, input: Input, events: &mut Vec<Event>) -> bool {
        match (round.phase, input, &mut round.mode) {
            (Phase::Choosing(offer), Input::Pick(perk), ModeState::Rush(picks))
                if offer.contains(&perk) =>
            {
                picks.perk = Some(perk)
            }
            _ => return false,
        }
        round.settle_terms();
        round.combo = round.combo.min(round.terms().combo_cap);
        round.next_order();
        events.push(Event::NewOrder);
        true
    }
}
