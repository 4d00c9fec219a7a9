//! Exporting the site as the zip file that a game portal takes, with a cover picture beside it.

use super::replace;
use crate::online::SERVER_CONFIG_FILE;
use crate::site::Site;
use anyhow::{Result, ensure};
use std::fs::File;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// The cover has 630 by 500 pixels, which is the size that itch.io asks for.
const COVER: &[u8] = include_bytes!("../../cover.png");
/// The zip file's comment, by which a later export knows that it may replace the file.
const COMMENT: &str = "ChefDash";

/// A portal compresses files itself. It also puts each upload in a new folder, where a service
/// worker or an installed copy would be left behind.
fn is_left_out(path: &str) -> bool {
    path == "sw.js"
        || [".br", ".gz", ".webmanifest"]
            .iter()
            .any(|ending| path.ends_with(ending))
}

/// Returns the path of the cover picture.
pub fn write(site: Site, server_config: &str, path: &Path) -> Result<PathBuf> {
    ensure!(
        !path.exists() || is_earlier_export(path),
        "{} is not ChefDash's, so nothing was written. Move it, or export under another name.",
        path.display()
    );
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(COMMENT)?;
    let files = site.0.iter().map(|file| (file.path, file.bytes));
    for (name, bytes) in files
        .filter(|(name, _)| !is_left_out(name))
        .chain([(SERVER_CONFIG_FILE, server_config.as_bytes())])
    {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    replace(path, zip.finish()?.get_ref())?;

    let mut cover_name = path.file_stem().unwrap_or_default().to_owned();
    cover_name.push("-cover.png");
    let cover = path.with_file_name(cover_name);
    // A cover that is there already may be the publisher's own.
    if !cover.exists() {
        replace(&cover, COVER)?;
    }
    Ok(cover)
}

fn is_earlier_export(path: &Path) -> bool {
    let archive = File::open(path)
        .ok()
        .and_then(|file| ZipArchive::new(file).ok());
    archive.is_some_and(|archive| archive.comment() == COMMENT.as_bytes())
}
