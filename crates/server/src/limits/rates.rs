//! How often one sender may do each thing. Every node counts by itself.

use crate::refusal::{Refusal, Result};
use chefdash_formats::wire::ErrorCode;
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::time::Duration;

/// Allows a `burst` at once, and after that one more for every `pause_ms`.
fn quota(burst: u32, pause_ms: u64) -> Quota {
    let quota = Quota::with_period(Duration::from_millis(pause_ms)).zip(NonZero::new(burst));
    let (quota, burst) = quota.expect("a rate's numbers are above zero");
    quota.allow_burst(burst)
}

/// Returns the limiter for the messages on one socket of a room.
pub fn socket_messages() -> DefaultDirectRateLimiter {
    RateLimiter::direct(quota(150, 33))
}

/// A limit that is counted separately for each sender.
///
/// Senders are kept by their hashes. A string for each would stay scattered among the memory that
/// requests have freed, and keep that memory from being used again.
pub struct Rate {
    limiter: DefaultKeyedRateLimiter<u64>,
    hasher: RandomState,
}

impl Rate {
    fn new(burst: u32, pause_ms: u64) -> Self {
        Self {
            limiter: RateLimiter::keyed(quota(burst, pause_ms)),
            hasher: RandomState::new(),
        }
    }

    pub fn check(&self, sender: &str) -> Result<()> {
        let allowed = self.limiter.check_key(&self.hasher.hash_one(sender));
        allowed.map_err(|_| Refusal::new(ErrorCode::TooFast, "too many requests; wait a moment"))
    }
}

pub struct Rates {
    /// Requests with a token. They are counted by player, because a school class shares one address.
    pub player: Rate,
    /// Requests without a token, which are counted by address.
    pub address: Rate,
    pub new_players: Rate,
    pub publishing: Rate,
    /// Requests to open a room or to find a quick match.
    pub new_rooms: Rate,
    /// Requests to check a room's code or to get a new seat, whether the code is right or wrong.
    pub new_seats: Rate,
}

impl Default for Rates {
    fn default() -> Self {
        Self {
            player: Rate::new(600, 100),
            address: Rate::new(2000, 20),
            new_players: Rate::new(300, 6000),
            publishing: Rate::new(40, 60_000),
            new_rooms: Rate::new(200, 1000),
            new_seats: Rate::new(200, 1000),
        }
    }
}

impl Rates {
    /// Forgets the senders who have been quiet for long enough to have their whole burst again.
    pub fn prune(&self) {
        let Self {
            player,
            address,
            new_players,
            publishing,
            new_rooms,
            new_seats,
        } = self;
        for rate in [
            player,
            address,
            new_players,
            publishing,
            new_rooms,
            new_seats,
        ] {
            rate.limiter.retain_recent();
            rate.limiter.shrink_to_fit();
        }
    }
}
