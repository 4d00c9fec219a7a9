//! `chefdash export`: writes the game as a static site, in a folder or in a zip file.

mod folder;
mod portal;

use crate::online;
use crate::page::Publishing;
use crate::site::Site;
use crate::terminal::plain;
use anyhow::{Context, Result};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The folder to write to, where other files are left alone; or NAME.zip, for a portal such as itch.io
    #[arg(value_name = "DIR|NAME.zip")]
    destination: PathBuf,
    /// The address of a chefdash for boards, clubs and the gallery. It has to --allow-origin this copy
    #[arg(long, value_name = "URL", value_parser = online::server_address)]
    server: Option<String>,
    /// Where players will find this copy, for shared links and the preview card
    #[arg(long, value_name = "URL", value_parser = online::web_address)]
    public_url: Option<String>,
}

pub fn run(options: &Options, out: &mut dyn Write) -> Result<()> {
    let destination = &options.destination;
    let is_zip = destination
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
    let publishing = Publishing {
        server: options.server.as_deref(),
        public_url: options.public_url.as_deref(),
        is_for_portal: is_zip && !destination.is_dir(),
    };
    let site = Site::published_as(&publishing)?;
    let server_config = online::server_config(publishing.server, None);
    let shown = |path: &Path| plain(&path.to_string_lossy());
    if !publishing.is_for_portal {
        folder::write(site, &server_config, destination)?;
        return Ok(writeln!(out, "Wrote the game to {}", shown(destination))?);
    }
    let cover = portal::write(site, &server_config, destination)?;
    writeln!(
        out,
        "Wrote the game to {}. Its cover picture is {}",
        shown(destination),
        shown(&cover)
    )?;
    if publishing.public_url.is_none() {
        writeln!(
            out,
            "Add --public-url with the address of the game's page on the portal, so that what players share can name it."
        )?;
    }
    Ok(())
}

/// Replaces a file in such a way that a reader sees the old file or the new one, and never a part.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_added_extension("chefdash-draft");
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(&draft, bytes))
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
        .with_context(|| format!("cannot write {}", path.display()))
}
