//! What a node does between requests. It writes its notes for the charts, deletes expired rows, and
//! backs up and checkpoints SQLite.

use crate::backups;
use crate::boards::old_dailies;
use crate::database::Database;
use crate::limits::{AWAY_SEAT_MS, OPERATOR_LOG_MS, PERMIT_KEPT_MS, SWEEP_ROWS};
use crate::node::Node;
use crate::queries::upkeep::{Expiring, delete_expired};
use crate::refusal::Result;
use std::time::{Duration, Instant};
use tokio::time::sleep;

const SWEEP_EVERY: Duration = Duration::from_secs(60);
/// Old Dailies are pruned this often, and a backup that has failed is tried again after this long.
const AN_HOUR: Duration = Duration::from_secs(3600);
/// A database that has not been written for this long is idle.
const IDLE_AFTER: Duration = Duration::from_millis(250);
/// A database that is never idle is checkpointed this often.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(5);

/// Each kind of row that expires, and for how many milliseconds it is kept after its timestamp. A dead
/// node and its rooms are kept for as long as an absent player keeps their seat.
const SWEEPS: [(Expiring, i64); 7] = [
    (Expiring::Permits, PERMIT_KEPT_MS),
    (Expiring::PairingCodes, 0),
    (Expiring::WrongGuesses, 0),
    (Expiring::Nodes, AWAY_SEAT_MS),
    (Expiring::Rooms, AWAY_SEAT_MS),
    (Expiring::OperatorSessions, 0),
    (Expiring::OperatorLog, OPERATOR_LOG_MS),
];

pub async fn run(node: &Node) {
    tokio::join!(
        keep_sweeping(node),
        keep_backing_up(node),
        keep_pruning_dailies(node),
        keep_checkpointing(&node.database)
    );
}

/// Deletes what has expired, in steps so small that other writes hardly wait for one.
pub async fn sweep(node: &Node) -> Result<()> {
    // The rate limits and the memory budget forget the senders who have been idle.
    node.rates.prune();
    node.budget.prune();
    node.activity.write(&node.database).await?;
    for (kind, kept_ms) in SWEEPS {
        let cutoff = node.now() - kept_ms;
        loop {
            let started = Instant::now();
            let deleted = delete_expired(
                &mut *node.database.writer().await?,
                kind,
                cutoff,
                SWEEP_ROWS,
            )
            .await?;
            if deleted < SWEEP_ROWS as u64 {
                break;
            }
            // This leaves the database to others for three quarters of the time.
            sleep(started.elapsed() * 3).await;
        }
    }
    Ok(())
}

async fn keep_sweeping(node: &Node) {
    loop {
        // A failure has been logged, and the next sweep makes up for it.
        _ = sweep(node).await;
        sleep(SWEEP_EVERY).await;
    }
}

async fn keep_backing_up(node: &Node) {
    loop {
        match backups::daily::make_if_due(node).await {
            Ok(()) => sleep(SWEEP_EVERY).await,
            Err(cause) => {
                tracing::error!(cause = format!("{cause:#}"), "the daily backup failed");
                sleep(AN_HOUR).await;
            }
        }
    }
}

async fn keep_pruning_dailies(node: &Node) {
    loop {
        // A failure has been logged, and the next turn makes up for it.
        _ = old_dailies::prune(node).await;
        sleep(AN_HOUR).await;
    }
}

async fn keep_checkpointing(database: &Database) {
    // Only a SQLite file has a write-ahead log to checkpoint.
    if database.path().is_none() {
        return;
    }
    let mut last_checkpoint = Instant::now();
    loop {
        let last_write = database.last_wal_write();
        sleep(IDLE_AFTER).await;
        let is_idle = database.last_wal_write() == last_write;
        if is_idle || last_checkpoint.elapsed() >= CHECKPOINT_EVERY {
            if let Err(cause) = database.checkpoint().await {
                tracing::error!(%cause, "a checkpoint of the database failed");
                sleep(CHECKPOINT_EVERY).await;
            }
            last_checkpoint = Instant::now();
        }
    }
}
