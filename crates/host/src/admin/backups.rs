//! The operator's commands for the backups of a SQLite database.

use anyhow::{Context, Result};
use chefdash_server::backups;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub enum BackupCommand {
    /// Copy a SQLite database to a new file, while it is in use
    Backup { file: PathBuf },
    /// List the backups that were made automatically, oldest first
    Backups,
    /// Put a backup in the place of a SQLite database, and keep its accounts, bans and deletions
    RestoreBackup { file: PathBuf },
}

impl BackupCommand {
    pub async fn run(&self, url: &str, out: &mut dyn Write) -> Result<()> {
        match self {
            Self::Backup { file } => backups::back_up(url, file).await?,
            Self::Backups => return list(url, out),
            Self::RestoreBackup { file } => restore(url, file, out).await?,
        }
        Ok(writeln!(out, "Done.")?)
    }
}

fn list(url: &str, out: &mut dyn Write) -> Result<()> {
    let database = chefdash_server::sqlite_path(url)
        .context("only a SQLite database is backed up automatically")?;
    let files = backups::list_automatic(database).context("cannot read the folder of backups")?;
    if files.is_empty() {
        crate::terminal::warn(
            "There is no backup yet. The first is made within a minute after the first player joins.",
        );
    }
    for file in files {
        writeln!(out, "{}", file.display())?;
    }
    Ok(())
}

async fn restore(url: &str, file: &Path, out: &mut dyn Write) -> Result<()> {
    let restored = backups::restore(url, file).await?;
    match (&restored.replaced_file, &restored.unreadable) {
        (Some(_), None) => writeln!(
            out,
            "Players, devices, bans, hidden packs and deletions were carried over from the old database."
        )?,
        (Some(_), Some(cause)) => writeln!(
            out,
            "The old database cannot be read, so nothing was carried over: {cause}"
        )?,
        (None, _) => writeln!(
            out,
            "There was no old database, so nothing was carried over."
        )?,
    }
    if let Some(path) = &restored.replaced_file {
        writeln!(out, "The old database is kept as {}", path.display())?;
    }
    Ok(writeln!(
        out,
        "Start the server, and then make a new link to the operator's page."
    )?)
}
