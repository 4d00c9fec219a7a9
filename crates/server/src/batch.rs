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
    waiting: Mutex<VecDeque<(J, Reply<J>)>>,
    running: Mutex<()>,
}

impl<J: Job> Default for Queue<J> {
    fn default() -> Self {
        Self {
            waiting: Mutex::default(),
            running: Mutex::default(),
        }
    }
}

pub async fn ask<J: Job>(server: &Arc<Server>, job: J) -> Result<J::Answer> {
    let ((reply, answer), server) = (oneshot::channel(), server.clone());
    J::queue(&server)
        .waiting
        .lock()
        .await
        .push_back((job, reply));
    // A task of its own, so that one request's going away cannot cut the others' batch short.
    tokio::spawn(async move { run_next::<J>(&server).await });
    answer.await.map_err(Refusal::internal)?
}

async fn run_next<J: Job>(server: &Server) {
    let queue = J::queue(server);
    let _running = queue.running.lock().await;
    let (mut jobs, mut replies) = (Vec::<J>::new(), Vec::new());
    let mut waiting = queue.waiting.lock().await;
    while jobs.len() < LARGEST
        && let Some((job, reply)) =
            waiting.pop_front_if(|(next, _)| !jobs.iter().any(|own| own.clashes(next)))
    {
        jobs.push(job);
        replies.push(reply);
    }
    drop(waiting);
    if jobs.is_empty() {
        return;
    }
    match J::run(server, &jobs).await {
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
