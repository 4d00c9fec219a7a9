//! Backing up a SQLite database, and restoring a backup.

mod carry_over;
pub(crate) mod daily;

pub use daily::list_automatic;

use crate::admin::Operator;
use crate::database::sqlite::{self, BeforeUpgrade, copies, files};
use crate::queries::backups::CarriedRows;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

/// Copies the SQLite database at `url`, which may be in use. Only its owner can read the copy.
///
/// It does not bring the database up to date, so a backup from before an upgrade opens in the old release.
pub async fn back_up(url: &str, to: &Path) -> Result<()> {
    let from = sqlite::path_of(url).context("back up PostgreSQL with pg_dump")?;
    ensure!(from.is_file(), "there is no database at {}", from.display());
    ensure!(!to.exists(), "{} exists already", to.display());
    copies::write_whole(from, to).await
}

/// The outcome of a successful restore.
pub struct Restored {
    /// Where the file that was replaced is now, if there was one.
    pub replaced_file: Option<PathBuf>,
    /// Why nothing was carried over from that file, if it could not be read.
    pub unreadable: Option<String>,
}

/// Puts a backup in the place of the SQLite database at `url`, which no server may have open.
/// If it fails, the database holds what it held before.
pub async fn restore(url: &str, backup: &Path) -> Result<Restored> {
    let path = sqlite::path_of(url).context("restore PostgreSQL with pg_restore or psql")?;
    let path = files::real_path(path);
    ensure!(
        backup.is_file(),
        "there is no file {}; give the backup's whole path",
        backup.display()
    );
    ensure!(
        backup.canonicalize().ok() != path.canonicalize().ok(),
        "the backup is the database itself"
    );
    let _lock = files::try_lock_exclusive(&path)
        .with_context(|| format!("cannot open {}", path.display()))?
        .context("the database is in use; stop the server first")?;
    files::set_aside_foreign_log(&path)?;
    let draft = files::beside(&path, ".restoring");
    let outcome = restore_through(&draft, &path, backup).await;
    _ = files::remove_database(&draft);
    outcome
}

async fn restore_through(draft: &Path, path: &Path, backup: &Path) -> Result<Restored> {
    copies::copy(backup, draft)
        .await
        .with_context(|| format!("cannot restore {}", backup.display()))?;
    let (mut carried, mut unreadable) = (CarriedRows::default(), None);
    if path.exists() {
        match carry_over::read(path).await {
            Ok(found) => carried = found,
            Err(cause) => unreadable = Some(cause.to_string()),
        }
    }
    let database = sqlite::open(draft, BeforeUpgrade::Nothing).await?;
    let applied = async {
        carry_over::apply(&carried, &database).await?;
        anyhow::Ok(
            Operator::at_command_line(&database)
                .log_restore(backup)
                .await?,
        )
    };
    let applied = applied.await;
    database.close().await;
    applied.context("cannot carry the accounts over")?;
    ensure!(
        database.last_wal_write().is_none(),
        "cannot finish writing {}",
        draft.display()
    );

    files::copy_owner(path, draft);
    let replaced_file = keep_replaced_file(path)?;
    files::rename_durably(draft, path)?;
    Ok(Restored {
        replaced_file,
        unreadable,
    })
}

/// Gives the file a second name, and moves its log there too, where it cannot corrupt the backup.
fn keep_replaced_file(path: &Path) -> Result<Option<PathBuf>> {
    let kept = (1..)
        .map(|number| files::beside(path, &format!(".replaced-{number}")))
        .find(|name| !name.exists())
        .context("there is no free name for the replaced file")?;
    let exists = path.exists();
    // Some file systems have no hard links.
    if exists && fs::hard_link(path, &kept).is_err() {
        fs::copy(path, &kept)?;
    }
    for ending in [files::LOG, files::JOURNAL] {
        if files::beside(path, ending).exists() {
            fs::rename(files::beside(path, ending), files::beside(&kept, ending))?;
        }
    }
    files::remove_if_present(&files::beside(path, files::LOG_INDEX))?;
    Ok(exists.then_some(kept))
}
