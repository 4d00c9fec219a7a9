//! What a node does between requests: it deletes expired rows, and checkpoints SQLite.

use crate::database::Database;
use crate::limits::{AWAY_SEAT_MS, PERMIT_KEPT_MS, SWEEP_ROWS};
use crate::node::Node;
use crate::queries::upkeep::{Expiring, delete_expired};
use crate::refusal::Result;
use std::time::{Duration, Instant};
use tokio::time::sleep;

const SWEEP_EVERY: Duration = Duration::from_secs(60);
/// A database that has not been written for this long is idle.
const IDLE_AFTER: Duration = Duration::from_millis(250);
/// A database that is never idle is checkpointed this often.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(5);

/// Each kind of row that expires, and how many milliseconds after its time it is deleted.
const SWEEPS: [(Expiring, i64); 5] = [
    (Expiring::Permits, PERMIT_KEPT_MS),
    (Expiring::PairingCodes, 0),
    (Expiring::WrongGuesses, 0),
    (Expiring::Nodes, AWAY_SEAT_MS),
    (Expiring::Rooms, AWAY_SEAT_MS),
];

pub async fn run(node: &Node) {
    tokio::join!(keep_sweeping(node), keep_checkpointing(&node.database));
}

/// Deletes what has expired, in steps so small that other writes hardly wait for one.
pub async fn sweep(node: &Node) -> Result<()> {
    node.rates.prune();
    node.budget.prune();
    for (rows, kept_ms) in SWEEPS {
        let cutoff = node.now() - kept_ms;
        loop {
            let started = Instant::now();
            let deleted = delete_expired(
                &mut *node.database.writer().await?,
                rows,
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

async fn keep_checkpointing(database: &Database) {
    let mut last_checkpoint = Instant::now();
    while database.path().is_some() {
        let last_write = database.last_logged_write();
        sleep(IDLE_AFTER).await;
        let is_idle = database.last_logged_write() == last_write;
        if is_idle || last_checkpoint.elapsed() >= CHECKPOINT_EVERY {
            if let Err(cause) = database.checkpoint().await {
                tracing::error!(%cause, "a checkpoint of the database failed");
                sleep(CHECKPOINT_EVERY).await;
            }
            last_checkpoint = Instant::now();
        }
    }
}
