//! `chefdash export`: writes the static site.

use crate::site::{self, FILES, File};
use crate::terminal::plain;
use anyhow::{Context, Result, bail};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The folder to write to. An earlier export there is updated; other files are left alone
    dir: PathBuf,
}

pub fn run(Options { dir }: &Options, out: &mut dyn Write) -> Result<()> {
    refuse_another_site(dir)?;
    // The folder may be live: the page must not name a release that is not there yet. Earlier
    // releases stay, for the tabs that still run them.
    let mut files: Vec<&File> = FILES.iter().collect();
    files.sort_by_key(|file| file.path.starts_with(site::PAGE));
    for file in files {
        let path = dir.join(file.path);
        replace(&path, file.bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let shown = plain(&dir.to_string_lossy());
    Ok(writeln!(out, "Wrote the game to {shown}")?)
}

fn refuse_another_site(dir: &Path) -> Result<()> {
    if dir.exists() && !dir.is_dir() {
        bail!("{} is a file, not a folder", dir.display());
    }
    let is_earlier_export = fs::read_to_string(dir.join(site::PAGE))
        .is_ok_and(|page| page.contains(" data-assets=\"a/") && page.contains("ChefDash"));
    // A file with the same bytes is left from an export that was cut short.
    let in_the_way = FILES.iter().find(|file| {
        !site::is_in_release(file.path)
            && fs::symlink_metadata(dir.join(file.path)).is_ok()
            && !fs::read(dir.join(file.path)).is_ok_and(|old| old == file.bytes)
    });
    match in_the_way {
        Some(file) if !is_earlier_export => bail!(
            "{} is not ChefDash's, so nothing was written. Move it, or export to another folder.",
            dir.join(file.path).display()
        ),
        _ => Ok(()),
    }
}

/// A reader sees the old file or the new one, never a part.
fn replace(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let draft = path.with_added_extension("chefdash-draft");
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(&draft, bytes)
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}
