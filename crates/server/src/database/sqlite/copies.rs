//! Copying a SQLite file, and the folder beside it in which its automatic backups are kept.

use super::{connect, files};
use crate::calendar::date_text;
use anyhow::{Context, Result, ensure};
use sqlx::{AnyConnection, Connection as _, Executor};
use std::path::{Path, PathBuf};

/// The ending of every automatic backup's name. The name begins with its date.
pub const BACKUP_ENDING: &str = ".sqlite";

pub fn backup_folder(database: &Path) -> PathBuf {
    files::beside(database, "-backups")
}

/// Makes a backup that is named after the date and `label`, in place of any with that name.
pub async fn write_dated(database: &Path, now: i64, label: &str) -> Result<()> {
    let folder = backup_folder(database);
    files::create_private_folder(&folder)
        .with_context(|| format!("cannot make {}", folder.display()))?;
    let backup = folder.join(format!("{}{label}{BACKUP_ENDING}", date_text(now)));
    write_whole(database, &backup).await?;
    // An upgrade may be run by root, and the server's own user must still be able to rotate these.
    files::copy_owner(database, &folder);
    files::copy_owner(database, &backup);
    Ok(())
}

/// Works like [`copy`], but names the copy last, so that an unfinished one cannot pass for a backup.
pub async fn write_whole(from: &Path, to: &Path) -> Result<()> {
    let partial = files::beside(to, ".partial");
    let outcome = async {
        copy(from, &partial).await?;
        anyhow::Ok(files::rename_durably(&partial, to)?)
    }
    .await;
    _ = files::remove_database(&partial);
    outcome.with_context(|| format!("cannot write {}", to.display()))
}

/// Copies a database that may be in use, and checks the copy. Only its owner can read the copy.
pub async fn copy(from: &Path, to: &Path) -> Result<()> {
    files::remove_database(to)?;
    files::create_private(to)?;
    let target = to.to_str().context("the path is not UTF-8")?;
    let mut source = connect(from).await?;
    let copied = sqlx::query("VACUUM INTO $1")
        .bind(target)
        .execute(&mut source)
        .await;
    source.close().await?;
    copied?;

    let mut copy = connect(to).await?;
    let verdict = sqlx::query_scalar::<_, String>("PRAGMA integrity_check(1)")
        .fetch_one(&mut copy)
        .await;
    let cleared = delete_passing_secrets(&mut copy).await;
    copy.close().await?;
    let verdict = verdict?;
    ensure!(verdict == "ok", "the database is damaged: {verdict}");
    cleared.context("it is not a ChefDash database")
}

/// Deletes the hashes of addresses, and the operator's sessions, which a restore must not revive.
async fn delete_passing_secrets(copy: &mut AnyConnection) -> sqlx::Result<()> {
    copy.execute("DELETE FROM wrong_guesses").await?;
    let sessions = "SELECT name FROM sqlite_schema WHERE name = 'operator_sessions'";
    if copy.fetch_optional(sessions).await?.is_some() {
        copy.execute("DELETE FROM operator_sessions").await?;
    }
    Ok(())
}
