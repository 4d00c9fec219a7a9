//! One way to SQLite and PostgreSQL. Every statement runs on both.

use anyhow::{Context, bail};
use serde::Serialize;
use sqlx::any::{AnyPoolOptions, AnyRow};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::pool::PoolConnection;
use sqlx::{Any, AnyPool, AssertSqlSafe, Connection as _, FromRow, SqlSafeStr, Transaction};
use std::time::Duration;

/// Runs a statement, and gives how many rows it changed.
macro_rules! run {
    ($on:expr, $sql:expr $(, $value:expr)* $(,)?) => {
        sqlx::query($sql)$(.bind($value))*.execute(&mut *$on).await.map(|own| own.rows_affected())
    };
}

/// Every row, as tuples.
macro_rules! rows {
    ($on:expr, $row:ty, $sql:expr $(, $value:expr)* $(,)?) => {
        sqlx::query_as::<_, $row>($sql)$(.bind($value))*.fetch_all(&mut *$on).await
    };
}

/// The one row, if there is one.
macro_rules! row {
    ($($all:tt)*) => { rows!($($all)*).map(|mut all| all.pop()) };
}

/// The number that a statement selects.
macro_rules! number {
    ($on:expr, $($rest:tt)*) => { row!($on, (i64,), $($rest)*).map(|row| row.map_or(0, |own| own.0)) };
}

pub type Connection = sqlx::AnyConnection;
pub type Write = Transaction<'static, Any>;

/// In order. A file is never changed once it is released.
const SCHEMA: [&str; 2] = [
    include_str!("../schema/1.sql"),
    include_str!("../schema/2-saves.sql"),
];
/// How long a request waits for a connection.
const PATIENCE: Duration = Duration::from_secs(5);
/// A connection that has answered this lately is taken to be alive.
const LATELY: Duration = Duration::from_millis(20);
/// A commit is on the disk before it is answered.
const SQLITE_SETTINGS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;";

/// Every statement looks up a few rows by an index. Left to guess at a batch's size, the planner
/// scans whole tables, and planning anew would cost more than running.
const POSTGRES_SETTINGS: &str = "
    SET enable_seqscan = off; SET enable_bitmapscan = off;
    SET enable_hashjoin = off; SET enable_mergejoin = off;
    SET jit = off; SET plan_cache_mode = force_generic_plan;";

pub fn is_sqlite(connection: &Connection) -> bool {
    connection.backend_name() == "SQLite"
}

/// Runs one statement for many tuples, which it finds in the table `batch`. `columns` declares
/// them, as in `id TEXT, sent BIGINT`, and one more, `n`, numbers them from 0.
///
/// The statement follows a `WITH`, which it may go on with after a comma.
pub async fn for_each<Row>(
    connection: &mut Connection,
    columns: &'static str,
    tuples: impl IntoIterator<Item = impl Serialize>,
    statement: &'static str,
) -> crate::Result<Vec<Row>>
where
    Row: for<'r> FromRow<'r, AnyRow> + Send + Unpin,
{
    let tuples = serde_json::to_string(&Vec::from_iter(tuples))?;
    if tuples == "[]" {
        return Ok(Vec::new());
    }
    let column = |(index, column): (usize, &str)| {
        let (name, kind) = column.trim().split_once(' ').unwrap_or_default();
        format!(", CAST(value ->> {index} AS {kind}) AS {name}")
    };
    let columns = String::from_iter(columns.split(',').enumerate().map(column));
    let (n, source) = match is_sqlite(connection) {
        true => ("key", "json_each($1)"),
        false => (
            "ordinality - 1",
            "jsonb_array_elements(CAST($1 AS JSONB)) WITH ORDINALITY",
        ),
    };
    let sql =
        format!("WITH batch AS MATERIALIZED (SELECT {n} AS n{columns} FROM {source}) {statement}");
    Ok(rows!(connection, Row, AssertSqlSafe(sql), tuples)?)
}

/// Puts rows that begin with their `n` back in a batch of `count`.
pub fn by_number<T>(count: usize, rows: impl IntoIterator<Item = (i64, T)>) -> Vec<Option<T>> {
    let mut all = Vec::from_iter((0..count).map(|_| None));
    for (n, row) in rows {
        all[n as usize] = Some(row);
    }
    all
}

pub struct Database {
    readers: AnyPool,
    /// For SQLite, one connection.
    writers: AnyPool,
    is_sqlite: bool,
}

impl Database {
    /// `url` is `sqlite:PATH` or `postgres://…`. The database is made, or brought up to date.
    pub async fn open(url: &str) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        let pool = |size, settings: &'static str| {
            AnyPoolOptions::new()
                .max_connections(size)
                .acquire_timeout(PATIENCE)
                .after_connect(move |connection, _| {
                    Box::pin(
                        async move { sqlx::raw_sql(settings).execute(connection).await.map(drop) },
                    )
                })
        };
        let database = match url.split_once(':') {
            Some(("sqlite", path)) => {
                let path = path.strip_prefix("//").unwrap_or(path);
                let escaped =
                    percent_encoding::utf8_percent_encode(path, percent_encoding::NON_ALPHANUMERIC);
                let url = format!("sqlite:{escaped}?mode=rwc");
                let writers = pool(1, SQLITE_SETTINGS)
                    .test_before_acquire(false)
                    .connect(&url)
                    .await
                    .with_context(|| format!("cannot open {path}"))?;
                let readers = pool(4, "").test_before_acquire(false).connect_lazy(&url)?;
                Self {
                    readers,
                    writers,
                    is_sqlite: true,
                }
            }
            Some(("postgres" | "postgresql", _)) => {
                // Not named in the error, as the address may hold a password.
                let writers = pool(8, POSTGRES_SETTINGS)
                    .connect(url)
                    .await
                    .context("cannot reach PostgreSQL")?;
                // Asking each time whether it is alive would cost nearly as much as a short read.
                let readers = pool(8, POSTGRES_SETTINGS)
                    .test_before_acquire(false)
                    .before_acquire(|connection, about| {
                        Box::pin(async move {
                            Ok(about.idle_for < LATELY || connection.ping().await.is_ok())
                        })
                    })
                    .connect_lazy(url)?;
                Self {
                    readers,
                    writers,
                    is_sqlite: false,
                }
            }
            _ => bail!("a database is sqlite:PATH or postgres://…"),
        };
        database.migrate().await?;
        Ok(database)
    }

    async fn migrate(&self) -> anyhow::Result<()> {
        let serial = match self.is_sqlite {
            true => "INTEGER PRIMARY KEY AUTOINCREMENT",
            false => "BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY",
        };
        let step = |(version, sql): (i64, &str)| {
            let sql =
                AssertSqlSafe(sql.replace('\r', "").replace("{serial}", serial)).into_sql_str();
            Migration::new(version, "schema".into(), MigrationType::Simple, sql, false)
        };
        match Migrator::with_migrations((1..).zip(SCHEMA).map(step).collect())
            .run(&self.writers)
            .await
        {
            Err(MigrateError::VersionMissing(_)) => {
                bail!("a newer ChefDash wrote this database, so it is left untouched")
            }
            done => done.context("cannot set up the database"),
        }
    }

    pub(crate) fn has_one_writer(&self) -> bool {
        self.is_sqlite
    }

    pub async fn read(&self) -> sqlx::Result<PoolConnection<Any>> {
        self.readers.acquire().await
    }

    /// For a statement that is a transaction by itself.
    pub async fn writer(&self) -> sqlx::Result<PoolConnection<Any>> {
        self.writers.acquire().await
    }

    /// A transaction. On PostgreSQL others run beside it, so it locks players first, and then
    /// lists, each in order.
    pub async fn write(&self) -> sqlx::Result<Write> {
        self.writers
            .begin_with(if self.is_sqlite {
                "BEGIN IMMEDIATE"
            } else {
                "BEGIN"
            })
            .await
    }

    /// Copies a SQLite database that may be in use.
    pub async fn back_up(&self, to: &str) -> anyhow::Result<()> {
        anyhow::ensure!(self.is_sqlite, "back up PostgreSQL with pg_dump");
        anyhow::ensure!(!std::path::Path::new(to).exists(), "{to} exists already");
        run!(self.read().await?, "VACUUM INTO $1", to)
            .with_context(|| format!("cannot write {to}"))?;
        Ok(())
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}
