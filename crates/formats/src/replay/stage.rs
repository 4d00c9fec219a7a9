//! What a replay may say about its level and options, in a file and in a code alike.

use crate::encoding::{Cause, Fault, Shape, echo};
use chefdash_rules::content::level::Level;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::truck::{self, Setup};
use chefdash_rules::modes::{Mode, PackId, Stage, campaign, rush};
use chefdash_rules::round::Options;
use chefdash_rules::round::assists::Assists;

/// The level that a replay on `stage` has to include. It is `None` if the rules can compute the
/// level from its id.
pub fn carried(stage: &Stage) -> Option<&Level> {
    matches!(stage.mode(), Mode::Tour | Mode::Custom).then_some(&stage.level)
}

/// The stage that a replay names. `kitchen` is the level that the replay includes, if any. A Tour
/// level or a player's level must be included, and any other must not be.
pub fn find(format: u32, pack: &str, level: u32, kitchen: Option<Level>) -> Result<Stage, Fault> {
    let ours = PackId::ours(&pack.trim_ascii().to_ascii_lowercase());
    // Before format 2, a player's pack could have the Food Truck's id.
    let ours = ours.filter(|id| id.mode() != Mode::Truck || format > 1 && kitchen.is_none());
    let pack = &ours.unwrap_or_else(|| PackId::Custom(pack.into()));
    let is_day = (1..=Day::LAST.0).contains(&level);
    let stage = match (pack, kitchen) {
        (PackId::Tour(_) | PackId::GuestStops | PackId::Custom(_), None) => {
            return Err(Fault::at("pack", Cause::UnknownPack { found: echo(pack) }));
        }
        (PackId::Tour(_) | PackId::GuestStops | PackId::Custom(_), Some(kitchen)) => {
            Some(Stage::new(pack.clone(), kitchen))
        }
        (_, Some(_)) => {
            return Err(Fault::at(
                "kitchen",
                Cause::KitchenRefused { pack: echo(pack) },
            ));
        }
        (PackId::Campaign, None) => Some(campaign::stage(level)),
        (PackId::Daily, None) if format == 1 => is_day.then(|| Day(level).burger_stage()),
        (PackId::Daily, None) => is_day.then(|| Day(level).stage()),
        (PackId::Rush, None) => Some(rush::stage()),
        (PackId::Truck, None) => Setup::from_id(level).map(Setup::stage),
        (PackId::WeeklyTruck, None) => {
            truck::weekly_stage_in(1, level).filter(|_| (1..=Day::LAST.week()).contains(&level))
        }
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

/// The edition that a replay has to name, which is that of a week's Food Truck run unless it is the
/// first. Any other run's level id says what its edition is.
pub fn named_edition(stage: &Stage) -> Option<u32> {
    let setup = Setup::of(stage).filter(|_| stage.pack == PackId::WeeklyTruck)?;
    (setup.edition > 1).then_some(setup.edition)
}

/// Puts a week's Food Truck run in the edition that its replay names, if it names one.
pub fn in_edition(stage: Stage, edition: Option<u32>) -> Result<Stage, Fault> {
    let Some(edition) = edition else {
        return Ok(stage);
    };
    let week = stage.level.id;
    let newest = match stage.pack {
        PackId::WeeklyTruck => Setup::of_week(week).edition,
        _ => 1,
    };
    match edition {
        1 => Ok(stage),
        _ => truck::weekly_stage_in(edition, week)
            .filter(|_| newest > 1)
            .ok_or_else(|| {
                Fault::at(
                    "edition",
                    Cause::OutOfRange {
                        found: edition.to_string(),
                        min: 1,
                        max: newest,
                    },
                )
            }),
    }
}

/// Checks that a round on `stage` can have these upgrades and assists.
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
    } else if stage.mode() == Mode::Rush && clock_pct == Assists::NO_CLOCK {
        ("assists.clock_pct", Cause::RushNeedsClock)
    } else {
        return Ok(());
    };
    Err(Fault::at(path, cause))
}
