//! Live rooms. `docs/rooms.md` describes what is said on their sockets.

mod clock;
mod contest;
mod cooking;
mod greeting;
mod lease;
mod line;
mod lines;
mod memory;
mod opening;
mod room;
mod socket;
mod task;

pub use room::Room;

use crate::http::Routes;
use crate::players::secrets;
use crate::{Refusal, Result};
use axum::http::StatusCode;
use chefdash_formats::room::Hello;
use lease::Claim;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub(crate) fn routes() -> Routes {
    opening::routes().route("/rooms/{code}/socket", axum::routing::get(greeting::open))
}

struct Arrival {
    socket: socket::Socket,
    hello: Hello,
}

/// The way to a room's task, which ends when the last of these is dropped.
type Door = tokio::sync::mpsc::UnboundedSender<Box<Arrival>>;

/// The rooms that this node runs.
pub(crate) struct Rooms {
    /// New each time that the node starts.
    node: String,
    /// By code, with each one's epoch.
    doors: Mutex<HashMap<String, (i64, Door)>>,
    /// Held while a room is taken over. It says whether the lease is being renewed.
    claiming: tokio::sync::Mutex<bool>,
    is_stopping: AtomicBool,
}

impl Default for Rooms {
    fn default() -> Self {
        Self {
            node: secrets::token(),
            doors: Default::default(),
            claiming: Default::default(),
            is_stopping: Default::default(),
        }
    }
}

impl Rooms {
    fn doors(&self) -> MutexGuard<'_, HashMap<String, (i64, Door)>> {
        self.doors.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn count(&self) -> usize {
        self.doors().len()
    }

    fn door(&self, code: &str) -> Option<Door> {
        self.doors().get(code).map(|own| own.1.clone())
    }

    fn claims(&self) -> Vec<Claim> {
        let claim = |(code, own): (&String, &(i64, Door))| Claim {
            code: code.clone(),
            epoch: own.0,
        };
        self.doors().iter().map(claim).collect()
    }

    fn add(&self, claim: &Claim, door: Door) {
        self.doors().insert(claim.code.clone(), (claim.epoch, door));
    }

    fn close(&self, claim: &Claim) {
        let mut doors = self.doors();
        if doors
            .get(&claim.code)
            .is_some_and(|own| own.0 == claim.epoch)
        {
            doors.remove(&claim.code);
        }
    }

    pub fn check_running(&self) -> Result<()> {
        match self.is_stopping.load(Relaxed) {
            true => Err(Refusal::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "unavailable",
                "this node is stopping; try again",
            )),
            false => Ok(()),
        }
    }

    pub async fn drain(&self) {
        self.is_stopping.store(true, Relaxed);
        while self.count() > 0 {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    }
}

fn unknown_seat() -> Refusal {
    Refusal::unknown(
        "unknown_seat",
        "that seat has been given up, or its room has closed",
    )
}

fn moving() -> Refusal {
    Refusal::new(
        StatusCode::SERVICE_UNAVAILABLE,
        "unavailable",
        "the room is moving to another node; try again",
    )
}
