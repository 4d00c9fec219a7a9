//! `chefdash export`: writes the static site.

use crate::online;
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
    /// The address of a chefdash for boards, clubs and the gallery. It has to --allow-origin this copy
    #[arg(long, value_name = "URL", value_parser = online::server_address)]
    server: Option<String>,
}

pub fn run(Options { dir, server }: &Options, out: &mut dyn Write) -> Result<()> {
    refuse_another_site(dir)?;
    // The folder may be in use, so the page is written last and never names a release that is not
    // there yet. Earlier releases stay, for the tabs that still run them.
    let mut files: Vec<&File> = FILES.iter().collect();
    files.sort_by_key(|file| file.path.starts_with(site::PAGE));
    let write = |name: &str, bytes: &[u8]| {
        let path = dir.join(name);
        replace(&path, bytes).with_context(|| format!("cannot write {}", path.display()))
    };
    for file in files {
        match server
            .as_deref()
            .filter(|_| file.path.starts_with(site::PAGE))
        {
            None => write(file.path, file.bytes)?,
            Some(server) if file.path == site::PAGE => {
                write(file.path, page_allowing(server, file).as_bytes())?
            }
            // A compressed copy would have the policy that allows no server.
            Some(_) => _ = fs::remove_file(dir.join(file.path)),
        }
    }
    write(
        online::SERVER_CONFIG_FILE,
        online::server_config(server.as_deref(), None).as_bytes(),
    )?;
    let shown = plain(&dir.to_string_lossy());
    Ok(writeln!(out, "Wrote the game to {shown}")?)
}

/// The page, with a policy that lets it call `server`.
fn page_allowing(server: &str, page: &File) -> String {
    let origin = online::origin_of(server);
    let sockets = origin.replacen("http", "ws", 1);
    let policy = format!("connect-src 'self' {origin} {sockets}; {}", site::POLICY);
    String::from_utf8_lossy(page.bytes).replacen(site::POLICY, &policy, 1)
}

fn refuse_another_site(dir: &Path) -> Result<()> {
    if dir.exists() && !dir.is_dir() {
        bail!("{} is a file, not a folder", dir.display());
    }
    let is_earlier_export = fs::read_to_string(dir.join(site::PAGE))
        .is_ok_and(|page| page.contains(" data-assets=\"a/") && page.contains("ChefDash"));
    // A file with the same bytes is left from an export that was cut short.
    let server_config = online::server_config(None, None);
    let files = FILES.iter().map(|file| (file.path, file.bytes));
    let in_the_way = files
        .chain([(online::SERVER_CONFIG_FILE, server_config.as_bytes())])
        .find(|(path, bytes)| {
            !site::is_in_release(path)
                && fs::symlink_metadata(dir.join(path)).is_ok()
                && !fs::read(dir.join(path)).is_ok_and(|old| old == *bytes)
        });
    match in_the_way {
        Some((path, _)) if !is_earlier_export => bail!(
            "{} is not ChefDash's, so nothing was written. Move it, or export to another folder.",
            dir.join(path).display()
        ),
        _ => Ok(()),
    }
}

/// Replaces a file in such a way that a reader sees the old file or the new one, and never a part.
fn replace(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let draft = path.with_added_extension("chefdash-draft");
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(&draft, bytes)
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}
