//! Exporting the site into a folder, for a web host.

use super::replace;
use crate::online;
use crate::site::{self, File, Site};
use anyhow::{Result, bail};
use std::fs;
use std::path::Path;

pub fn write(site: Site, server_config: &str, dir: &Path) -> Result<()> {
    refuse_another_site(site, dir)?;
    // An earlier export may have left a compressed copy of its page, which a host would go on serving.
    let compressed_page = format!("{}.br", site::PAGE);
    if site.find(&compressed_page).is_none() {
        _ = fs::remove_file(dir.join(compressed_page));
    }
    // The folder may be in use, so the page is written last and never names a release that is not
    // there yet. Earlier releases stay, for the tabs that still run them.
    let mut files: Vec<&File> = site.0.iter().collect();
    files.sort_by_key(|file| file.path.starts_with(site::PAGE));
    for file in files {
        replace(&dir.join(file.path), file.bytes)?;
    }
    replace(
        &dir.join(online::SERVER_CONFIG_FILE),
        server_config.as_bytes(),
    )
}

fn refuse_another_site(site: Site, dir: &Path) -> Result<()> {
    if dir.exists() && !dir.is_dir() {
        bail!("{} is a file, not a folder", dir.display());
    }
    let is_earlier_export = fs::read_to_string(dir.join(site::PAGE))
        .is_ok_and(|page| page.contains(" data-assets=\"a/") && page.contains("ChefDash"));
    // A file with the same bytes is left from an export that was cut short.
    let server_config = online::server_config(None, None);
    let files = site.0.iter().map(|file| (file.path, file.bytes));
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
