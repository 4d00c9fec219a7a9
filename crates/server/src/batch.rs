//! Does the same database work for many requests at once.
//!
//! A statement, and even more a commit, costs nearly the same for fifty rows as for one. Nothing
//! waits for a batch to fill: a batch holds whatever arrived while the one before it ran.

use crate::database::Database;
use crate::refusal::{Refusal, Result};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tokio::sync::oneshot;

const LARGEST_BATCH: usize = 64;
/// While one batch is running, a second one starts only if at least this many jobs are waiting.
const SMALLEST_PARALLEL_BATCH: usize = 32;
/// A job that has waited this long for its batch is refused. Without this limit, jobs would pile up
/// faster than their batches fail while the database is unreachable.
const LONGEST_WAIT: Duration = Duration::from_secs(8);

pub trait Job: Send + Sync + Sized + 'static {
    type Answer: Send;

    /// How many batches may run at once.
    fn parallel_batches(_database: &Database) -> usize {
        1
    }

    /// Whether one of the two jobs has to finish before the other begins.
    fn conflicts_with(&self, _other: &Self) -> bool {
        false
    }

    /// Does the jobs, and returns an answer for each, in order.
    fn run(
        database: &Database,
        jobs: &[Self],
    ) -> impl Future<Output = Result<Vec<Self::Answer>>> + Send;
}

type AnswerSender<J> = oneshot::Sender<Result<<J as Job>::Answer>>;

struct Waiting<J: Job> {
    job: J,
    sender: AnswerSender<J>,
    since: Instant,
}

struct Batch<J: Job> {
    jobs: Arc<[J]>,
    senders: Vec<AnswerSender<J>>,
}

struct Queue<J: Job> {
    waiting: VecDeque<Waiting<J>>,
    running: Vec<Arc<[J]>>,
}

impl<J: Job> Queue<J> {
    /// Takes the next batch out of the queue, if one may start.
    fn next_batch(&mut self, parallel_batches: usize) -> Option<Batch<J>> {
        let Self { waiting, running } = self;
        while let Some(overdue) = waiting.pop_front_if(|next| next.since.elapsed() > LONGEST_WAIT) {
            _ = overdue.sender.send(Err(Refusal::busy()));
        }
        let is_too_small = !running.is_empty() && waiting.len() < SMALLEST_PARALLEL_BATCH;
        if running.len() >= parallel_batches || is_too_small {
            return None;
        }
        let (mut jobs, mut senders) = (Vec::<J>::new(), Vec::new());
        while jobs.len() < LARGEST_BATCH
            && let Some(next) = waiting.pop_front_if(|next| {
                let mut earlier = running.iter().flat_map(|batch| batch.iter()).chain(&jobs);
                !earlier.any(|job| job.conflicts_with(&next.job))
            })
        {
            jobs.push(next.job);
            senders.push(next.sender);
        }
        if jobs.is_empty() {
            return None;
        }
        let jobs = Arc::<[J]>::from(jobs);
        running.push(jobs.clone());
        Some(Batch { jobs, senders })
    }
}

/// Collects jobs of one kind, and runs them in batches.
pub struct Batcher<J: Job> {
    database: Arc<Database>,
    queue: Arc<Mutex<Queue<J>>>,
}

impl<J: Job> Clone for Batcher<J> {
    fn clone(&self) -> Self {
        Self {
            database: self.database.clone(),
            queue: self.queue.clone(),
        }
    }
}

impl<J: Job> Batcher<J> {
    pub fn new(database: &Arc<Database>) -> Self {
        let queue = Queue {
            waiting: VecDeque::new(),
            running: Vec::new(),
        };
        Self {
            database: database.clone(),
            queue: Arc::new(Mutex::new(queue)),
        }
    }

    /// Queues the job, and waits for its answer.
    pub async fn submit(&self, job: J) -> Result<J::Answer> {
        let (sender, answer) = oneshot::channel();
        let since = Instant::now();
        self.queue()
            .waiting
            .push_back(Waiting { job, sender, since });
        self.start_batches();
        answer.await.map_err(Refusal::internal)?
    }

    fn queue(&self) -> MutexGuard<'_, Queue<J>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start_batches(&self) {
        loop {
            let Some(batch) = self.queue().next_batch(J::parallel_batches(&self.database)) else {
                return;
            };
            let (batcher, jobs) = (self.clone(), batch.jobs.clone());
            // The batch runs in its own task, so that one cancelled request cannot cut it short.
            let task = tokio::spawn(run_batch(self.database.clone(), batch));
            // A second task starts the next batch, so that a panic fails only this one.
            tokio::spawn(async move {
                _ = task.await;
                batcher
                    .queue()
                    .running
                    .retain(|other| !Arc::ptr_eq(other, &jobs));
                batcher.start_batches();
            });
        }
    }
}

async fn run_batch<J: Job>(database: Arc<Database>, Batch { jobs, senders }: Batch<J>) {
    match J::run(&database, &jobs).await {
        Ok(answers) => {
            for (sender, answer) in senders.into_iter().zip(answers) {
                _ = sender.send(Ok(answer));
            }
        }
        Err(refusal) => {
            for sender in senders {
                _ = sender.send(Err(refusal.clone()));
            }
        }
    }
}
