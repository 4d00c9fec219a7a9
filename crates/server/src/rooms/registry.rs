//! The rooms that this node runs.

use super::sockets::Socket;
use crate::node::Node;
use crate::refusal::{Refusal, Result};
use crate::secrets;
use chefdash_formats::room::Hello;
use chefdash_formats::wire::ErrorCode;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A socket that has said hello, on its way to its room.
pub struct Arrival {
    pub socket: Socket,
    pub hello: Hello,
}

/// Sends sockets to a room's task. The task ends when its last handle is dropped.
pub type RoomHandle = tokio::sync::mpsc::UnboundedSender<Box<Arrival>>;

/// This node's right to run a room. It ends when another node raises the room's epoch.
#[derive(Clone)]
pub struct RoomOwnership {
    pub code: String,
    pub epoch: i64,
}

struct RunningRoom {
    ownership: RoomOwnership,
    handle: RoomHandle,
}

pub struct Rooms {
    pub(super) node: Arc<Node>,
    /// A random id, which is new each time the node starts and which only nodes know.
    pub(super) node_id: String,
    by_code: Mutex<HashMap<String, RunningRoom>>,
    /// Whether the task that renews the lease has started. It is locked while a room is taken.
    pub(super) is_renewing: tokio::sync::Mutex<bool>,
    is_stopping: AtomicBool,
}

impl Rooms {
    pub fn new(node: &Arc<Node>) -> Arc<Self> {
        Arc::new(Self {
            node: node.clone(),
            node_id: secrets::token(),
            by_code: Default::default(),
            is_renewing: Default::default(),
            is_stopping: Default::default(),
        })
    }

    fn by_code(&self) -> MutexGuard<'_, HashMap<String, RunningRoom>> {
        self.by_code.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn count(&self) -> usize {
        self.by_code().len()
    }

    pub(super) fn handle(&self, code: &str) -> Option<RoomHandle> {
        self.by_code().get(code).map(|room| room.handle.clone())
    }

    pub(super) fn ownerships(&self) -> Vec<RoomOwnership> {
        self.by_code()
            .values()
            .map(|room| room.ownership.clone())
            .collect()
    }

    pub(super) fn add(&self, ownership: RoomOwnership, handle: RoomHandle) {
        self.by_code()
            .insert(ownership.code.clone(), RunningRoom { ownership, handle });
    }

    /// Stops running a room, unless this node has taken it again since.
    pub(super) fn remove(&self, ownership: &RoomOwnership) {
        let mut rooms = self.by_code();
        if rooms
            .get(&ownership.code)
            .is_some_and(|room| room.ownership.epoch == ownership.epoch)
        {
            rooms.remove(&ownership.code);
        }
    }

    pub(super) fn is_stopping(&self) -> bool {
        self.is_stopping.load(Relaxed)
    }

    pub fn check_running(&self) -> Result<()> {
        if self.is_stopping() {
            return Err(Refusal::new(
                ErrorCode::Unavailable,
                "this node is stopping; try again",
            ));
        }
        Ok(())
    }

    /// Tells each room to stop after its current round, and waits until all of them have.
    pub async fn drain(&self) {
        self.is_stopping.store(true, Relaxed);
        while self.count() > 0 {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    }
}
