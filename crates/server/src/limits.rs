//! Every limit of the API. `docs/online.md` and `docs/rooms.md` state them.

use crate::{DAY_MS, Refusal, Result};
use axum::http::StatusCode;
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::sync::LazyLock;
use std::time::Duration;

pub const BODY_BYTES: usize = 4 << 10;
/// For a replay, or a pack with its proofs.
pub const FILE_BYTES: usize = 1 << 20;
pub const SYNC_BYTES: usize = 12 << 20;
/// From a request's head to its answer.
pub const REQUEST_TIME: Duration = Duration::from_secs(60);
/// How long a client may send none of a body that it has begun.
pub const BODY_SILENCE: Duration = Duration::from_secs(15);
/// How long a client has to read a whole answer. It is enough for the largest save at 50 KB/s.
pub const SENDING_TIME: Duration = Duration::from_secs(300);
/// Connections for HTTP at once. The sockets of rooms are not among them.
pub const CONNECTIONS: usize = 4096;
/// A connection's buffer, which a request's head has to fit in.
pub const HEAD_BYTES: usize = 16 << 10;

/// A body or an answer of up to this size takes nothing from the node's budget of memory.
pub const SMALL_BYTES: usize = 16 << 10;
/// A body or an answer of up to this size goes through the medium lane, and any other through the large.
pub const MEDIUM_BYTES: usize = 256 << 10;
/// The same two limits, for the size of a body once it is parsed.
pub const SMALL_WORK_BYTES: usize = 32 << 10;
pub const MEDIUM_WORK_BYTES: usize = 4 << 20;
/// How many requests may wait in one queue for memory, and how long each may wait there.
pub const QUEUE_LENGTH: usize = 256;
pub const QUEUE_TIME: Duration = Duration::from_secs(20);

pub struct LaneLimits {
    pub turns_per_sender: usize,
    pub receiving_bytes: usize,
    pub working_bytes: usize,
    pub sending_bytes: usize,
}

pub const MEDIUM_LANE: LaneLimits = LaneLimits {
    turns_per_sender: 2,
    receiving_bytes: 16 << 20,
    working_bytes: 24 << 20,
    sending_bytes: 8 << 20,
};
/// One request at a time has all of this lane's memory for working.
pub const LARGE_LANE: LaneLimits = LaneLimits {
    turns_per_sender: 1,
    receiving_bytes: 3 * SYNC_BYTES,
    working_bytes: 128 << 20,
    sending_bytes: 3 * SYNC_BYTES,
};
/// Variables for the server's process. Without them, glibc keeps the large buffers that each thread
/// has freed, and the memory in use grows with the number of cores, beyond the lanes' limits.
pub const GLIBC_VARIABLES: [(&str, &str); 2] = [
    ("MALLOC_MMAP_THRESHOLD_", "524288"),
    ("MALLOC_TRIM_THRESHOLD_", "2097152"),
];
/// The most rows that one step of a sweep deletes.
pub const SWEEP_ROWS: i64 = 100;

pub const NAME_CHARACTERS: usize = 40;
pub const REASON_CHARACTERS: usize = 300;
pub const DEVICES: i64 = 10;
/// The most players that one browser is offered.
pub const COOKIES: usize = 20;
pub const PAIRING_MS: i64 = 600_000;
pub const WRONG_GUESSES: i64 = 10;
/// Wrong guesses are forgotten this long after the first.
pub const GUESSING_MS: i64 = 600_000;

/// After this a ticket's round is untimed.
pub const TICKET_MS: i64 = DAY_MS;
pub const TICKET_KEPT_MS: i64 = 7 * DAY_MS;
/// A player's tickets on one board. Past it, the oldest go.
pub const TICKETS: i64 = 20;
pub const STOPS: usize = 100;
/// A player's rounds on one list, in one state. Past it, the worst go.
pub const SCORES: i64 = 5;
/// In characters.
pub const REPLAY_CODE: usize = 32 << 10;
/// The most rows that are counted for a rank.
pub const BAND: i64 = 600;
pub const TOP: i64 = 50;
/// On each side of the player's own row.
pub const NEIGHBOURS: i64 = 3;

pub const CLUBS: i64 = 20;
pub const MEMBERS: i64 = 200;
pub const INVITATION_MS: i64 = 30 * DAY_MS;

pub const CAREER_BYTES: i64 = 2 << 20;
/// A level's record, a Daily's first try and a trophy are one piece each.
pub const CAREER_PIECES: i64 = 20_000;
/// Several times the largest piece that the game makes.
pub const PIECE_BYTES: i64 = 16 << 10;
/// The largest page of a save that a device can ask for.
pub const PAGE_BYTES: i64 = 256 << 10;
/// Past it, the oldest notes of deleted packs and drafts go.
pub const WORKS: i64 = 2000;
pub const WORKS_BYTES: i64 = 10 << 20;

pub const NODE_ROOMS: i64 = 5000;
/// The memory of all of a node's rooms and their sockets.
pub const ROOMS_BYTES: usize = 96 << 20;
/// What a socket with empty buffers counts for.
pub const SOCKET_BYTES: usize = 6 << 10;
/// The players, and a few who watch.
pub const SEATS: i64 = 45;
/// After so long away, a host hands over, a player misses the next match, and a seat is freed.
pub const AWAY_HOST_MS: i64 = 10_000;
pub const SITS_OUT_MS: i64 = 15_000;
pub const AWAY_SEAT_MS: i64 = 600_000;
/// The least time between two standings, and between one player's cheers.
pub const STANDINGS_MS: i64 = 100;
pub const CHEER_MS: i64 = 700;
/// Between a knockout's heats.
pub const BREAK_MS: i64 = 5000;
/// How far a tap may be ahead of the room's clock, for the nodes' clocks differ a little.
pub const EARLIEST_TAP_MS: i64 = 500;
/// However much time a level's twists give back.
pub const LONGEST_ROUND_MS: i64 = 300_000;
pub const QUICK_MS: i64 = 10_000;
pub const QUICK_SEATS: i64 = 8;
/// A quick match is filled up to this many.
pub const QUICK_FIELD: usize = 4;
/// Of the campaign.
pub const QUICK_LEVELS: [u32; 4] = [2, 3, 4, 5];
pub const LEASE_MS: i64 = 4000;
pub const RENEW_EVERY: Duration = Duration::from_secs(1);

pub const HELLO_TIME: Duration = Duration::from_secs(10);
pub const MESSAGE_BYTES: usize = chefdash_formats::room::MAX_BYTES;
/// Every socket has one, so it is small. It grows for a larger message.
pub const READ_BUFFER_BYTES: usize = 512;
/// Also bytes that make no message, which would otherwise keep a thread reading.
pub const SOCKET_BYTES_A_SECOND: usize = 1 << 20;
/// A socket that leaves this much unsent has stalled.
pub const WRITE_BUFFER_BYTES: usize = 256 << 10;
pub const PING_AFTER: Duration = Duration::from_secs(10);
pub const SILENCE: Duration = Duration::from_secs(25);

pub const PACKS: i64 = 30;
pub const PACK_LEVELS: usize = chefdash_formats::wire::PACK_LEVELS;
pub const LIKES: i64 = 2000;
pub const SHELF: i64 = 24;
pub const SHELVES: u32 = 100;
pub const REPORTS: i64 = 100;

/// A band that grows past this, in a list of so many rows, is cut in two. A rank reads the bands
/// above and the rows in one, so it costs least if both grow as the list's square root.
pub fn band(rows: i64) -> i64 {
    (rows.max(0).isqrt() * 3 / 5).clamp(100, BAND)
}

/// So many at once, and then one for each pause. Each node counts by itself.
///
/// Senders are kept by hash: a string for each would be left scattered among the memory that
/// requests have freed, and keep it from being used again.
pub(crate) struct Rate(DefaultKeyedRateLimiter<u64>, RandomState);

fn quota(burst: u32, pause_ms: u64) -> Quota {
    let quota = Quota::with_period(Duration::from_millis(pause_ms)).zip(NonZero::new(burst));
    let (quota, burst) = quota.expect("a rate's numbers are above zero");
    quota.allow_burst(burst)
}

/// Of one socket.
pub(crate) fn messages() -> DefaultDirectRateLimiter {
    RateLimiter::direct(quota(150, 33))
}

/// Keeps a warning that every request could cause to one line in ten seconds.
pub(crate) struct LogRate(LazyLock<DefaultDirectRateLimiter>);

impl LogRate {
    pub const fn new() -> Self {
        Self(LazyLock::new(|| RateLimiter::direct(quota(1, 10_000))))
    }

    pub fn allows(&self) -> bool {
        self.0.check().is_ok()
    }
}

impl Rate {
    fn new(burst: u32, pause_ms: u64) -> Self {
        Self(
            RateLimiter::keyed(quota(burst, pause_ms)),
            RandomState::new(),
        )
    }

    pub fn check(&self, who: &str) -> Result<()> {
        self.0.check_key(&self.1.hash_one(who)).map_err(|_| {
            Refusal::new(
                StatusCode::TOO_MANY_REQUESTS,
                "too_fast",
                "too many requests; wait a moment",
            )
        })
    }
}

/// A class shares one address, so whoever has a token is counted as a player.
pub(crate) struct Rates {
    pub player: Rate,
    pub address: Rate,
    pub joining: Rate,
    pub publishing: Rate,
    /// Opening a room, or asking for a quick match.
    pub hosting: Rate,
    /// Asking for a new seat in a room, by a right code or a wrong one.
    pub knocking: Rate,
}

impl Default for Rates {
    fn default() -> Self {
        Self {
            player: Rate::new(600, 100),
            address: Rate::new(2000, 20),
            joining: Rate::new(300, 6000),
            publishing: Rate::new(40, 60_000),
            hosting: Rate::new(200, 1000),
            knocking: Rate::new(200, 1000),
        }
    }
}

impl Rates {
    pub fn prune(&self) {
        for Rate(rate, _) in [
            &self.player,
            &self.address,
            &self.joining,
            &self.publishing,
            &self.hosting,
            &self.knocking,
        ] {
            rate.retain_recent();
            rate.shrink_to_fit();
        }
    }
}
