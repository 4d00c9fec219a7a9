//! Opening PostgreSQL.

use super::{ACQUIRE_TIME, Database, pool, schema};
use anyhow::Context;
use sqlx::{AnyConnection, AnyPool, Connection as _, Executor};
use std::io;
use std::time::Duration;
use tokio::time::timeout;

/// The number of connections in each of the two pools.
const CONNECTIONS: u32 = 8;
/// A connection that has been idle for less than this is assumed to be alive, because a ping before
/// every use would cost nearly as much as a short read.
const TRUSTED_WHILE_IDLE: Duration = Duration::from_millis(20);
/// How long an idle connection has to show that it is alive, before a new one takes its place.
const PING_TIME: Duration = Duration::from_secs(1);
/// How long a change of schema may take, with the wait for another node that is making it.
const MIGRATION_TIME: Duration = Duration::from_secs(600);

/// These settings make PostgreSQL end the transaction of a node that has vanished, and free its
/// locks.
macro_rules! give_up_on_silent_nodes {
    () => {
        "SET idle_in_transaction_session_timeout = '7s'; SET tcp_user_timeout = '7s';
         SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 5;"
    };
}

/// The statement timeout stops a vanished node's other transactions from queueing for the same
/// lock, and each holding it in turn. So no lock outlasts its node by more than 4 + 7 seconds.
///
/// Every statement looks up a few rows by an index. Left to guess at a batch's size, the planner
/// scans whole tables, and planning anew would cost more than running.
const SETTINGS: &str = concat!(
    give_up_on_silent_nodes!(),
    "SET statement_timeout = '4s';
     SET enable_seqscan = off; SET enable_bitmapscan = off;
     SET enable_hashjoin = off; SET enable_mergejoin = off;
     SET jit = off; SET plan_cache_mode = force_generic_plan;"
);

pub async fn open(url: &str) -> anyhow::Result<Database> {
    // The errors do not name the address, as it may hold a password.
    let connection = timeout(ACQUIRE_TIME, connect_for_migration(url))
        .await
        .context("PostgreSQL does not answer")?
        .context("cannot reach PostgreSQL")?;
    let address_salt = timeout(MIGRATION_TIME, migrate(connection))
        .await
        .context("setting up the database took over ten minutes")??;
    Ok(Database {
        readers: checked_pool(url)?,
        writers: checked_pool(url)?,
        file: None,
        health: Default::default(),
        address_salt,
    })
}

async fn connect_for_migration(url: &str) -> sqlx::Result<AnyConnection> {
    let mut connection = AnyConnection::connect(url).await?;
    connection.execute(give_up_on_silent_nodes!()).await?;
    Ok(connection)
}

async fn migrate(mut connection: AnyConnection) -> anyhow::Result<String> {
    let address_salt = schema::migrate(&mut connection).await?;
    connection.close().await?;
    Ok(address_salt)
}

fn checked_pool(url: &str) -> sqlx::Result<AnyPool> {
    pool(CONNECTIONS, SETTINGS)
        .before_acquire(|connection, about| {
            Box::pin(async move {
                if about.idle_for >= TRUSTED_WHILE_IDLE {
                    ping(connection).await?;
                }
                Ok(true)
            })
        })
        .connect_lazy(url)
}

/// After an error, the pool closes the connection and opens another.
async fn ping(connection: &mut AnyConnection) -> sqlx::Result<()> {
    timeout(PING_TIME, connection.ping())
        .await
        .unwrap_or_else(|_| {
            tracing::warn!("an idle database connection went silent, and was closed");
            Err(io::Error::from(io::ErrorKind::TimedOut).into())
        })
}
