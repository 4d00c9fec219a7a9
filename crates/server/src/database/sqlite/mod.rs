//! Opening a SQLite file, and moving its write-ahead log into it.

pub mod copies;
pub mod files;

use super::{Database, pool, schema};
use crate::calendar;
use anyhow::Context;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::{AnyConnection, Connection as _, Executor};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A commit is on the disk before it is answered, and what is deleted is overwritten with zeros.
const WRITER_SETTINGS: &str =
    "PRAGMA busy_timeout = 4000; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;";
const READER_SETTINGS: &str = "PRAGMA busy_timeout = 4000;";
/// How long a server that is starting waits for another that is setting up the same file.
const SET_UP_TIME: Duration = Duration::from_secs(60);
const RETRY_PAUSE: Duration = Duration::from_millis(20);

pub(super) struct OpenFile {
    path: PathBuf,
    /// While this lock is held, no backup can be restored over the file.
    pub lock: File,
}

/// The file that a `sqlite:` URL names.
pub fn path_of(url: &str) -> Option<&Path> {
    let path = url.strip_prefix("sqlite:")?;
    Some(Path::new(path.strip_prefix("//").unwrap_or(path)))
}

fn url_of(path: &Path) -> String {
    let bytes = path.as_os_str().as_encoded_bytes();
    format!("sqlite:{}?mode=rw", percent_encode(bytes, NON_ALPHANUMERIC))
}

/// A connection with no deadlines, for work that takes as long as the file is large.
pub async fn connect(path: &Path) -> sqlx::Result<AnyConnection> {
    sqlx::any::install_default_drivers();
    let mut connection = AnyConnection::connect(&url_of(path)).await?;
    connection.execute(WRITER_SETTINGS).await?;
    Ok(connection)
}

/// What to do with a file of an older schema before it is upgraded.
#[derive(Clone, Copy, PartialEq)]
pub enum BeforeUpgrade {
    BackUp,
    /// The file is itself only a copy.
    Nothing,
}

pub async fn open(path: &Path, before_upgrade: BeforeUpgrade) -> anyhow::Result<Database> {
    let cannot_open = || format!("cannot open {}", path.display());
    let path = files::real_path(path);
    let lock = files::prepare(&path).await.with_context(cannot_open)?;
    let mut connection = connect_in_wal_mode(&path).await.with_context(cannot_open)?;
    let address_salt = migrate(&mut connection, &path, before_upgrade).await;
    connection.close().await?;
    let url = url_of(&path);
    Ok(Database {
        address_salt: address_salt?,
        writers: pool(1, WRITER_SETTINGS).connect(&url).await?,
        readers: pool(4, READER_SETTINGS).connect_lazy(&url)?,
        file: Some(OpenFile { path, lock }),
        health: Default::default(),
    })
}

fn is_busy(error: &sqlx::Error) -> bool {
    const SQLITE_BUSY: i32 = 5;
    let code = error.as_database_error().and_then(|error| error.code());
    // An extended code has its plain code in the lowest byte.
    code.and_then(|code| code.parse::<i32>().ok())
        .is_some_and(|code| code & 0xff == SQLITE_BUSY)
}

/// SQLite does not wait for a lock while it changes a file's journal mode, so this tries again.
async fn connect_in_wal_mode(path: &Path) -> sqlx::Result<AnyConnection> {
    let started = Instant::now();
    loop {
        let attempt = async {
            let mut connection = connect(path).await?;
            connection.execute("PRAGMA journal_mode = WAL").await?;
            Ok(connection)
        };
        match attempt.await {
            Err(error) if is_busy(&error) && started.elapsed() < SET_UP_TIME => {
                tokio::time::sleep(RETRY_PAUSE).await;
            }
            outcome => return outcome,
        }
    }
}

/// sqlx takes no lock for a migration of SQLite. One transaction around all of it makes a second
/// server wait, and then find the work done.
async fn migrate(
    connection: &mut AnyConnection,
    path: &Path,
    before_upgrade: BeforeUpgrade,
) -> anyhow::Result<String> {
    let wait = format!("PRAGMA busy_timeout = {}", SET_UP_TIME.as_millis());
    connection.execute(sqlx::AssertSqlSafe(wait)).await?;
    let mut transaction = connection.begin_with("BEGIN IMMEDIATE").await?;
    let version = schema_version(&mut transaction).await?;
    if (1..schema::LATEST_VERSION).contains(&version) && before_upgrade == BeforeUpgrade::BackUp {
        let label = format!("-before-schema-{}", schema::LATEST_VERSION);
        copies::write_dated(path, calendar::system_time(), &label)
            .await
            .context("the database was not upgraded, because it could not be backed up first")?;
    }
    let address_salt = schema::migrate(&mut transaction).await?;
    transaction.commit().await?;
    // The release with schema 1 left what it deleted in the file's free space.
    if version == 1
        && let Err(cause) = connection.execute("VACUUM").await
    {
        tracing::warn!(%cause, "cannot clear what was deleted before this release from the file");
    }
    Ok(address_salt)
}

/// Returns the version of the file's schema, which is 0 in a new file.
async fn schema_version(connection: &mut AnyConnection) -> sqlx::Result<i64> {
    let migrations = "SELECT name FROM sqlite_schema WHERE name = '_sqlx_migrations'";
    if connection.fetch_optional(migrations).await?.is_none() {
        return Ok(0);
    }
    let latest = sqlx::query_scalar("SELECT COALESCE(MAX(version), 0) FROM _sqlx_migrations");
    latest.fetch_one(connection).await
}

impl Database {
    /// The path of the SQLite file, or `None` with PostgreSQL.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    /// When the write-ahead log was last written, or `None` if the log is empty or missing.
    pub(crate) fn last_wal_write(&self) -> Option<std::time::SystemTime> {
        let log = files::beside(self.path()?, files::LOG).metadata().ok()?;
        log.modified().ok().filter(|_| log.len() > 0)
    }

    /// Moves the write-ahead log into the file and empties it. Then a copy of the file alone is
    /// whole, and the log holds nothing that has been deleted.
    pub(crate) async fn checkpoint(&self) -> sqlx::Result<()> {
        if self.last_wal_write().is_none() {
            return Ok(());
        }
        // Writes wait while a checkpoint does, so it gives up quickly behind a long read such as a
        // backup.
        let mut writer = self.writer().await?;
        writer.execute("PRAGMA busy_timeout = 20").await?;
        let outcome = writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").await;
        writer.execute(WRITER_SETTINGS).await?;
        outcome.map(drop)
    }
}
