//! The memory that a node gives to requests, and the queues for it.
//!
//! A small request takes none of it and never waits here. Any other goes through one of two lanes,
//! so that a page of a save does not queue behind a whole save. A sender is a player or an IP
//! address, and may have only a few requests in a lane at once. A request first waits for one of
//! those turns. It then reserves memory for receiving, for working and for sending, in that order.
//! The fixed order prevents a deadlock.

use crate::limits::{self, LaneLimits, QUEUE_LENGTH, QUEUE_TIME};
use crate::refusal::{Refusal, Result};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// An amount that has been taken from a [`Pool`]. Dropping the reservation gives the amount back.
pub type Reservation = OwnedSemaphorePermit;

/// An amount that requests share, in the order in which they ask.
pub struct Pool {
    size: usize,
    free: Arc<Semaphore>,
    queue_places: Semaphore,
}

impl Pool {
    fn new(size: usize) -> Self {
        Self {
            size,
            free: Arc::new(Semaphore::new(size)),
            queue_places: Semaphore::new(QUEUE_LENGTH),
        }
    }

    /// A request for more than the whole pool gets the whole pool.
    fn permits(&self, amount: usize) -> u32 {
        amount.min(self.size) as u32
    }

    pub fn try_take(&self, amount: usize) -> Option<Reservation> {
        let free = self.free.clone();
        free.try_acquire_many_owned(self.permits(amount)).ok()
    }

    /// Waits until the amount is free. Refuses if the queue is full, or if the wait is too long.
    pub async fn take(&self, amount: usize) -> Result<Reservation> {
        let _place = self
            .queue_places
            .try_acquire()
            .map_err(|_| Refusal::busy())?;
        let reservation = self.free.clone().acquire_many_owned(self.permits(amount));
        match tokio::time::timeout(QUEUE_TIME, reservation).await {
            Ok(Ok(reservation)) => Ok(reservation),
            _ => Err(Refusal::busy()),
        }
    }
}

/// A sender's right to have one request in a lane. Dropping it lets their next request in.
pub struct Turn {
    _reservation: Reservation,
    /// This keeps the sender's pool alive, because the lane holds only a weak reference to it.
    _turns_of_sender: Arc<Pool>,
}

pub struct Lane {
    pub receiving: Pool,
    pub working: Pool,
    pub sending: Pool,
    turns_per_sender: usize,
    turns: Mutex<HashMap<String, Weak<Pool>>>,
}

impl Lane {
    fn new(limits: &LaneLimits) -> Self {
        Self {
            receiving: Pool::new(limits.receiving_bytes),
            working: Pool::new(limits.working_bytes),
            sending: Pool::new(limits.sending_bytes),
            turns_per_sender: limits.turns_per_sender,
            turns: Mutex::default(),
        }
    }

    fn turns(&self) -> MutexGuard<'_, HashMap<String, Weak<Pool>>> {
        self.turns.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn turns_of(&self, sender: &str) -> Arc<Pool> {
        let mut turns = self.turns();
        turns
            .get(sender)
            .and_then(Weak::upgrade)
            .unwrap_or_else(|| {
                let pool = Arc::new(Pool::new(self.turns_per_sender));
                turns.insert(sender.into(), Arc::downgrade(&pool));
                pool
            })
    }

    /// A sender's further requests wait here, so that they cannot fill the lane's other queues.
    pub async fn take_turn(&self, sender: &str) -> Result<Turn> {
        let turns = self.turns_of(sender);
        Ok(Turn {
            _reservation: turns.take(1).await?,
            _turns_of_sender: turns,
        })
    }
}

pub struct Budget {
    pub medium: Lane,
    pub large: Lane,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            medium: Lane::new(&limits::MEDIUM_LANE),
            large: Lane::new(&limits::LARGE_LANE),
        }
    }
}

impl Budget {
    /// The lane for a body or an answer of this size.
    pub fn lane(&self, bytes: usize) -> &Lane {
        if bytes > limits::MEDIUM_BYTES {
            &self.large
        } else {
            &self.medium
        }
    }

    /// Forgets the senders that have no request in a lane.
    pub fn prune(&self) {
        for lane in [&self.medium, &self.large] {
            let mut turns = lane.turns();
            turns.retain(|_, pool| pool.strong_count() > 0);
            turns.shrink_to_fit();
        }
    }
}
