//! The formats of a match. A format decides what each round is, how it is ranked, and who goes on.
//!
//! A format sees only rounds. It knows nothing about sockets, or about who is connected.

mod knockout;
mod quick_match;
mod race;

pub use knockout::Knockout;
pub use quick_match::QuickMatch;
pub use race::Race;

use crate::secrets;
use chefdash_formats::room::{Choices, Origin};
use chefdash_rules::modes::Stage;
use chefdash_rules::modes::together::party;
use chefdash_rules::round::Round;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::ops::{Deref, DerefMut};

/// Defines [`Format`] with a variant for each listed type, and gives it that type's [`Rules`].
macro_rules! formats {
    ($($name:ident),*) => {
        /// A format and its state. It is stored with its room, so a variant must keep its name.
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Format {
            $($name($name)),*
        }

        impl Deref for Format {
            type Target = dyn Rules;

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

formats!(Race, Knockout, QuickMatch);

impl Format {
    /// The format that a host asks for with these choices.
    pub fn chosen_by(choices: &Choices) -> Self {
        if choices.knockout {
            Self::Knockout(Knockout)
        } else {
            Self::Race(Race)
        }
    }

    pub fn is_same_kind(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
}

/// What a format decides. The default methods describe a single race.
pub trait Rules {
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

    /// Sorts the cooks for the standings during a round, best first.
    fn rank_during_round(&self, cooks: &mut [Cook]) {
        cooks.sort_by_cached_key(|cook| Reverse(party::standing(cook.round)));
    }

    /// Sorts the cooks for the results of a finished round, best first.
    fn rank_finished_round(&mut self, cooks: &mut [Cook]) {
        self.rank_during_round(cooks);
    }

    /// How many of a finished round's cooks stay in the match, counted from the best.
    fn survivors(&self, cooks: usize) -> usize {
        cooks
    }

    /// Whether the match goes on with the people who are still in it.
    fn has_another_round(&self, _people_left: usize) -> bool {
        false
    }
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
