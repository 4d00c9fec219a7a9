//! The campaign's chapters, and each level's side goal. Neither changes how a round plays.

use super::{Mode, Stage};
use crate::round::{MAX_COMBO, Round};
use crate::units::Ms;

pub const LEVELS_IN_CHAPTER: u32 = 5;

#[derive(Debug, PartialEq, Eq)]
pub struct Chapter {
    /// The id of the chapter's backdrop, which also serves as the chapter's id.
    pub room: &'static str,
    /// The regular customer who hosts the chapter.
    pub host: &'static str,
}

pub static CHAPTERS: [Chapter; 4] = [
    Chapter {
        room: "diner",
        host: "rosa",
    },
    Chapter {
        room: "market",
        host: "gus",
    },
    Chapter {
        room: "rooftop",
        host: "zara",
    },
    Chapter {
        room: "arena",
        host: "duke",
    },
];

impl Chapter {
    /// The chapter that a stage is in, or `None` outside the campaign.
    pub fn of(stage: &Stage) -> Option<&'static Self> {
        let index = stage.level.id.saturating_sub(1) / LEVELS_IN_CHAPTER;
        CHAPTERS
            .get(index as usize)
            .filter(|_| stage.mode() == Mode::Campaign)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideGoal {
    /// Serve this many orders before any mistake.
    NoSlips(u32),
    /// Serve this many orders in a row at the top combo.
    HoldCombo(u32),
    /// Serve `orders` sooner than a regular's ghost, which serves one order every `pace`.
    Outpace {
        regular: &'static str,
        orders: u32,
        pace: Ms,
    },
}

const fn outpace(regular: &'static str, orders: u32, pace_ms: u32) -> SideGoal {
    SideGoal::Outpace {
        regular,
        orders,
        pace: Ms(pace_ms),
    }
}

/// The side goal of each level, starting at level 1. Each can be met in its level's time without
/// upgrades.
#[rustfmt::skip]
static SIDE_GOALS: [SideGoal; 20] = {
    use SideGoal::{HoldCombo, NoSlips};
    [
        NoSlips(3), HoldCombo(2), outpace("benny", 5, 4400), NoSlips(6), outpace("rosa", 6, 3800),
        HoldCombo(3), NoSlips(7), outpace("otto", 8, 4200), HoldCombo(4), outpace("gus", 9, 4300),
        NoSlips(9), HoldCombo(5), outpace("mika", 9, 4000), NoSlips(9), outpace("zara", 9, 4000),
        HoldCombo(4), outpace("kwame", 8, 3900), NoSlips(8), HoldCombo(4), outpace("duke", 8, 3700),
    ]
};

/// How far a round has got with its side goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalProgress {
    Open { done: u32, goal: u32 },
    Met,
    Missed,
}

impl SideGoal {
    /// A stage's side goal, or `None` outside the campaign.
    pub fn of(stage: &Stage) -> Option<Self> {
        let goal = SIDE_GOALS.get(stage.level.id.checked_sub(1)? as usize);
        goal.copied().filter(|_| stage.mode() == Mode::Campaign)
    }

    /// The number of orders that the ghost has served so far. An assist that lengthens the clock
    /// slows the ghost too.
    pub fn ghost(self, round: &Round) -> Option<u32> {
        let Self::Outpace { orders, .. } = self else {
            return None;
        };
        Some((round.now().0 / self.ghost_pace(round).0).min(orders))
    }

    fn ghost_pace(self, round: &Round) -> Ms {
        let Self::Outpace { pace, .. } = self else {
            return Ms::MAX;
        };
        let assists = round.options().assists;
        assists
            .stretch(pace)
            .unwrap_or(pace.percent(crate::round::assists::Assists::LONGEST_CLOCK))
    }

    pub fn standing(self, round: &Round) -> GoalProgress {
        let score = round.score();
        let served_before =
            |limit| score.serves.iter().filter(|serve| serve.at < limit).count() as u32;
        let (done, goal, too_late) = match self {
            Self::NoSlips(orders) => {
                let first_mistake = score.mistakes.first();
                (
                    served_before(*first_mistake.unwrap_or(&Ms::MAX)),
                    orders,
                    first_mistake.is_some(),
                )
            }
            Self::HoldCombo(serves) => {
                // A run is a row of serves at the top combo. Until some run is long enough, the
                // progress is the length of the run that is still going.
                let mut runs = score
                    .serves
                    .split(|serve| serve.combo < MAX_COMBO)
                    .map(<[_]>::len);
                let longest = runs.clone().max().unwrap_or(0) as u32;
                let latest = runs.next_back().filter(|_| round.combo() >= MAX_COMBO);
                (
                    if longest >= serves {
                        longest
                    } else {
                        latest.unwrap_or(0) as u32
                    },
                    serves,
                    false,
                )
            }
            Self::Outpace { orders, .. } => {
                let finish = self.ghost_pace(round).times(orders);
                (served_before(finish), orders, round.now() >= finish)
            }
        };
        // A round without a clock ends at its target, which may be too soon to finish the goal. The
        // goal then counts as met if the round had no mistake.
        let ran_out = round.time_left().is_none() && score.orders() >= round.level().target;
        if done >= goal || ran_out && score.mistakes.is_empty() && !too_late {
            GoalProgress::Met
        } else if too_late || round.is_over() {
            GoalProgress::Missed
        } else {
            GoalProgress::Open { done, goal }
        }
    }
}
