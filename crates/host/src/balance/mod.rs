//! `chefdash balance`: plays levels with the simulated players.

mod chart;
mod measure;
mod table;
mod truck;

use crate::pack;
use crate::terminal::{self, plain};
use anyhow::{Context, Result, ensure};
use chefdash_rules::modes::campaign;
use chefdash_rules::modes::truck::RANKS;
use chefdash_rules::sim;
use measure::Measured;
use serde::Serialize;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// A level pack to play in place of the campaign, or - for standard input
    file: Option<PathBuf>,
    /// Play the World Tour in place of the campaign
    #[arg(long, conflicts_with = "file")]
    tour: bool,
    /// Play Food Truck runs in place of the campaign
    #[arg(long, conflicts_with_all = ["file", "tour", "svg"])]
    truck: bool,
    /// The rank of the Food Truck runs
    #[arg(long, value_name = "N", default_value_t = 1, requires = "truck")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(RANKS)))]
    rank: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Also draw the difficulty curve
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Rounds for each level and player, with and without the oven; or runs of the Food Truck
    #[arg(
        long,
        value_name = "N",
        default_value_t = 2000,
        default_value_if("truck", "true", "400")
    )]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    rounds: u32,
    /// The same seed gives the same figures
    #[arg(long, value_name = "N", default_value_t = sim::SEED)]
    seed: u32,
}

#[derive(Serialize)]
struct Row {
    /// The pack's id, which is given only on the Tour, where several packs share their level ids.
    #[serde(skip_serializing_if = "Option::is_none")]
    pack: Option<&'static str>,
    level: u32,
    player: &'static str,
    oven: bool,
    at_least_stars_pct: [u32; 3],
}

pub fn run(options: &Options, out: &mut dyn Write) -> Result<()> {
    if options.truck {
        return truck::run(
            options.rank,
            options.rounds,
            options.seed,
            options.json,
            out,
        );
    }
    let packs = match &options.file {
        Some(path) => vec![("custom", pack::read(path)?)],
        None if options.tour => chefdash_formats::tour()
            .map(|(kitchen, pack)| (kitchen.id, pack))
            .collect(),
        None => vec![(campaign::ID, campaign::pack())],
    };
    if let Some(svg) = &options.svg {
        check_writable(svg, options.file.as_deref())?;
    }
    let measured = measure::packs(packs, options.rounds, options.seed);
    if let Some(svg) = &options.svg {
        fs::write(svg, chart::draw(&measured, options.rounds)?)
            .with_context(|| format!("cannot write {}", shown(svg)))?;
    }
    if options.json {
        return terminal::json(out, &rows(&measured, options.tour));
    }
    Ok(table::write(out, &measured, options.rounds)?)
}

fn rows(packs: &[Measured], tour: bool) -> Vec<Row> {
    let mut rows = Vec::new();
    for pack in packs {
        for (level, cells) in pack.levels() {
            rows.extend(cells.iter().map(|cell| Row {
                pack: tour.then_some(pack.id),
                level: level.id,
                player: cell.player.id(),
                oven: cell.oven,
                at_least_stars_pct: cell.chances,
            }));
        }
    }
    rows
}

/// Finds a bad path before the long run, and leaves a file that is already there as it is.
fn check_writable(svg: &Path, pack: Option<&Path>) -> Result<()> {
    File::options()
        .append(true)
        .create(true)
        .open(svg)
        .with_context(|| format!("cannot write {}", shown(svg)))?;
    let pack = pack.and_then(|pack| fs::canonicalize(pack).ok());
    ensure!(
        pack.is_none() || pack != fs::canonicalize(svg).ok(),
        "the chart would overwrite the pack {}",
        shown(svg)
    );
    Ok(())
}

fn shown(path: &Path) -> String {
    plain(&path.to_string_lossy())
}
