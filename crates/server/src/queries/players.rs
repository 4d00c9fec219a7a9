//! Players, and the count of wrong codes that someone has typed.

use crate::database::{Connection, RowsChanged, run_batch};
use chefdash_formats::wire::Member;

read_columns_into!(Member { id, name });

queries! {
    pub fn insert(player: &str, name: &str, recovery_hash: &str, now: i64) -> () =
        "INSERT INTO players (id, name, recovery, joined) VALUES ($1, $2, $3, $4)";

    pub fn has_any() -> bool = "SELECT CAST(1 AS BIGINT) FROM players LIMIT 1";

    pub fn exists(player: &str) -> bool = "SELECT COUNT(*) FROM players WHERE id = $1";

    /// Finds the player who has this recovery code, or this pairing code if it has not expired.
    pub fn find_by_code(code_hash: &str, now: i64) -> Option<Member> =
        "SELECT id, name FROM players
         WHERE recovery = $1 OR id = (SELECT player FROM pairings WHERE code = $1 AND expires > $2)
         OR id = (SELECT player FROM pairings WHERE link_code = $1 AND expires > $2)";

    pub fn name(player: &str) -> Option<String> = "SELECT name FROM players WHERE id = $1";

    pub fn rename(player: &str, name: &str) -> () = "UPDATE players SET name = $2 WHERE id = $1";

    /// Returns the names that the operator took away from the player, one on each line, oldest first.
    pub fn hidden_names(player: &str) -> Option<String> = "SELECT hidden_name FROM players WHERE id = $1";

    pub fn set_hidden_names(player: &str, lines: &str) -> () =
        "UPDATE players SET hidden_name = $2 WHERE id = $1";

    pub fn set_recovery_code(player: &str, code_hash: &str) -> () =
        "UPDATE players SET recovery = $2 WHERE id = $1";

    pub fn set_banned(player: &str, is_banned: bool) -> () =
        "UPDATE players SET banned = $2 WHERE id = $1";

    pub fn is_banned(player: &str) -> bool = "SELECT banned FROM players WHERE id = $1";

    pub fn is_either_banned(player: &str, other: &str) -> bool =
        "SELECT COUNT(*) FROM players WHERE id IN ($1, $2) AND banned = 1";

    pub fn list_banned() -> Vec<String> = "SELECT id FROM players WHERE banned = 1";

    /// The schema also deletes most rows that belong to the player.
    pub fn delete(player: &str) -> () = "DELETE FROM players WHERE id = $1";

    fn touch(player: &str) -> RowsChanged = "UPDATE players SET banned = banned WHERE id = $1";

    pub fn forget_expired_guesses(guesser: &str, now: i64) -> () =
        "DELETE FROM wrong_guesses WHERE guesser = $1 AND expires <= $2";

    /// Returns the new count, which stays locked until the transaction ends.
    pub fn add_guess(guesser: &str, expires: i64) -> i64 =
        "INSERT INTO wrong_guesses VALUES ($1, 1, $2)
         ON CONFLICT (guesser) DO UPDATE SET guesses = wrong_guesses.guesses + 1 RETURNING guesses";

    pub fn remove_guess(guesser: &str) -> () =
        "UPDATE wrong_guesses SET guesses = guesses - 1 WHERE guesser = $1";
}

/// Locks the player's row until the transaction ends. Returns `false` if there is no such player.
pub async fn lock(connection: &mut Connection, player: &str) -> sqlx::Result<bool> {
    Ok(touch(connection, player).await? == 1)
}

/// Locks several players in the order of their ids, so that two transactions cannot deadlock.
pub async fn lock_all(connection: &mut Connection, players: &[&str]) -> sqlx::Result<()> {
    // SQLite has one writer at a time, so it needs no locks on rows.
    if connection.is_sqlite() {
        return Ok(());
    }
    run_batch(
        connection,
        "id TEXT",
        Vec::from_iter(players.chunks(1)),
        "SELECT n FROM batch JOIN players p USING (id) ORDER BY id FOR NO KEY UPDATE OF p",
    )
    .await
}
