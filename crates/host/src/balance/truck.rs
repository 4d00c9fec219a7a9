//! `chefdash balance --truck`: how each simulated player fares in the Food Truck with each `Picker`,
//! which is their way of choosing in the shop and in a Line.

use crate::terminal;
use anyhow::Result;
use chefdash_rules::modes::truck::{SHIFTS, Setup};
use chefdash_rules::sim::{Picker, SimulatedPlayer, TruckFigures};
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::Write;

/// The fields are described in `docs/developers/balance.md`.
#[derive(Serialize)]
struct Row {
    player: &'static str,
    picker: &'static str,
    wins_pct: u32,
    takings_over_quota: [Option<f64>; SHIFTS],
    takings_over_quota_p90: [Option<f64>; SHIFTS],
    slots_full_at_shop: usize,
    late_buyers_pct: u32,
    late_losses_pct: u32,
    wins_by_build: BTreeMap<&'static str, u32>,
    commonest_gadget_pct: u32,
}

fn measure(setup: Setup, player: SimulatedPlayer, picker: Picker, runs: u32, seed: u32) -> Row {
    let figures = TruckFigures::measure(setup, player, picker, runs, seed);
    let builds = figures.wins_by_build.iter();
    Row {
        player: player.id(),
        picker: picker.id(),
        wins_pct: figures.wins_pct(),
        takings_over_quota: figures.takings_over_quota(50),
        takings_over_quota_p90: figures.takings_over_quota(90),
        slots_full_at_shop: figures.slots_full_at_shop(),
        late_buyers_pct: figures.late_buyers_pct(),
        late_losses_pct: figures.late_losses_pct(),
        wins_by_build: builds.map(|(family, &wins)| (family.id(), wins)).collect(),
        commonest_gadget_pct: figures.commonest_gadget_pct(),
    }
}

pub fn run(rank: u32, runs: u32, seed: u32, json: bool, out: &mut dyn Write) -> Result<()> {
    let setup = Setup {
        rank,
        ..Setup::NEWEST
    };
    let everyone =
        SimulatedPlayer::ALL.map(|player| [(player, Picker::Random), (player, Picker::Planner)]);
    let fixed_plans = Picker::FIXED_PLANS.map(|picker| (SimulatedPlayer::Typical, picker));
    let rows = std::thread::scope(|scope| {
        let start =
            |(player, picker)| scope.spawn(move || measure(setup, player, picker, runs, seed));
        let threads = Vec::from_iter(everyone.into_iter().flatten().chain(fixed_plans).map(start));
        Vec::from_iter(
            threads
                .into_iter()
                .map(|thread| thread.join().expect("a simulated run does not panic")),
        )
    });
    if json {
        return terminal::json(out, &rows);
    }
    writeln!(
        out,
        "Food Truck runs at rank {rank}. Simulated runs for each row: {runs}.\n"
    )?;
    writeln!(
        out,
        "{:9}{:20}{:7}Median takings over quota, in shifts 1 to {SHIFTS}",
        "Player", "Picker", "Wins"
    )?;
    for row in rows {
        let ratios = row
            .takings_over_quota
            .map(|ratio| ratio.map_or("    -".into(), |ratio| format!("{ratio:5.1}")));
        writeln!(
            out,
            "{:9}{:20}{:3}% {}",
            row.player,
            row.picker,
            row.wins_pct,
            ratios.concat()
        )?;
    }
    Ok(())
}
