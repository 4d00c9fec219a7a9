//! What a replay may say about its level and options, in a file and in a code alike.

use crate::assists::Assists;
use crate::daily::Day;
use crate::encoding::{Cause, Fault, Shape, echo, json::same};
use crate::level::{Level, Mode, Stage};
use crate::round::Options;
use crate::{campaign, daily, rush, tour};

/// The packs whose levels the rules compute. A code names one by its place here.
pub const BUILT_IN: [&str; 3] = [campaign::ID, daily::ID, rush::ID];

/// The level that a replay on `stage` has to carry.
pub fn carried(stage: &Stage) -> Option<&Level> {
    matches!(stage.mode(), Mode::Tour | Mode::Custom).then_some(&stage.level)
}

pub fn find(pack: &str, level: u32, kitchen: Option<Level>) -> Result<Stage, Fault> {
    let restaurants = tour::RESTAURANTS.iter().map(|restaurant| restaurant.id);
    let mut ours = BUILT_IN.into_iter().chain(restaurants);
    let pack = ours.find(|id| same(pack, id)).unwrap_or(pack);
    let stage = match (Mode::of(pack), kitchen) {
        (Mode::Tour | Mode::Custom, None) => {
            return Err(Fault::at("pack", Cause::UnknownPack { found: echo(pack) }));
        }
        (Mode::Tour | Mode::Custom, Some(kitchen)) => Some(Stage::new(pack, kitchen)),
        (_, Some(_)) => {
            return Err(Fault::at(
                "kitchen",
                Cause::KitchenRefused { pack: echo(pack) },
            ));
        }
        (Mode::Campaign, None) => Some(campaign::stage(level)),
        (Mode::Daily, None) => (1..=Day::LAST.0)
            .contains(&level)
            .then(|| Day(level).stage()),
        (Mode::Rush, None) => Some(rush::stage()),
    };
    stage
        .filter(|stage| stage.level.id == level)
        .ok_or_else(|| {
            Fault::at(
                "level",
                Cause::UnknownLevel {
                    pack: echo(pack),
                    level,
                },
            )
        })
}

pub fn allows(stage: &Stage, options: &Options) -> Result<(), Fault> {
    let Assists {
        clock_pct,
        repeat_ms,
        ..
    } = options.assists;
    let max = crate::assists::MAX_REPEAT.0;
    let (path, cause) = if !options.upgrades.is_empty() && !stage.mode().takes_upgrades() {
        (
            "upgrades",
            Cause::UpgradesRefused {
                pack: echo(&stage.pack),
            },
        )
    } else if repeat_ms.0 > max {
        (
            "assists.repeat_ms",
            Cause::OutOfRange {
                found: repeat_ms.0.to_string(),
                min: 0,
                max,
            },
        )
    } else if !options.assists.in_range() {
        (
            "assists.clock_pct",
            Cause::Expected {
                shape: Shape::Clock,
                found: clock_pct.to_string(),
            },
        )
    } else if stage.level.endless && clock_pct == Assists::NO_CLOCK {
        ("assists.clock_pct", Cause::RushNeedsClock)
    } else {
        return Ok(());
    };
    Err(Fault::at(path, cause))
}
