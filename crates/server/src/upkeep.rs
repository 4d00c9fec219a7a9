//! What a server does between requests: it sweeps away expired rows, and checkpoints SQLite.

use crate::limits::{AWAY_SEAT_MS, SWEEP_ROWS, TICKET_KEPT_MS};
use crate::{Result, Server};
use std::time::{Duration, Instant};
use tokio::time::sleep;

const SWEEP_EVERY: Duration = Duration::from_secs(60);
/// A database that has not been written for this long is idle.
const IDLE_AFTER: Duration = Duration::from_millis(250);
/// A database that is never idle is checkpointed this often.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(5);

/// Each statement deletes up to `$2` rows that expired by `$1`, which is so many milliseconds ago.
/// It tests each row twice, because on PostgreSQL a row may be renewed after it was picked.
const SWEEPS: [(&str, i64); 5] = [
    (
        "DELETE FROM tickets WHERE id IN (SELECT id FROM tickets WHERE issued < $1 ORDER BY issued LIMIT $2)",
        TICKET_KEPT_MS,
    ),
    (
        "DELETE FROM pairings WHERE expires <= $1 AND player IN (SELECT player FROM pairings WHERE expires <= $1 LIMIT $2)",
        0,
    ),
    (
        "DELETE FROM wrong_guesses WHERE expires <= $1
         AND guesser IN (SELECT guesser FROM wrong_guesses WHERE expires <= $1 LIMIT $2)",
        0,
    ),
    (
        "DELETE FROM nodes WHERE lease < $1 AND id IN (SELECT id FROM nodes WHERE lease < $1 LIMIT $2)",
        AWAY_SEAT_MS,
    ),
    (
        "DELETE FROM rooms WHERE touched < $1 AND code IN (
             SELECT code FROM rooms WHERE touched < $1 AND NOT EXISTS (SELECT 1 FROM nodes WHERE id = owner) LIMIT $2
         )",
        AWAY_SEAT_MS,
    ),
];

impl Server {
    /// Every node runs this for as long as it serves. It never returns.
    pub async fn run_upkeep(&self) {
        tokio::join!(self.keep_sweeping(), self.keep_checkpointing());
    }

    /// Forgets what has expired, in steps so small that other writes hardly wait for one.
    pub async fn sweep(&self) -> Result<()> {
        self.rates.prune();
        self.budget.prune();
        for (statement, age_ms) in SWEEPS {
            let expired_by = self.now() - age_ms;
            loop {
                let started = Instant::now();
                let deleted = run!(
                    self.database.writer().await?,
                    statement,
                    expired_by,
                    SWEEP_ROWS
                )?;
                if deleted < SWEEP_ROWS as u64 {
                    break;
                }
                // This leaves the database to others for three quarters of the time.
                sleep(started.elapsed() * 3).await;
            }
        }
        Ok(())
    }

    async fn keep_sweeping(&self) {
        loop {
            // A failure has been logged, and the next sweep makes up for it.
            _ = self.sweep().await;
            sleep(SWEEP_EVERY).await;
        }
    }

    async fn keep_checkpointing(&self) {
        let mut last_checkpoint = Instant::now();
        while self.database.path().is_some() {
            let last_write = self.database.last_logged_write();
            sleep(IDLE_AFTER).await;
            let is_idle = self.database.last_logged_write() == last_write;
            if is_idle || last_checkpoint.elapsed() >= CHECKPOINT_EVERY {
                if let Err(cause) = self.database.checkpoint().await {
                    tracing::error!(%cause, "a checkpoint of the database failed");
                    sleep(CHECKPOINT_EVERY).await;
                }
                last_checkpoint = Instant::now();
            }
        }
    }
}
