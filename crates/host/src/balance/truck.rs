//! `chefdash balance --truck`: how often each simulated player wins a run with each `Picker`, which
//! shops at random or weighs each choice.

use crate::terminal;
use anyhow::Result;
use chefdash_rules::modes::truck::{Run, Setup};
use chefdash_rules::sim::{Picker, SimulatedPlayer, Trial};
use serde::Serialize;
use std::io::Write;

#[derive(Serialize)]
struct Row {
    player: &'static str,
    picker: &'static str,
    wins_pct: u64,
}

fn measure(player: SimulatedPlayer, picker: Picker, runs: u32, seed: u32) -> Row {
    let stage = Setup::NEWEST.stage();
    let trial = Trial {
        picker,
        seed,
        ..Trial::new(&stage, player, runs)
    };
    let wins = trial
        .played()
        .filter(|round| round.run().is_some_and(Run::is_won))
        .count() as u64;
    let wins_pct = (wins * 100 + u64::from(runs) / 2) / u64::from(runs);
    Row {
        player: player.id(),
        picker: picker.id(),
        wins_pct,
    }
}

pub fn run(runs: u32, seed: u32, json: bool, out: &mut dyn Write) -> Result<()> {
    let rows = std::thread::scope(|scope| {
        let work = |player| {
            scope.spawn(move || Picker::ALL.map(|picker| measure(player, picker, runs, seed)))
        };
        let threads = SimulatedPlayer::ALL.map(work);
        Vec::from_iter(
            threads
                .into_iter()
                .flat_map(|thread| thread.join().expect("a simulated run does not panic")),
        )
    });
    if json {
        return terminal::json(out, &rows);
    }
    writeln!(
        out,
        "Percent of Food Truck runs won, at the first rank. Simulated runs for each row: {runs}.\n"
    )?;
    writeln!(out, "{:10}{:10}Wins", "Player", "Picker")?;
    for Row {
        player,
        picker,
        wins_pct,
    } in rows
    {
        writeln!(out, "{player:10}{picker:10}{wins_pct:4}")?;
    }
    Ok(())
}
