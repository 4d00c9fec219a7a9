//! `/readyz`, which says whether a write would work by making one.

use crate::batch::{self, Job, Queue};
use crate::players::secrets;
use crate::{Refusal, Result, Server, State};
use std::time::Duration;

/// Anyone may ask, so those who ask within this time share one write.
const GATHERING_TIME: Duration = Duration::from_millis(50);
/// The write is as large as a page of a save, as a tiny one can still fit on a full disk.
const FILLER_BYTES: usize = 64 << 10;

pub struct WriteProbe;

impl Job for WriteProbe {
    type Answer = ();

    fn queue(server: &Server) -> &Queue<Self> {
        &server.probes
    }

    async fn run(server: &Server, probes: &[Self]) -> Result<Vec<()>> {
        tokio::time::sleep(GATHERING_TIME).await;
        // SQLite skips a page that would not change, so the filler is new each time.
        let token = secrets::token();
        run!(
            server.database.writer().await?,
            "INSERT INTO write_probe VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET filler = excluded.filler",
            token.repeat(FILLER_BYTES / token.len())
        )?;
        Ok(vec![(); probes.len()])
    }
}

pub async fn ready(server: State) -> Result<&'static str> {
    server.rooms.check_running()?;
    batch::ask(&server, WriteProbe).await?;
    // The probe has its own row, so it can pass while players' writes fail on a lock or a full table.
    if server.database.is_failing_writes() {
        return Err(Refusal::unavailable("a write has just failed; try again"));
    }
    Ok("ok\n")
}
