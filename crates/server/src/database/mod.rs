//! One interface to SQLite and PostgreSQL, in which every wait has a deadline.

#[macro_use]
mod rows;
#[macro_use]
mod statements;

mod connection;
mod postgres;
mod schema;
pub mod sqlite;

pub use connection::{Connection, Transaction};
pub use rows::{Column, Row};
pub use statements::{Parameter, Response, RowsChanged, look_up_batch, run, run_batch};

use anyhow::bail;
use connection::WriteHealth;
use sqlx::AnyPool;
use sqlx::any::AnyPoolOptions;
use std::sync::Arc;
use std::time::Duration;

/// How long a request waits for a connection.
const ACQUIRE_TIME: Duration = Duration::from_secs(5);

/// A pool whose connections each begin with the statements in `settings`.
fn pool(size: u32, settings: &'static str) -> AnyPoolOptions {
    AnyPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(ACQUIRE_TIME)
        .test_before_acquire(false)
        .after_connect(move |connection, _| {
            Box::pin(async move { sqlx::raw_sql(settings).execute(connection).await.map(drop) })
        })
}

pub struct Database {
    readers: AnyPool,
    /// With SQLite, this pool has a single connection.
    writers: AnyPool,
    /// The SQLite file, or `None` with PostgreSQL.
    file: Option<sqlite::OpenFile>,
    health: Arc<WriteHealth>,
    address_salt: String,
}

impl Database {
    /// `url` is `sqlite:PATH` or `postgres://…`. The database is made, or brought up to date.
    pub async fn open(url: &str) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        if let Some(path) = sqlite::path_of(url) {
            sqlite::open(path, sqlite::BeforeUpgrade::BackUp).await
        } else if url.starts_with("postgres:") || url.starts_with("postgresql:") {
            postgres::open(url).await
        } else {
            bail!("a database is sqlite:PATH or postgres://…")
        }
    }

    pub(crate) fn has_one_writer(&self) -> bool {
        self.file.is_some()
    }

    /// The salt for hashing addresses. It is random for each database, and all its nodes share it.
    pub(crate) fn address_salt(&self) -> &str {
        &self.address_salt
    }

    /// Returns a connection for reading.
    pub async fn read(&self) -> sqlx::Result<Box<Connection>> {
        let pooled = self.readers.acquire().await?;
        Ok(Box::new(Connection::new(pooled, None)))
    }

    /// Returns a connection for a write that is a transaction by itself.
    pub async fn writer(&self) -> sqlx::Result<Box<Connection>> {
        let pooled = self.writers.acquire().await?;
        Ok(Box::new(Connection::new(pooled, Some(self.health.clone()))))
    }

    /// Begins a transaction. On PostgreSQL, other transactions run beside it. To avoid deadlocks,
    /// lock players first and lists second, each in sorted order.
    pub async fn begin(&self) -> sqlx::Result<Transaction> {
        Transaction::begin(self.writer().await?).await
    }

    /// Whether a write has just failed, and no transaction has been committed since.
    pub(crate) fn is_failing_writes(&self) -> bool {
        self.health.has_just_failed()
    }

    pub async fn close(&self) {
        if let Err(cause) = self.checkpoint().await {
            tracing::error!(%cause, "the last checkpoint failed, so keep the -wal file with the database");
        }
        self.readers.close().await;
        self.writers.close().await;
        if let Some(file) = &self.file {
            // If this fails, the lock goes when the process ends.
            _ = file.lock.unlock();
        }
    }
}
