//! The permits to play ranked rounds, which the schema calls `tickets`.

use crate::database::{Connection, look_up_batch, run, run_batch};

row_structs! {
    #[derive(Default)]
    pub struct PermitRow {
        pub id: String,
        pub board: String,
        /// The hash of the level and the rules when the permit was issued.
        pub level_hash: String,
        pub seed: i64,
        /// The seed of the grid, or -1 if the round has none apart from `seed`.
        pub grid_seed: i64,
        pub issued: i64,
        /// A JSON list of the times when the round's clock stopped.
        pub stops: String,
    }
}

/// Names a permit, which is found only if it belongs to `player`.
pub struct PermitKey {
    pub id: String,
    pub player: String,
}

pub async fn find_all(
    connection: &mut Connection,
    keys: &[PermitKey],
) -> sqlx::Result<Vec<Option<PermitRow>>> {
    look_up_batch(
        connection,
        "id TEXT, player TEXT",
        Vec::from_iter(keys.iter().map(|key| (&key.id, &key.player))),
        "SELECT t.id, board, level, seed, grid_seed, issued, stops, n FROM batch CROSS JOIN tickets t
         WHERE t.id = batch.id AND t.player = batch.player",
    )
    .await
}

/// Inserts a permit with no stops.
pub async fn insert(
    connection: &mut Connection,
    player: &str,
    permit: &PermitRow,
) -> sqlx::Result<()> {
    let parameters = [
        permit.id.as_str().into(),
        player.into(),
        permit.board.as_str().into(),
        permit.level_hash.as_str().into(),
        permit.seed.into(),
        permit.grid_seed.into(),
        permit.issued.into(),
    ];
    run(
        connection,
        "INSERT INTO tickets (id, player, board, level, seed, grid_seed, issued) VALUES ($1, $2, $3, $4, $5, $6, $7)",
        &parameters,
    )
    .await
}

/// The round that was sent under a permit, and what the server answered.
pub struct PermitUse<'a> {
    pub permit: &'a str,
    pub replay_hash: &'a str,
    /// The verdict as JSON.
    pub verdict: String,
}

pub async fn mark_used(connection: &mut Connection, uses: &[PermitUse<'_>]) -> sqlx::Result<()> {
    run_batch(
        connection,
        "id TEXT, replay TEXT, answer TEXT",
        Vec::from_iter(uses.iter().map(|used| (used.permit, used.replay_hash, &used.verdict))),
        "UPDATE tickets SET replay = batch.replay, answer = batch.answer FROM batch WHERE tickets.id = batch.id",
    )
    .await
}

queries! {
    pub fn keep_only_newest(player: &str, board: &str, count: i64) -> () =
        "DELETE FROM tickets WHERE id IN (
             SELECT id FROM tickets WHERE player = $1 AND board = $2 ORDER BY issued DESC LIMIT 100 OFFSET $3
         )";

    pub fn set_stops(permit: &str, stops: &str) -> () = "UPDATE tickets SET stops = $2 WHERE id = $1";

    /// Whether the player has sent a round to this Daily. It has to look in two tables, because a
    /// round with no orders leaves no score, and the permit of an old round has been deleted.
    pub fn has_tried_daily(player: &str, board: &str) -> bool =
        "SELECT (SELECT COUNT(*) FROM tickets WHERE player = $1 AND board = $2 AND answer <> '')
              + (SELECT COUNT(*) FROM scores WHERE player = $1 AND list IN ($2 || ' plain', $2 || ' assisted'))";
}
