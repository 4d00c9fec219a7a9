//! Does a job once for all the requests that are waiting for it.
//!
//! A statement, and still more a commit, costs nearly the same for one row as for fifty. Nothing
//! waits for a batch to fill: it holds whatever came while the last one ran.

use crate::{Refusal, Result, Server};
use std::collections::VecDeque;
use std::sync::Arc;
use tokio::sync::{Mutex, oneshot};

const LARGEST: usize = 64;

pub trait Job: Send + Sync + Sized + 'static {
    type Answer: Send;

    fn queue(server: &Server) -> &Queue<Self>;

    /// Whether the two have to be in different batches.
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

pub struct Queue<J: Job> {
    /// `None` while no task is working through them.
    waiting: Mutex<Option<VecDeque<(J, Reply<J>)>>>,
}

impl<J: Job> Default for Queue<J> {
    fn default() -> Self {
        Self {
            waiting: Mutex::default(),
        }
    }
}

impl<J: Job> Queue<J> {
    async fn next_batch(&self) -> Option<(Vec<J>, Vec<Reply<J>>)> {
        let (mut jobs, mut replies) = (Vec::<J>::new(), Vec::new());
        let mut waiting = self.waiting.lock().await;
        waiting.take_if(|own| own.is_empty());
        let waiting = waiting.as_mut()?;
        while jobs.len() < LARGEST
            && let Some((job, reply)) =
                waiting.pop_front_if(|(next, _)| !jobs.iter().any(|own| own.clashes(next)))
        {
            jobs.push(job);
            replies.push(reply);
        }
        Some((jobs, replies))
    }
}

pub async fn ask<J: Job>(server: &Arc<Server>, job: J) -> Result<J::Answer> {
    let (reply, answer) = oneshot::channel();
    let mut waiting = J::queue(server).waiting.lock().await;
    if waiting.is_none() {
        // A task of its own, so that one request's going away cannot cut the others' batch short.
        tokio::spawn(work_through::<J>(server.clone()));
    }
    waiting.get_or_insert_default().push_back((job, reply));
    drop(waiting);
    answer.await.map_err(Refusal::internal)?
}

async fn work_through<J: Job>(server: Arc<Server>) {
    while let Some((jobs, replies)) = J::queue(&server).next_batch().await {
        // A panic then fails this batch, and not all later ones.
        _ = tokio::spawn(run(server.clone(), jobs, replies)).await;
    }
}

async fn run<J: Job>(server: Arc<Server>, jobs: Vec<J>, replies: Vec<Reply<J>>) {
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
