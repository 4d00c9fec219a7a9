//! The backup of a SQLite file that a server makes each day, and deleting the oldest of them.

use crate::calendar::date_text;
use crate::database::sqlite::copies::{self, BACKUP_ENDING};
use crate::database::sqlite::files;
use crate::node::Node;
use crate::queries;
use anyhow::Result;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The shape of the date with which an automatic backup's name begins. A 0 stands for any digit.
const DATE_SHAPE: &str = "0000-00-00";

/// Makes today's backup unless there is one, and then deletes the backups that are too old.
pub async fn make_if_due(node: &Node) -> Result<()> {
    let kept = node.config.kept_backups;
    let Some(database) = node.database.path().filter(|_| kept > 0) else {
        return Ok(());
    };
    let (folder, now) = (copies::backup_folder(database), node.now());
    if folder.join(date_text(now) + BACKUP_ENDING).exists() {
        return Ok(());
    }
    // A new, empty file may have taken the place of a lost one. Its backups must not push out those
    // that could bring the lost one back.
    if !queries::players::has_any(&mut *node.database.read().await?).await? {
        return Ok(());
    }
    copies::write_dated(database, now, "").await?;
    let names = names_in(&folder)?;
    for name in outdated(&names, kept) {
        files::remove_if_present(&folder.join(name))?;
    }
    Ok(())
}

/// Lists the automatic backups of a SQLite file, oldest first.
pub fn list_automatic(database: &Path) -> io::Result<Vec<PathBuf>> {
    let folder = copies::backup_folder(&files::real_path(database));
    let mut names = names_in(&folder)?;
    names.retain(|name| name.ends_with(BACKUP_ENDING));
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

/// Returns the sorted names of the files that the server has put in the folder. Any other file
/// there is the operator's.
fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    let entries = match folder.read_dir() {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut names = Vec::new();
    for entry in entries {
        names.extend(
            entry?
                .file_name()
                .into_string()
                .ok()
                .filter(|name| is_automatic(name)),
        );
    }
    names.sort();
    Ok(names)
}

fn is_automatic(name: &str) -> bool {
    let shape = name.replace(|letter: char| letter.is_ascii_digit(), "0");
    let label = shape
        .trim_end_matches(".partial")
        .strip_prefix(DATE_SHAPE)
        .and_then(|rest| rest.strip_suffix(BACKUP_ENDING));
    label.is_some_and(|label| label.is_empty() || label.trim_end_matches('0') == "-before-schema-")
}

/// Picks the files that are older than the latest `kept` daily backups. A backup from before an
/// upgrade goes then too, so that no deleted player stays in one for ever.
fn outdated(sorted_names: &[String], kept: usize) -> impl Iterator<Item = &String> {
    let is_daily = |name: &&String| name.len() == DATE_SHAPE.len() + BACKUP_ENDING.len();
    let oldest_kept = sorted_names.iter().filter(is_daily).rev().nth(kept - 1);
    let first_date = oldest_kept.map_or("", |name| &name[..DATE_SHAPE.len()]);
    sorted_names
        .iter()
        .filter(move |name| name.as_str() < first_date)
}
