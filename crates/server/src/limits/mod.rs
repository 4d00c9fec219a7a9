//! Every limit of the API and the rooms. The manual states them, so change it together with them.

pub(crate) mod blocking;
pub(crate) mod budget;
pub(crate) mod rates;

use crate::calendar::DAY_MS;
use std::time::Duration;

// Requests and connections.

/// The largest body of an ordinary request.
pub const BODY_BYTES: usize = 4 << 10;
/// The largest body that holds a replay, or a pack with its proofs.
pub const FILE_BYTES: usize = 1 << 20;
/// The largest body that holds a save.
pub const SYNC_BYTES: usize = 12 << 20;
/// The longest time from the head of a request to its answer.
pub const REQUEST_TIME: Duration = Duration::from_secs(60);
/// How long a client may pause in the middle of sending a body.
pub const BODY_SILENCE: Duration = Duration::from_secs(15);
/// How long a client has to read a whole answer. It is enough for the largest save at 50 KB/s.
pub const SENDING_TIME: Duration = Duration::from_secs(300);
/// The most HTTP connections at once. The sockets of rooms do not count.
pub const CONNECTIONS: usize = 4096;
/// The size of a connection's buffer, which a request's head has to fit in.
pub const HEAD_BYTES: usize = 16 << 10;

// The memory for requests, which `budget` shares out.

/// A body or an answer of up to this size takes nothing from the budget.
pub const SMALL_BYTES: usize = 16 << 10;
/// A body or an answer of up to this size uses the medium lane. A larger one uses the large lane.
pub const MEDIUM_BYTES: usize = 256 << 10;
/// A parsed body of up to this size takes nothing from the budget.
pub const SMALL_WORK_BYTES: usize = 32 << 10;
/// A parsed body of up to this size uses the medium lane.
pub const MEDIUM_WORK_BYTES: usize = 4 << 20;
/// How many requests may wait in one queue for memory.
pub const QUEUE_LENGTH: usize = 256;
/// How long a request may wait in a queue for memory or for a thread.
pub const QUEUE_TIME: Duration = Duration::from_secs(20);

pub struct LaneLimits {
    /// How many requests one sender may have in the lane at once.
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

// Players.

pub const NAME_CHARACTERS: usize = 40;
/// The most devices that a player has.
pub const DEVICES: i64 = 10;
/// The most remembered players that one browser is offered.
pub const COOKIES: usize = 20;
/// How long a pairing code lasts.
pub const PAIRING_MS: i64 = 600_000;
/// The most wrong pairing codes that one address may send within [`GUESSING_MS`] of its first. It
/// allows five for each pupil in a class of 40.
pub const WRONG_PAIRING_CODES: i64 = 200;
/// The most wrong codes of clubs that one player may send within [`GUESSING_MS`] of their first.
pub const WRONG_CLUB_CODES: i64 = 10;
/// The most wrong join codes that one address may send within [`GUESSING_MS`] of its first. It is
/// lower than for pairing codes, because an operator may choose a word that is easy to guess.
pub const WRONG_JOIN_CODES: i64 = 60;
pub const GUESSING_MS: i64 = 600_000;
/// The most open reports that one player has made.
pub const REPORTS: i64 = 100;
/// The longest reason in a report.
pub const REASON_CHARACTERS: usize = 300;

// The operator.

/// How long a sign-in link for the operator's page lasts, unless it is used.
pub const OPERATOR_LINK_MS: i64 = 15 * 60_000;
pub const OPERATOR_SESSION_MS: i64 = 7 * DAY_MS;
/// How long the log keeps each of the operator's actions, with the reports that it closed.
pub const OPERATOR_LOG_MS: i64 = 90 * DAY_MS;
/// How many daily backups are kept, unless the operator says otherwise.
pub const KEPT_BACKUPS: usize = 7;

// Rounds and boards.

/// A round that arrives this long after its permit was issued counts as untimed.
pub const PERMIT_MS: i64 = DAY_MS;
/// A permit is deleted this long after it was issued.
pub const PERMIT_KEPT_MS: i64 = 7 * DAY_MS;
/// The most permits that a player has on one board. A new one replaces the oldest.
pub const PERMITS: i64 = 20;
/// The most stops of its clock that one round can report.
pub const STOPS: i64 = 100;
/// The most scores that a player has on one list in one state. A new one replaces the worst.
pub const SCORES: i64 = 5;
pub const REPLAY_CODE_BYTES: usize = 32 << 10;
/// The most entries that are counted one by one to find a rank.
pub const LARGEST_BAND: i64 = 600;
/// The number of entries that a board shows from its top.
pub const TOP_ENTRIES: i64 = 50;
/// The number of entries that a board shows on each side of the player's entry.
pub const NEIGHBOURS: i64 = 3;

/// The size above which a band is split in two, on a list of this many entries.
///
/// Finding a rank reads the bands above it and the entries of one band. That costs least if both
/// numbers grow as the square root of the list's length.
pub fn band_size(entries: i64) -> i64 {
    (entries.max(0).isqrt() * 3 / 5).clamp(100, LARGEST_BAND)
}

// Clubs.

/// The most clubs that a player is in.
pub const CLUBS: i64 = 20;
/// The most members that a club has.
pub const MEMBERS: i64 = 200;
/// How long a club's code lasts.
pub const INVITATION_MS: i64 = 30 * DAY_MS;

// Saves.

pub const CAREER_BYTES: i64 = 2 << 20;
/// A level's record, a Daily's first try and a trophy are one piece each.
pub const CAREER_PIECES: i64 = 20_000;
/// The largest piece of a career, which is several times the largest that the game makes.
pub const PIECE_BYTES: i64 = 16 << 10;
/// The largest page of a save that a device can ask for.
pub const PAGE_BYTES: i64 = 256 << 10;
/// The most packs and drafts in a save. Deleted ones count, but the oldest of those make room.
pub const WORKS: i64 = 2000;
pub const WORKS_BYTES: i64 = 10 << 20;

// The gallery.

/// The most packs that a player has published.
pub const PACKS: i64 = 30;
pub const PACK_LEVELS: usize = chefdash_formats::wire::PACK_LEVELS;
/// The most packs that a player likes.
pub const LIKES: i64 = 2000;
pub const PACKS_PER_PAGE: i64 = 24;
pub const GALLERY_PAGES: u32 = 100;

// Rooms.

/// The most rooms that one node runs.
pub const NODE_ROOMS: i64 = 5000;
/// The memory for all of a node's rooms and their sockets.
pub const ROOMS_BYTES: usize = 128 << 20;
/// The memory that a socket with empty buffers is counted as using.
pub const SOCKET_BYTES: usize = 6 << 10;
/// The most seats in a room, which is enough for its players and a few who only watch.
pub const SEATS: i64 = 45;
/// A host who has been away for this long is replaced.
pub const AWAY_HOST_MS: i64 = 10_000;
/// A player who has been away for this long is left out of the next match.
pub const SITS_OUT_MS: i64 = 15_000;
/// A player who has been away for this long loses their seat.
pub const AWAY_SEAT_MS: i64 = 600_000;
/// The shortest time between two messages with the standings.
pub const STANDINGS_MS: i64 = 100;
/// The shortest time between two cheers from one player.
pub const CHEER_MS: i64 = 700;
/// The pause between two heats of a knockout.
pub const BREAK_MS: i64 = 5000;
/// The pause between two rounds of a cup, which is long enough to find one's row in the table.
pub const CUP_BREAK_MS: i64 = 8000;
/// How far a tap may be ahead of the room's clock, because the nodes' clocks differ a little.
pub const EARLIEST_TAP_MS: i64 = 500;
/// A round in a room ends after this long, however much time the level's twists give back. It is the
/// longest word level with the longest clock assist.
pub const LONGEST_ROUND_MS: i64 = 600_000;
/// How long a quick match gathers players before it starts.
pub const QUICK_WAIT_MS: i64 = 10_000;
/// The most people who are sent to one quick match.
pub const QUICK_SEATS: i64 = 8;
/// A quick match with fewer people than this is filled up with stand-ins.
pub const QUICK_COOKS: usize = 4;
/// The levels of the campaign that quick matches are played on.
pub const QUICK_LEVELS: [u32; 4] = [2, 3, 4, 5];
/// How long a node keeps its rooms without renewing its lease.
pub const LEASE_MS: i64 = 4000;
pub const RENEW_EVERY: Duration = Duration::from_secs(1);

// The sockets of rooms.

/// How long a new socket has to send its hello.
pub const HELLO_TIME: Duration = Duration::from_secs(10);
pub const MESSAGE_BYTES: usize = chefdash_formats::room::MAX_BYTES;
/// A socket's read buffer starts this small, because there are thousands. It grows when needed.
pub const READ_BUFFER_BYTES: usize = 512;
/// This also counts bytes that make no message, which could otherwise keep a thread reading.
pub const SOCKET_BYTES_A_SECOND: usize = 1 << 20;
/// A socket with this much still unsent has stalled, and is closed.
pub const WRITE_BUFFER_BYTES: usize = 256 << 10;
/// A socket that has been silent for this long is pinged.
pub const PING_AFTER: Duration = Duration::from_secs(10);
/// A socket that has been silent for this long is closed.
pub const CLOSE_AFTER: Duration = Duration::from_secs(25);
