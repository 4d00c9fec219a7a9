//! The formats of a match. A format decides what each round is, how it is ranked, and who goes on.
//!
//! A format sees only rounds. It knows nothing about sockets, or about who is connected.

mod cup;
mod knockout;
mod quick_match;
mod race;
pub mod results;

pub use cup::Cup;
pub use knockout::Knockout;
pub use quick_match::QuickMatch;
pub use race::Race;

use crate::{limits, secrets};
use chefdash_formats::room::{Choices, MatchKind, Origin, Placing};
use chefdash_rules::modes::Stage;
use chefdash_rules::modes::together::party;
use chefdash_rules::round::Round;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::ops::{Deref, DerefMut};

/// Defines [`Format`] with a variant for each listed type, and gives it that type's
/// [`FormatRules`].
macro_rules! formats {
    ($($name:ident),*) => {
        /// A format and its state. It is stored with its room, so a variant must keep its name.
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Format {
            $($name($name)),*
        }

        impl Deref for Format {
            type Target = dyn FormatRules;

            fn deref(&self) -> &Self::Target {
                match self {
                    $(Self::$name(rules) => rules),*
                }
            }
        }

        impl DerefMut for Format {
            fn deref_mut(&mut self) -> &mut Self::Target {
                match self {
                    $(Self::$name(rules) => rules),*
                }
            }
        }
    };
}

formats!(Race, Knockout, Cup, QuickMatch);

impl Format {
    /// The format that a host asks for with these choices.
    pub fn chosen_by(choices: &Choices) -> Self {
        match choices.match_kind() {
            MatchKind::Race => Self::Race(Race),
            MatchKind::Knockout => Self::Knockout(Knockout),
            MatchKind::Cup => Self::Cup(Cup),
        }
    }

    /// Ranks the cooks of a round, as it stands or as it has ended.
    pub fn rank<'a>(&self, cooks: Vec<Cook<'a>>) -> Ranking<'a> {
        let is_out = |cook: &Cook| cook.has_left && self.drops_those_who_leave();
        let key = |cook: &Cook| (is_out(cook), Reverse(party::standing(cook.round)));
        let mut keyed = Vec::from_iter(cooks.into_iter().map(|cook| (key(&cook), cook)));
        keyed.sort_by_key(|(key, _)| *key);
        let (keys, cooks): (Vec<_>, Vec<_>) = keyed.into_iter().unzip();
        let places = results::shared_places(keys.into_iter());
        let present = cooks.iter().filter(|cook| !is_out(cook)).count();
        Ranking {
            survivors: self.survivors(&places, present),
            cooks,
            places,
        }
    }

    pub fn is_same_kind(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

/// What a format decides. The default methods describe a single race.
pub trait FormatRules {
    /// Whether one of the players chooses the levels and starts each match.
    fn has_host(&self) -> bool {
        true
    }

    /// The fewest people that a round can start with.
    fn fewest_people(&self) -> usize {
        2
    }

    fn plan_round(&mut self, next: NextRound) -> RoundPlan {
        RoundPlan::on(next.stage)
    }

    /// Whether a cook who leaves the room is out of the match, and ranked below all who stay.
    fn drops_those_who_leave(&self) -> bool {
        false
    }

    /// How many of a round's cooks stay in the match, counted from the best. `places` has each
    /// cook's place, and the first `present` of them have not dropped out by leaving.
    fn survivors(&self, _places: &[u32], present: usize) -> usize {
        present
    }

    /// Returns the match's results, given those before a round and the placings in that round.
    fn add_round(&self, _earlier: Vec<Placing>, round: Vec<Placing>) -> Vec<Placing> {
        round
    }

    fn has_another_round(&self, _after: FinishedRound) -> bool {
        false
    }

    /// The pause between two rounds of a match, in milliseconds.
    fn break_ms(&self) -> i64 {
        limits::BREAK_MS
    }
}

/// The cooks of a round, best first.
pub struct Ranking<'a> {
    pub cooks: Vec<Cook<'a>>,
    /// The place of each cook. Equals share a place.
    pub places: Vec<u32>,
    /// How many of the cooks stay in the match.
    pub survivors: usize,
}

/// What the room knows about a round that has just ended.
pub struct FinishedRound {
    /// The number of the round in its match, counted from 1.
    pub number: u32,
    /// How many levels the host has chosen.
    pub levels: usize,
    /// How many cooks played the round.
    pub cooks: usize,
    /// How many people are still in the match.
    pub people_left: usize,
}

/// What the room knows about a round that is about to start.
pub struct NextRound<'a> {
    /// The level that the room has come to in its list.
    pub stage: Stage,
    /// The number of the round in its match, counted from 1.
    pub number: u32,
    /// How many of the room's seats are taken.
    pub seats: usize,
    /// The language in which to make up names.
    pub language: &'a str,
}

pub struct RoundPlan {
    pub stage: Stage,
    /// The seed of the orders, which all the cooks share.
    pub seed: u32,
    pub stand_ins: Vec<StandIn>,
}

impl RoundPlan {
    /// Plans a round with random orders that only people play.
    fn on(stage: Stage) -> Self {
        Self {
            stage,
            seed: secrets::random_u32(),
            stand_ins: Vec::new(),
        }
    }
}

/// A cook who is not a person, and whose whole round is known beforehand.
pub struct StandIn {
    pub origin: Origin,
    pub name: String,
    pub round: Round,
}

/// Someone's part in a round.
pub struct Cook<'a> {
    /// The number by which the room knows the cook.
    pub id: u32,
    pub round: &'a Round,
    /// Whether the cook has left the room for good. This is also true of a stand-in.
    pub has_left: bool,
}
