//! `chefdash pack`: checks a level pack, or prints the schema of one.

use crate::terminal::plain;
use anyhow::{Context, Result, bail};
use chefdash_formats::pack::{MAX_BYTES, SCHEMA};
use chefdash_formats::{PackFile, draft};
use chefdash_rules::content::level::Pack;
use chefdash_texts::Words;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum PackCommand {
    /// List every fault of a pack, each with its place and cause
    Check {
        /// A pack file of up to 1 MiB, or - for standard input
        #[arg(value_name = "FILE|-")]
        file: PathBuf,
    },
    /// Print the JSON Schema of a pack, for a text editor to check it by
    Schema,
}

pub fn run(command: &PackCommand, out: &mut dyn Write) -> Result<()> {
    match command {
        PackCommand::Check { file } => {
            let pack = read(file)?;
            let (name, levels) = (plain(pack.name.get("en")), pack.levels.len());
            let plural = if levels == 1 { "" } else { "s" };
            writeln!(out, "{name}: {levels} level{plural}, no faults")?;
            let words = Words::english();
            for level in &pack.levels {
                for idle in draft::idle_twists(level) {
                    let warning = words.get(idle);
                    writeln!(out, "warning: level {}: {warning}", level.id)?;
                }
            }
        }
        PackCommand::Schema => out.write_all(SCHEMA.as_bytes())?,
    }
    Ok(())
}

/// The pack in `file`, which is `-` for standard input. The error lists its faults, one a line.
pub fn read(file: &Path) -> Result<Pack> {
    let (name, source): (_, Box<dyn Read>) = if file == "-" {
        ("standard input".into(), Box::new(io::stdin()))
    } else {
        let name = plain(&file.to_string_lossy());
        let opened = File::open(file).with_context(|| format!("cannot open {name}"))?;
        (name, Box::new(opened))
    };
    let bytes =
        crate::text_file::read(source, MAX_BYTES).with_context(|| format!("cannot read {name}"))?;
    Pack::read(&bytes).or_else(|faults| {
        let lines: String = faults.iter().map(|fault| format!("\n  {fault}")).collect();
        bail!("{name} is not a valid pack:{lines}")
    })
}
