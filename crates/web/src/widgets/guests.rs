//! Looks up the customers, their names and what they say.

use super::names::find;
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::content::regulars::{self, REGULARS};
use chefdash_rules::modes::together::Kind;
use chefdash_rules::round::{Order, Round};
use chefdash_texts::{guest, guest_cheer, guest_wait, guest_wince};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Wait,
    Cheer,
    Wince,
}

impl Mood {
    pub fn id(self) -> &'static str {
        ["wait", "cheer", "wince"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Guest {
    pub id: &'static str,
}

impl Guest {
    pub fn name(&self) -> &'static str {
        find(guest::BY_ID, self.id)
    }

    pub fn line(&self, mood: Mood) -> &'static str {
        let lines = [guest_wait::BY_ID, guest_cheer::BY_ID, guest_wince::BY_ID];
        find(lines[mood as usize], self.id)
    }
}

/// Returns a regular for any number, wrapping around at the end of the list.
pub fn regular(number: usize) -> Guest {
    Guest {
        id: REGULARS[number % REGULARS.len()],
    }
}

pub fn at_counter(round: &Round) -> Guest {
    placing(round, round.order())
}

/// Returns the guest who places `order`.
pub fn placing(round: &Round, order: &Order) -> Guest {
    let number = judged_chef(round).map_or(order.number, |chef| chef as u32);
    if round.level().twists.has_boss() {
        boss(round.level().dish)
    } else {
        regular(regulars::guest(round.options().seed, number))
    }
}

/// Returns the chef's number if they cook for one judge throughout the round. That is so in a duel,
/// unless its customers can walk out.
pub fn judged_chef(round: &Round) -> Option<usize> {
    let side = round.side().filter(|side| side.kind == Kind::Duel);
    let twists = &round.level().twists;
    side.filter(|_| twists.line.is_none() && twists.vip.is_none())
        .map(|side| side.chef)
}

/// Returns a dish's boss. If the dish has none, the hungriest regular stands in.
pub fn boss(dish: Dish) -> Guest {
    let found = guest::BY_ID
        .ids()
        .find(|id| id.strip_prefix("boss-") == Some(dish.id()));
    found.map_or(regular(1), |id| Guest { id })
}
