//! The campaign as a journey: its chapters, and each level's side goal. Neither changes a round.

use super::{Mode, Stage};
use crate::round::{MAX_COMBO, Round};
use crate::units::Ms;

pub const LEVELS_IN_CHAPTER: u32 = 5;

#[derive(Debug, PartialEq, Eq)]
pub struct Chapter {
    /// The id of its room, which is also its own.
    pub room: &'static str,
    /// One of the regulars.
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
    /// `None` outside the campaign.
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
    /// Serve `orders` before a regular's ghost has, who serves one every `pace`.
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

/// From level 1. Each fits in its level's time with no upgrade.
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

/// How a round stands with its side goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Open { done: u32, goal: u32 },
    Met,
    Missed,
}

impl SideGoal {
    /// `None` outside the campaign.
    pub fn of(stage: &Stage) -> Option<Self> {
        let goal = SIDE_GOALS.get(stage.level.id.checked_sub(1)? as usize);
        goal.copied().filter(|_| stage.mode() == Mode::Campaign)
    }

    /// The orders that the ghost has served by now. It slows with the player's clock.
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

    pub fn standing(self, round: &Round) -> Standing {
        let score = round.score();
        let served_before =
            |limit| score.serves.iter().filter(|serve| serve.at < limit).count() as u32;
        let (done, goal, too_late) = match self {
            Self::NoSlips(orders) => {
                let slip = score.mistakes.first();
                (
                    served_before(*slip.unwrap_or(&Ms::MAX)),
                    orders,
                    slip.is_some(),
                )
            }
            Self::HoldCombo(serves) => {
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
        // With no clock the round ends at its target, which may leave no room for the goal.
        let ran_out = round.time_left().is_none() && score.orders() >= round.level().target;
        match done >= goal || ran_out && score.mistakes.is_empty() && !too_late {
            true => Standing::Met,
            false if too_late || round.is_over() => Standing::Missed,
            false => Standing::Open { done, goal },
        }
    }
}
