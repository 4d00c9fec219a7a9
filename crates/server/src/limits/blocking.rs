//! Work that takes so much CPU time that it would hold up other requests.

use super::QUEUE_TIME;
use crate::refusal::{Refusal, Result};
use std::sync::LazyLock;
use tokio::sync::Semaphore;

/// Each kind of work has its own threads, so that a replay never waits for a pack's simulation.
pub struct Threads(LazyLock<Semaphore>);

pub static REPLAYS: Threads = Threads(LazyLock::new(half_of_the_cores));
pub static SIMULATIONS: Threads = Threads(LazyLock::new(half_of_the_cores));

fn half_of_the_cores() -> Semaphore {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    Semaphore::new((cores / 2).clamp(1, 4))
}

impl Threads {
    pub async fn run<T: Send + 'static>(
        &'static self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let permit = tokio::time::timeout(QUEUE_TIME, self.0.acquire())
            .await
            .map_err(|_| Refusal::busy())?;
        let task = tokio::task::spawn_blocking(move || {
            // The thread holds the permit, as it works on even if the request is dropped.
            let _permit = permit;
            work()
        });
        task.await.map_err(Refusal::internal)?
    }
}
