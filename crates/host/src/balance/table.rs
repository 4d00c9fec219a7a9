//! The chances as a table.

use super::measure::Measured;
use crate::terminal::plain;
use chefdash_rules::sim::SimulatedPlayer;
use std::io::{self, Write};

/// Names come last, since no terminal agrees on how wide they are.
pub fn write(out: &mut dyn Write, packs: &[Measured], rounds: u32) -> io::Result<()> {
    writeln!(
        out,
        "Percent chance of at least 1, 2 and 3 stars. Simulated rounds a cell: {rounds}."
    )?;
    let players = SimulatedPlayer::ALL.map(|player| format!("{:>15}", player.id()));
    let stars = columns([1, 2, 3]).repeat(players.len());
    for pack in packs {
        writeln!(out, "\n{}", plain(pack.pack.name.get("en")))?;
        writeln!(out, "{:11}{}", "", players.concat())?;
        writeln!(out, "Level  Oven{stars}   Name")?;
        for (level, cells) in pack.levels() {
            let chances = |oven| -> String {
                let matching = cells.iter().filter(|cell| cell.oven == oven);
                matching.map(|cell| columns(cell.chances)).collect()
            };
            let name = plain(level.name.get("en"));
            writeln!(out, "{:5}  no  {}   {name}", level.id, chances(false))?;
            writeln!(out, "{:5}  yes {}", "", chances(true))?;
        }
    }
    Ok(())
}

fn columns([one, two, three]: [u32; 3]) -> String {
    format!("{one:7}{two:4}{three:4}")
}
