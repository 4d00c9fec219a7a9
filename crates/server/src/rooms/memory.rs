//! The memory of all the rooms and sockets in the process.
//!
//! Each room and socket has limits of its own, but thousands of them at those limits would not fit.

use crate::limits::ROOMS_BYTES;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static IN_USE: AtomicUsize = AtomicUsize::new(0);

/// Whether a new socket may be accepted. The last quarter of the memory is kept for the rooms and
/// sockets that are open already.
pub fn has_space_for_new_socket() -> bool {
    IN_USE.load(Relaxed) < ROOMS_BYTES / 4 * 3
}

pub fn is_used_up() -> bool {
    IN_USE.load(Relaxed) >= ROOMS_BYTES
}

/// The bytes that one room or socket is counted as using, until this is dropped.
#[derive(Default)]
pub struct Usage(usize);

impl Usage {
    /// Returns `false` if this usage has grown and the total is over the limit.
    pub fn set(&mut self, bytes: usize) -> bool {
        let before = std::mem::replace(&mut self.0, bytes);
        if bytes > before {
            let growth = bytes - before;
            return IN_USE.fetch_add(growth, Relaxed) + growth <= ROOMS_BYTES;
        }
        if bytes < before {
            IN_USE.fetch_sub(before - bytes, Relaxed);
        }
        true
    }
}

impl Drop for Usage {
    fn drop(&mut self) {
        self.set(0);
    }
}
