//! What a run starts with, and the stages by which replays and boards name it.

use super::edition::edition_of_week;
use super::{EDITIONS, Edition, MENUS, RANKS, RankRule, SHIFT_SECONDS, SHIFTS, SLOTS};
use crate::chance::{Chance, Stream};
use crate::content::level::Level;
use crate::content::pantry::PANTRY;
use crate::content::text::Text;
use crate::modes::{PackId, Stage};
use crate::units::Coins;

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
            edition: edition_of_week(week),
            rank: 1,
            menu: week as usize % MENUS.len(),
        }
    }

    pub fn of(stage: &Stage) -> Option<Self> {
        match stage.pack {
            PackId::Truck => Self::from_id(stage.level.id),
            PackId::WeeklyTruck => Some(Self {
                edition: stage.weekly_edition,
                ..Self::of_week(stage.level.id)
            }),
            _ => None,
        }
    }

    pub fn stage(self) -> Stage {
        stage(PackId::Truck, self.id())
    }

    pub fn rules(self) -> &'static Edition {
        &EDITIONS[self.edition as usize - 1]
    }

    /// The rules that this rank and the ranks below it add.
    pub fn rank_rules(self) -> &'static [RankRule] {
        let all = self.rules().rank_rules;
        &all[..all.len().min(self.rank as usize - 1)]
    }

    pub fn has(self, rule: RankRule) -> bool {
        self.rank_rules().contains(&rule)
    }

    /// How many gadgets the truck holds.
    pub fn slots(self) -> usize {
        SLOTS - usize::from(self.has(RankRule::FewerSlots))
    }

    /// The takings that a shift needs, before its road changes that. `shift` counts from 0.
    pub fn quota(self, shift: usize) -> Coins {
        let (edition, last) = (self.rules(), SHIFTS - 1);
        if shift > last {
            let step_pct = edition.endless_step_pct.unwrap_or(0);
            let steps = (1..=(shift - last) as u32).map(|step| 100 + step * step_pct);
            return steps.fold(self.quota(last), Coins::percent);
        }
        let last_shift_pct = Coins(100 + edition.rank_step_pct * (self.rank - 1))
            .percent(edition.menu_quota_pcts[self.menu])
            .0;
        // The difference starts at nothing and grows with each shift, so that no run is lost before
        // its first gadget.
        let difference_pct = (last_shift_pct as i32 - 100) * shift as i32 / last as i32;
        let exact =
            Coins(edition.quotas[shift]).percent(100_u32.saturating_add_signed(difference_pct));
        // Round down to a multiple of 50.
        Coins(exact.0 / 50 * 50)
    }
}

/// The run that is the same for everyone in a [week](crate::modes::daily::Day::week).
pub fn weekly_stage(week: u32) -> Stage {
    let mut stage = stage(PackId::WeeklyTruck, week);
    stage.weekly_edition = edition_of_week(week);
    stage
}

/// A week's run as a copy of the game that knows only the editions up to `edition` plays it. Returns
/// `None` if there is no such edition, or if it began after that week.
pub fn weekly_stage_in(edition: u32, week: u32) -> Option<Stage> {
    let mut stage = weekly_stage(week);
    let newest = std::mem::replace(&mut stage.weekly_edition, edition);
    (1..=newest).contains(&edition).then_some(stage)
}

/// The seed of a week's shared run.
pub fn weekly_seed(week: u32) -> u32 {
    (Chance::new(week, Stream::Route).draw() >> 32) as u32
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
