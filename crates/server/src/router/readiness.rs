//! `/readyz`, which finds out whether a write would work by making one.

use crate::batch::{Batcher, Job};
use crate::database::Database;
use crate::node::Node;
use crate::refusal::{Refusal, Result};
use crate::rooms::Rooms;
use crate::{queries, secrets};
use chefdash_formats::wire::ErrorCode;
use std::time::Duration;

/// Anyone may ask, so a probe waits this long and the requests that queue meanwhile share a write.
const GATHERING_TIME: Duration = Duration::from_millis(50);
/// The write is as large as a page of a save, because a tiny write can still fit on a full disk.
const FILLER_BYTES: usize = 64 << 10;

pub struct WriteProbe;

impl Job for WriteProbe {
    type Answer = ();

    async fn run(database: &Database, probes: &[Self]) -> Result<Vec<()>> {
        tokio::time::sleep(GATHERING_TIME).await;
        // SQLite skips a page that would not change, so the filler is new each time.
        let random = secrets::token();
        let filler = random.repeat(FILLER_BYTES / random.len());
        queries::upkeep::write_probe(&mut *database.writer().await?, &filler).await?;
        Ok(vec![(); probes.len()])
    }
}

pub async fn check(
    node: &Node,
    rooms: &Rooms,
    probes: &Batcher<WriteProbe>,
) -> Result<&'static str> {
    rooms.check_running()?;
    probes.submit(WriteProbe).await?;
    // The probe has its own row, so it can pass while players' writes fail on a lock or a full table.
    if node.database.is_failing_writes() {
        return Err(Refusal::new(
            ErrorCode::Unavailable,
            "a write has just failed; try again",
        ));
    }
    Ok("ok\n")
}
