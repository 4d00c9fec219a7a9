//! `chefdash pack`: checks a level pack, makes one from a list of words, or prints the schema of one.

use crate::terminal::{plain, warn};
use anyhow::{Context, Result, bail};
use chefdash_formats::pack::{MAX_BYTES, SCHEMA};
use chefdash_formats::{PackFile, draft};
use chefdash_rules::content::level::Pack;
use chefdash_rules::content::text::Text;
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
    /// Print a word pack that is made from a list
    FromList {
        /// A list as text, CSV or xlsx of up to 2 MiB, or - for standard input
        #[arg(value_name = "FILE|-")]
        file: PathBuf,
        /// Take the first column as the answers, and the second as the clues
        #[arg(long)]
        swap: bool,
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
                for idle in draft::unused_twist_warnings(level) {
                    let warning = words.get(idle);
                    writeln!(out, "warning: level {}: {warning}", level.id)?;
                }
            }
        }
        PackCommand::FromList { file, swap } => {
            out.write_all(from_list(file, *swap)?.to_json().as_bytes())?
        }
        PackCommand::Schema => out.write_all(SCHEMA.as_bytes())?,
    }
    Ok(())
}

/// Opens `file`, which is `-` for standard input, and returns a name for it too.
fn open(file: &Path) -> Result<(String, Box<dyn Read>)> {
    if file == "-" {
        return Ok(("standard input".into(), Box::new(io::stdin())));
    }
    let name = plain(&file.to_string_lossy());
    let opened = File::open(file).with_context(|| format!("cannot open {name}"))?;
    Ok((name, Box::new(opened)))
}

/// Makes a pack from the list in `file`, and writes the reader's guesses to standard error.
fn from_list(file: &Path, swap: bool) -> Result<Pack> {
    let ((name, source), mut bytes, words) = (open(file)?, Vec::new(), Words::english());
    // One byte past the limit is enough for the reader to refuse the file, however much follows.
    let mut limited = source.take(chefdash_lists::MAX_BYTES as u64 + 1);
    limited
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    let list = chefdash_lists::read(&bytes, swap);
    let pack = list
        .pack(&Text::english(list.name(&words)))
        .or_else(|faults| {
            let lines: String = faults
                .iter()
                .map(|fault| format!("\n  {}", fault.describe(&words)))
                .collect();
            bail!("{name} cannot be made into a pack:{lines}")
        })?;
    for guess in &list.remarks {
        warn(&format!("note: {}", guess.describe(&words)));
    }
    Ok(pack)
}

/// The pack in `file`, which is `-` for standard input. The error lists its faults, one a line.
pub fn read(file: &Path) -> Result<Pack> {
    let (name, source) = open(file)?;
    let bytes =
        crate::text_file::read(source, MAX_BYTES).with_context(|| format!("cannot read {name}"))?;
    Pack::read(&bytes).or_else(|faults| {
        let lines: String = faults.iter().map(|fault| format!("\n  {fault}")).collect();
        bail!("{name} is not a valid pack:{lines}")
    })
}
