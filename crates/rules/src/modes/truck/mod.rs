//! The Food Truck is a run of eight shifts with rising quotas, and a shop between them. A whole run
//! is one round.
//!
//! A replay names a run by its setup and seed alone, so no number in this folder may change. A new
//! number belongs in a new [`Edition`].

mod edition;
mod gadgets;
mod menu;
mod route;
mod shift;
mod shop;
mod tally;

pub use edition::{EDITIONS, Edition};
pub use gadgets::{Family, GADGETS, Gadget, GadgetEffect, Trigger};
pub use menu::{MAX_RECIPES, MAX_STARS, MENUS, MIN_RECIPES, Menu, MenuItem};
pub use route::Stop;
pub(super) use shift::TruckRule;
pub use shop::{Deal, SLOTS, Shop};
pub use tally::{Fired, Owned, Tally};
pub(crate) use tally::{Plate, TapPlace};

use super::{ModeState, PackId, Stage};
use crate::content::level::Level;
use crate::content::pantry::PANTRY;
use crate::content::text::Text;
use crate::round::Round;
use crate::units::Coins;
use std::sync::Arc;

pub const ID: &str = "truck";
pub const WEEKLY_ID: &str = "truck-week";
pub const SHIFTS: usize = 8;
pub const RANKS: u32 = 5;
/// A shift ends when this many customers have been served, or when its clock runs out.
pub const CUSTOMERS: u32 = 14;
pub const SHIFT_SECONDS: u32 = 58;

/// What a run starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The number of one of the [`EDITIONS`], from 1.
    pub edition: u32,
    /// The difficulty, from 1 to [`RANKS`].
    pub rank: u32,
    /// The starting menu, as an index in [`MENUS`].
    pub menu: usize,
}

impl Setup {
    /// The first rank and menu, in the first edition.
    pub const FIRST: Self = Self {
        edition: 1,
        rank: 1,
        menu: 0,
    };

    /// The first rank and menu, in the edition that new runs are played in.
    pub const NEWEST: Self = Self {
        edition: EDITIONS.len() as u32,
        ..Self::FIRST
    };

    /// Every setup of every edition.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=EDITIONS.len() as u32).flat_map(|edition| {
            (1..=RANKS).flat_map(move |rank| {
                (0..MENUS.len()).map(move |menu| Self {
                    edition,
                    rank,
                    menu,
                })
            })
        })
    }

    /// The setup's level id, by which a replay names it. The units are the menu's number from 1, the
    /// tens are the rank, and the hundreds count the editions after the first.
    pub fn id(self) -> u32 {
        (self.edition - 1) * 100 + self.rank * 10 + self.menu as u32 + 1
    }

    pub fn from_id(id: u32) -> Option<Self> {
        Self::all().find(|setup| setup.id() == id)
    }

    pub fn of_week(week: u32) -> Self {
        Self {
            edition: edition::edition_of_week(week),
            rank: 1,
            menu: week as usize % MENUS.len(),
        }
    }

    pub fn of(stage: &Stage) -> Option<Self> {
        match stage.pack {
            PackId::Truck => Self::from_id(stage.level.id),
            PackId::WeeklyTruck => Some(Self::of_week(stage.level.id)),
            _ => None,
        }
    }

    pub fn stage(self) -> Stage {
        stage(PackId::Truck, self.id())
    }

    pub fn rules(self) -> &'static Edition {
        &EDITIONS[self.edition as usize - 1]
    }

    /// The takings that a shift needs. `shift` counts from 0.
    pub fn quota(self, shift: usize) -> Coins {
        let last_shift_extra_pct = Coins(100 + self.rules().rank_step_pct * (self.rank - 1))
            .percent(MENUS[self.menu].quotas)
            .0
            - 100;
        // The extra difficulty starts at nothing and grows with each shift, so that no run is lost
        // before its first gadget.
        let exact = Coins(self.rules().quotas[shift])
            .percent(100 + last_shift_extra_pct * shift as u32 / (SHIFTS as u32 - 1));
        // Round down to a multiple of 50.
        Coins(exact.0 / 50 * 50)
    }
}

/// The run that is the same for everyone in a [week](super::daily::Day::week).
pub fn weekly_stage(week: u32) -> Stage {
    stage(PackId::WeeklyTruck, week)
}

/// The seed of a week's shared run.
pub fn weekly_seed(week: u32) -> u32 {
    (crate::chance::Chance::new(week, crate::chance::Stream::Route).draw() >> 32) as u32
}

/// The stage has the whole pantry as its ingredients, so that a tap means the same food in every
/// shift.
fn stage(pack: PackId, id: u32) -> Stage {
    let level = Level {
        id,
        name: Text::english("Food Truck"),
        ingredients: PANTRY.iter().collect(),
        // A VIP only adds time below the target, so with 0 no VIP adds time.
        target: 0,
        time_s: SHIFT_SECONDS,
        pay: Coins(50),
        endless: true,
        ..Level::blank()
    };
    Stage::new(pack, level)
}

/// The current state of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub setup: Setup,
    pub route: [Stop; SHIFTS],
    /// The shift that is being played or has just ended, counting from 0.
    pub shift: usize,
    pub menu: Vec<MenuItem>,
    pub gadgets: Vec<Owned>,
    /// The takings of this shift so far.
    pub takings: Coins,
    pub served: u32,
    /// The money that the player can spend in the shop.
    pub purse: Coins,
    /// What knockouts have added to the takings.
    bounties: Coins,
    /// How many quotas have been met.
    pub cleared: usize,
    /// The shop, while it is open.
    pub shop: Option<Shop>,
    /// How the last serve was scored.
    pub tally: Tally,
    /// The last serve, with the start time and the taps of the order that is being cooked.
    plate: Plate,
}

impl Run {
    pub fn quota(&self) -> Coins {
        self.setup.quota(self.shift)
    }

    /// The quota of the next shift. During the last shift, it is that shift's quota.
    pub fn next_quota(&self) -> Coins {
        self.setup.quota((self.shift + 1).min(SHIFTS - 1))
    }

    pub fn stop(&self) -> Stop {
        self.route[self.shift]
    }

    pub fn is_won(&self) -> bool {
        self.cleared == SHIFTS
    }
}

impl Round {
    /// The Food Truck run, or `None` in any other mode.
    pub fn run(&self) -> Option<&Run> {
        match &self.mode {
            ModeState::Truck(run) => Some(run),
            _ => None,
        }
    }

    /// The round's score in the modes that rank by coins. In the Food Truck it is the takings,
    /// which are not what goes into the wallet.
    pub fn points(&self) -> Coins {
        self.score().serves.iter().fold(
            self.run().map_or(Coins(0), |run| run.bounties),
            |sum, serve| sum + serve.points,
        )
    }

    fn run_mut(&mut self) -> Option<&mut Run> {
        match &mut self.mode {
            ModeState::Truck(run) => Some(Arc::make_mut(run)),
            _ => None,
        }
    }
}
