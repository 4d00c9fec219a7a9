//! The daily counters, and the day on which each player was last seen. A day counts from 1970.

use crate::database::{Connection, RowsChanged, run_batch};
use serde::Serialize;

row_structs! {
    #[derive(Clone, Copy, Debug, Default, Serialize)]
    pub struct DailyCounts {
        /// The number of players who made a request.
        pub players: i64,
        pub new_players: i64,
        pub rounds: i64,
        pub rooms: i64,
    }

    #[derive(Debug, Default, Serialize)]
    pub struct Retention {
        /// The number of players who joined long enough ago to have come back.
        pub joined: i64,
        pub came_back: i64,
    }

    pub struct StoppedAt {
        pub board: String,
        pub players: i64,
    }
}

queries! {
    pub fn add_counts(day: i64, players: i64, new_players: i64, rounds: i64, rooms: i64) -> () =
        "INSERT INTO daily_counts VALUES ($1, $2, $3, $4, $5) ON CONFLICT (day) DO UPDATE SET
        players = daily_counts.players + $2, new_players = daily_counts.new_players + $3,
        rounds = daily_counts.rounds + $4, rooms = daily_counts.rooms + $5";

    pub fn counts_of(day: i64) -> Option<DailyCounts> =
        "SELECT players, new_players, rounds, rooms FROM daily_counts WHERE day = $1";

    /// Returns 0 if nothing has been counted yet.
    pub fn first_counted_day() -> i64 = "SELECT COALESCE(MIN(day), 0) FROM daily_counts";

    /// Counts the players who joined in a period of Unix milliseconds, and those of them who were
    /// last seen at least `days` after the day on which they joined.
    pub fn retention(from: i64, until: i64, days: i64) -> Option<Retention> =
        "SELECT COUNT(*), COUNT(CASE WHEN last_seen >= joined / 86400000 + $3 THEN 1 END)
        FROM players WHERE joined >= $1 AND joined < $2";

    /// Groups the players who were last seen before this day by the level that they last played.
    pub fn last_levels(before_day: i64) -> Vec<StoppedAt> =
        "SELECT last_level, COUNT(*) FROM players WHERE last_seen < $1 AND last_level <> ''
        GROUP BY last_level";
}

/// Returns how many of the players had not yet been seen on that day.
pub async fn mark_seen(
    connection: &mut Connection,
    day: i64,
    players: &[&str],
) -> sqlx::Result<RowsChanged> {
    run_batch(
        connection,
        "id TEXT, day BIGINT",
        Vec::from_iter(players.iter().map(|player| (player, day))),
        "UPDATE players SET last_seen = batch.day FROM batch
        WHERE players.id = batch.id AND players.last_seen < batch.day",
    )
    .await
}

/// Takes pairs of a player's id and a board's name.
pub async fn set_last_levels(
    connection: &mut Connection,
    levels: &[(String, String)],
) -> sqlx::Result<()> {
    run_batch(
        connection,
        "id TEXT, board TEXT",
        Vec::from_iter(levels),
        "UPDATE players SET last_level = batch.board FROM batch WHERE players.id = batch.id",
    )
    .await
}
