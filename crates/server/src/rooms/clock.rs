//! The time in one room.

use crate::node::Node;
use std::time::Instant;

/// A clock that follows the node's, but never goes backwards. Players count a round from the time
/// that the room gave them, so after a jump backwards every tap would seem to come from the future.
pub struct RoomClock {
    last_reading: i64,
    read_at: Instant,
    /// The sum of the jumps that the room has not followed.
    ahead_ms: i64,
}

impl RoomClock {
    pub fn new(node: &Node) -> Self {
        Self {
            last_reading: node.now(),
            read_at: Instant::now(),
            ahead_ms: 0,
        }
    }

    pub fn now(&mut self, node: &Node) -> i64 {
        let reading = node.now();
        if reading < self.last_reading {
            let elapsed_ms = self.read_at.elapsed().as_millis() as i64;
            self.ahead_ms += self.last_reading + elapsed_ms - reading;
        }
        (self.last_reading, self.read_at) = (reading, Instant::now());
        reading + self.ahead_ms
    }
}
