//! `chefdash replay`: plays a replay through the rules.

use crate::terminal::{self, plain};
use anyhow::{Context, Result};
use chefdash_formats::ReplayFile;
use chefdash_formats::replay::MAX_BYTES;
use chefdash_rules::modes::truck::SHIFTS;
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{Outcome, Replay, Round};
use serde::Serialize;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// A replay file of up to 1 MiB, a challenge link, or - for standard input
    #[arg(value_name = "FILE|LINK|-")]
    source: OsString,
    /// Print the outcome as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    assists: Option<Assists>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pauses: Option<u32>,
    /// Whether the round was won by a knockout. Only a fight has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    knockout: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    truck: Option<Truck>,
}

#[derive(Serialize)]
struct Truck {
    shifts: usize,
    won: bool,
    takings: u32,
}

pub fn run(options: &Options, out: &mut dyn Write) -> Result<()> {
    let round = read(&options.source)?.play();
    let report = Report {
        outcome: round.outcome(),
        assists: Some(round.options().assists).filter(Assists::any),
        pauses: Some(round.score().pauses).filter(|&pauses| pauses > 0),
        knockout: round
            .stage()
            .level
            .twists
            .fight
            .map(|_| round.is_knockout()),
        truck: round.run().map(|run| Truck {
            shifts: run.cleared,
            won: run.is_won(),
            takings: round.points().0,
        }),
    };
    if options.json {
        return terminal::json(out, &report);
    }
    for (label, value) in rows(&round, &report) {
        if !value.is_empty() {
            writeln!(out, "{label:12}{}", plain(&value))?;
        }
    }
    Ok(())
}

fn read(source: &OsStr) -> Result<Replay> {
    if source == "-" {
        return read_bounded(io::stdin()).context("standard input");
    }
    let (path, text) = (Path::new(source), source.to_string_lossy());
    if !path.exists() {
        let as_link = Replay::read(source.as_encoded_bytes());
        // A link's bare code has no prefix, so it is recognised only by being readable.
        if as_link.is_ok() || text.contains("://") || text.contains("#/") {
            return as_link.context("the link");
        }
    }
    let file = File::open(path).with_context(|| format!("cannot open {}", plain(&text)))?;
    read_bounded(file).with_context(|| plain(&text))
}

fn read_bounded(source: impl Read) -> Result<Replay> {
    Ok(Replay::read(&crate::text_file::read(source, MAX_BYTES)?)?)
}

/// Returns the label and the value of each row. A row whose value is empty is not printed.
fn rows(round: &Round, report: &Report) -> [(&'static str, String); 12] {
    let (level, outcome) = (round.level(), report.outcome);
    let name = level.name.get("en");
    let upgrades: Vec<_> = round
        .options()
        .upgrades
        .iter()
        .map(|upgrade| upgrade.id())
        .collect();
    let (orders, stars) = if level.endless {
        (outcome.orders.to_string(), String::new())
    } else {
        let orders = format!("{} (target {})", outcome.orders, level.target);
        (orders, format!("{} of 3", outcome.stars))
    };
    let ms = outcome.duration_ms.0;
    [
        (
            "Level",
            format!("{name} ({} {})", &*round.stage().pack, level.id),
        ),
        ("Stars", stars),
        ("Orders", orders),
        (
            "Knockout",
            report
                .knockout
                .map_or("", |won| if won { "yes" } else { "no" })
                .into(),
        ),
        (
            "Shifts",
            report
                .truck
                .as_ref()
                .map(
                    |Truck {
                         shifts, takings, ..
                     }| match shifts.saturating_sub(SHIFTS) {
                        0 => format!("{shifts} of {SHIFTS}, taking {takings}"),
                        endless => format!("all {SHIFTS} and {endless} more, taking {takings}"),
                    },
                )
                .unwrap_or_default(),
        ),
        ("Mistakes", outcome.mistakes.to_string()),
        ("Coins", outcome.coins.0.to_string()),
        ("Best combo", outcome.best_combo.to_string()),
        ("Duration", format!("{}.{:03} s", ms / 1000, ms % 1000)),
        ("Upgrades", upgrades.join(", ")),
        ("Assists", report.assists.map(describe).unwrap_or_default()),
        (
            "Pauses",
            report
                .pauses
                .map(|count| count.to_string())
                .unwrap_or_default(),
        ),
    ]
}

fn describe(assists: Assists) -> String {
    let (clock, repeat) = (assists.clock_pct, assists.repeat_ms.0);
    let named = [
        (clock == Assists::NO_CLOCK, "no clock".to_owned()),
        (clock > 100, format!("{clock}% time")),
        (assists.still_grid, "still grid".to_owned()),
        (assists.keep_stack, "mistakes keep the stack".to_owned()),
        (repeat > 0, format!("repeats ignored for {repeat} ms")),
        (assists.on_release, "act on release".to_owned()),
    ];
    let used: Vec<String> = named
        .into_iter()
        .filter_map(|(is_on, name)| is_on.then_some(name))
        .collect();
    used.join(", ")
}
