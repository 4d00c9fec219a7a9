//! A connection from a pool, and a transaction on it.
//!
//! sqlx waits for ever on a connection that has gone silent. These types put a deadline on each
//! statement, commit, rollback and return to the pool, and throw away a connection that misses one.

use futures_util::future::BoxFuture;
use futures_util::stream::{self, BoxStream};
use futures_util::{FutureExt, StreamExt, TryFutureExt, TryStreamExt};
use sqlx::any::{AnyQueryResult, AnyRow, AnyStatement, AnyTypeInfo};
use sqlx::error::ErrorKind;
use sqlx::pool::PoolConnection;
use sqlx::{Any, AnyConnection, Connection as _, Either, Execute, Executor, SqlStr};
use std::io;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tokio::time::timeout;

/// How long the database has to answer a statement.
const ANSWER_TIME: Duration = Duration::from_secs(5);
/// How long a failed write counts against the server's readiness.
const FAILURE_MEMORY: Duration = Duration::from_secs(3);

/// When a write last failed, unless a transaction has been committed since.
#[derive(Debug, Default)]
pub struct WriteHealth(Mutex<Option<Instant>>);

impl WriteHealth {
    fn last_failure(&self) -> MutexGuard<'_, Option<Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn has_just_failed(&self) -> bool {
        self.last_failure()
            .is_some_and(|failure| failure.elapsed() < FAILURE_MEMORY)
    }
}

#[derive(Debug)]
pub struct Connection {
    /// This is `None` once the connection has missed a deadline.
    pooled: Option<PoolConnection<Any>>,
    /// Only a connection for writing reports its failures here.
    health: Option<Arc<WriteHealth>>,
    is_in_transaction: bool,
    is_sqlite: bool,
}

fn timed_out() -> sqlx::Error {
    let message = "the database did not answer within 5 seconds";
    io::Error::new(io::ErrorKind::TimedOut, message).into()
}

/// A broken constraint is the fault of one statement, and says nothing about the next.
fn is_broken_constraint(error: &sqlx::Error) -> bool {
    error
        .as_database_error()
        .is_some_and(|error| error.kind() != ErrorKind::Other)
}

impl Connection {
    pub(super) fn new(pooled: PoolConnection<Any>, health: Option<Arc<WriteHealth>>) -> Self {
        Self {
            is_sqlite: pooled.backend_name() == "SQLite",
            pooled: Some(pooled),
            health,
            is_in_transaction: false,
        }
    }

    pub fn is_sqlite(&self) -> bool {
        self.is_sqlite
    }

    fn raw(&mut self) -> sqlx::Result<&mut AnyConnection> {
        self.pooled.as_deref_mut().ok_or_else(timed_out)
    }

    /// Takes the outcome of a statement, which is `None` if the statement missed its deadline.
    fn record_outcome<T>(&mut self, outcome: Option<sqlx::Result<T>>) -> sqlx::Result<T> {
        let outcome = outcome.unwrap_or_else(|| {
            drop(self.pooled.take().map(PoolConnection::detach));
            Err(timed_out())
        });
        if let (Err(error), Some(health)) = (&outcome, &self.health)
            && !is_broken_constraint(error)
        {
            *health.last_failure() = Some(Instant::now());
        }
        outcome
    }
}

impl<'c> Executor<'c> for &'c mut Connection {
    type Database = Any;

    fn fetch_many<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(
        self,
        query: E,
    ) -> BoxStream<'e, sqlx::Result<Either<AnyQueryResult, AnyRow>>>
    where
        'c: 'e,
    {
        let fetch_all = async move {
            let rows = self.raw()?.fetch_many(query).try_collect::<Vec<_>>();
            let outcome = timeout(ANSWER_TIME, rows).await.ok();
            self.record_outcome(outcome)
        };
        fetch_all
            .map_ok(|rows| stream::iter(rows).map(Ok))
            .try_flatten_stream()
            .boxed()
    }

    fn fetch_optional<'e, 'q: 'e, E: 'q + Execute<'q, Any>>(
        self,
        query: E,
    ) -> BoxFuture<'e, sqlx::Result<Option<AnyRow>>>
    where
        'c: 'e,
    {
        self.fetch_all(query)
            .map_ok(|rows| rows.into_iter().next())
            .boxed()
    }

    fn prepare_with<'e>(
        self,
        sql: SqlStr,
        parameters: &'e [AnyTypeInfo],
    ) -> BoxFuture<'e, sqlx::Result<AnyStatement>>
    where
        'c: 'e,
    {
        Box::pin(async move {
            let statement = self.raw()?.prepare_with(sql, parameters);
            let outcome = timeout(ANSWER_TIME, statement).await.ok();
            self.record_outcome(outcome)
        })
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let Some(pooled) = self.pooled.take() else {
            return;
        };
        match tokio::runtime::Handle::try_current() {
            Ok(runtime) => drop(runtime.spawn(give_back(pooled, self.is_in_transaction))),
            Err(_) => drop(pooled.detach()),
        }
    }
}

async fn give_back(mut pooled: PoolConnection<Any>, is_in_transaction: bool) {
    if is_in_transaction {
        match timeout(ANSWER_TIME, pooled.execute("ROLLBACK")).await {
            Ok(Ok(_)) => {}
            // Closing the connection ends its transaction too.
            Ok(Err(_)) => return drop(pooled.detach()),
            Err(_) => {
                tracing::warn!("a database connection went silent in a rollback, and was closed");
                return drop(pooled.detach());
            }
        }
    }
    // Otherwise each connection would keep buffers as large as the largest save that it carried.
    pooled.shrink_buffers();
    // Dropping the connection would make this same call, which pings it, but with no deadline.
    if timeout(ANSWER_TIME, pooled.return_to_pool()).await.is_err() {
        tracing::warn!("a database connection went silent after its work, and was closed");
    }
}

/// A transaction. It is rolled back if it is dropped without a commit.
pub struct Transaction(Box<Connection>);

impl Transaction {
    pub(super) async fn begin(mut connection: Box<Connection>) -> sqlx::Result<Self> {
        let begin = if connection.is_sqlite {
            "BEGIN IMMEDIATE"
        } else {
            "BEGIN"
        };
        // This is set first, because the request may be dropped while the statement is on its way.
        connection.is_in_transaction = true;
        connection.execute(begin).await?;
        Ok(Self(connection))
    }

    pub async fn commit(mut self) -> sqlx::Result<()> {
        self.0.execute("COMMIT").await?;
        self.0.is_in_transaction = false;
        if let Some(health) = &self.0.health {
            *health.last_failure() = None;
        }
        Ok(())
    }
}

impl Deref for Transaction {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.0
    }
}

impl DerefMut for Transaction {
    fn deref_mut(&mut self) -> &mut Connection {
        &mut self.0
    }
}
