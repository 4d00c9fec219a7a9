//! What a replay may say about its level and options, in a file and in a code alike.

use crate::encoding::json::same;
use crate::encoding::{Cause, Fault, Shape, echo};
use chefdash_rules::content::level::Level;
use chefdash_rules::modes::daily::{self, Day};
use chefdash_rules::modes::{Mode, Stage, campaign, rush, tour};
use chefdash_rules::round::Options;
use chefdash_rules::round::assists::Assists;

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
    let max = chefdash_rules::round::assists::MAX_REPEAT.0;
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
