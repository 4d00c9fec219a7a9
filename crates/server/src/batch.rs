//! Does a job once for all the requests that are waiting for it.
//!
//! A statement, and still more a commit, costs nearly the same for one row as for fifty. Nothing
//! waits for a batch to fill: it holds whatever came while the last one ran.

use crate::{Refusal, Result, Server};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tokio::sync::oneshot;

const LARGEST: usize = 64;
/// Fewer are not worth a batch beside one that is running.
const ENOUGH: usize = 32;
/// A job that has waited this long for its batch is refused. Otherwise, while the database is away,
/// jobs would pile up faster than their batches fail.
const LONGEST_WAIT: Duration = Duration::from_secs(8);

pub trait Job: Send + Sync + Sized + 'static {
    type Answer: Send;

    fn queue(server: &Server) -> &Queue<Self>;

    /// How many batches may run at once.
    fn at_once(_server: &Server) -> usize {
        1
    }

    /// Whether one has to be done before the other begins.
    fn clashes(&self, _other: &Self) -> bool {
        false
    }

    /// An answer for each job, in order.
    fn run(
        server: &Server,
        jobs: &[Self],
    ) -> impl Future<Output = Result<Vec<Self::Answer>>> + Send;
}

type Reply<J> = oneshot::Sender<Result<<J as Job>::Answer>>;

type Batch<J> = (Arc<[J]>, Vec<Reply<J>>);

pub struct Queue<J: Job>(Mutex<Jobs<J>>);

struct Jobs<J: Job> {
    waiting: VecDeque<(J, Reply<J>, Instant)>,
    running: Vec<Arc<[J]>>,
}

impl<J: Job> Default for Queue<J> {
    fn default() -> Self {
        Self(Mutex::new(Jobs {
            waiting: VecDeque::new(),
            running: Vec::new(),
        }))
    }
}

impl<J: Job> Queue<J> {
    fn lock(&self) -> MutexGuard<'_, Jobs<J>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next_batch(&self, at_once: usize) -> Option<Batch<J>> {
        let Jobs { waiting, running } = &mut *self.lock();
        while let Some((_, reply, _)) =
            waiting.pop_front_if(|(.., queued)| queued.elapsed() > LONGEST_WAIT)
        {
            _ = reply.send(Err(Refusal::busy()));
        }
        if running.len() >= at_once || (!running.is_empty() && waiting.len() < ENOUGH) {
            return None;
        }
        let (mut jobs, mut replies) = (Vec::<J>::new(), Vec::new());
        while jobs.len() < LARGEST
            && let Some((job, reply, _)) = waiting.pop_front_if(|(next, ..)| {
                let mut ahead = running.iter().flat_map(|own| own.iter()).chain(&jobs);
                !ahead.any(|own| own.clashes(next))
            })
        {
            jobs.push(job);
            replies.push(reply);
        }
        let jobs = (!jobs.is_empty()).then(|| Arc::<[J]>::from(jobs))?;
        running.push(jobs.clone());
        Some((jobs, replies))
    }
}

pub async fn ask<J: Job>(server: &Arc<Server>, job: J) -> Result<J::Answer> {
    let (reply, answer) = oneshot::channel();
    J::queue(server)
        .lock()
        .waiting
        .push_back((job, reply, Instant::now()));
    start::<J>(server);
    answer.await.map_err(Refusal::internal)?
}

/// Starts every batch that may run now.
fn start<J: Job>(server: &Arc<Server>) {
    while let Some((jobs, replies)) = J::queue(server).next_batch(J::at_once(server)) {
        // A task of its own, so that one request's going away cannot cut the others' batch short.
        let task = tokio::spawn(run(server.clone(), jobs.clone(), replies));
        let server = server.clone();
        // And another, so that a panic fails this batch and not all later ones.
        tokio::spawn(async move {
            _ = task.await;
            let is_other = |own: &Arc<[J]>| !Arc::ptr_eq(own, &jobs);
            J::queue(&server).lock().running.retain(is_other);
            start::<J>(&server);
        });
    }
}

async fn run<J: Job>(server: Arc<Server>, jobs: Arc<[J]>, replies: Vec<Reply<J>>) {
    match J::run(&server, &jobs).await {
        Ok(answers) => {
            for (reply, answer) in replies.into_iter().zip(answers) {
                _ = reply.send(Ok(answer));
            }
        }
        Err(refusal) => {
            for reply in replies {
                _ = reply.send(Err(refusal.clone()));
            }
        }
    }
}
