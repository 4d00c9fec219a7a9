//! Queries that span everything a player has: exporting it, and giving it to another player.

use crate::database::{Connection, Response, run};
use serde_json::{Map, Value, json};
use sqlx::any::AnyRow;
use sqlx::{Column, Row};

/// The name and the query of each part of an export. None selects a secret, or the hash of one.
#[rustfmt::skip]
const EXPORTED_PARTS: [(&str, &str); 10] = [
    ("player", "SELECT id, name, hidden_name, banned, joined, last_seen, last_level FROM players WHERE id = $1"),
    ("devices", "SELECT id, added FROM devices WHERE player = $1"),
    ("tickets", "SELECT board, issued, answer FROM tickets WHERE player = $1"),
    ("scores", "SELECT id, list, orders, coins, timed, state, sent, replay FROM scores WHERE player = $1 ORDER BY id"),
    ("clubs", "SELECT c.id, c.name FROM members m JOIN clubs c ON c.id = m.club WHERE m.player = $1"),
    ("save", "SELECT revision FROM saves WHERE player = $1"),
    ("works", "SELECT name, work FROM works WHERE player = $1"),
    ("packs", "SELECT id, published, hidden, file, proofs FROM packs WHERE author = $1"),
    ("likes", "SELECT pack FROM likes WHERE player = $1"),
    ("reports", "SELECT kind, subject, reason, sent FROM reports WHERE player = $1"),
];

/// Returns the player's rows as lists of JSON objects, by the names of the parts.
pub async fn export(connection: &mut Connection, player: &str) -> sqlx::Result<Map<String, Value>> {
    let mut parts = Map::new();
    for (name, sql) in EXPORTED_PARTS {
        let response: Response = run(connection, sql, &[player.into()]).await?;
        parts.insert(name.into(), response.rows.iter().map(to_object).collect());
    }
    Ok(parts)
}

fn to_object(row: &AnyRow) -> Value {
    let cell = |index: usize| match row.try_get::<i64, _>(index) {
        Ok(number) => json!(number),
        Err(_) => json!(row.try_get::<String, _>(index).ok()),
    };
    let columns = row.columns().iter().enumerate();
    Value::from_iter(columns.map(|(index, column)| (column.name(), cell(index))))
}

/// In each of these statements, `$1` is the old player and `$2` is the new one.
const TRANSFER_STATEMENTS: [&str; 9] = [
    // A Daily has one try, so if both players have tried it, the new player's score is kept.
    "DELETE FROM scores WHERE player = $1 AND list LIKE 'daily/%' AND EXISTS (
         SELECT 1 FROM scores kept WHERE kept.player = $2 AND kept.list LIKE 'daily/%'
         AND RTRIM(kept.list, 'abcdefghijklmnopqrstuvwxyz') = RTRIM(scores.list, 'abcdefghijklmnopqrstuvwxyz')
     )",
    "UPDATE scores SET player = $2 WHERE player = $1",
    "UPDATE clubs SET owner = $2 WHERE owner = $1",
    "UPDATE members SET player = $2 WHERE player = $1 AND club NOT IN (SELECT club FROM members WHERE player = $2)",
    "UPDATE packs SET author = $2 WHERE author = $1",
    "UPDATE packs SET likes = likes - 1 WHERE id IN (
         SELECT pack FROM likes WHERE player = $1 INTERSECT SELECT pack FROM likes WHERE player = $2
     )",
    "UPDATE likes SET player = $2 WHERE player = $1 AND pack NOT IN (SELECT pack FROM likes WHERE player = $2)",
    "UPDATE reports SET player = $2 WHERE player = $1
     AND (kind, subject) NOT IN (SELECT kind, subject FROM reports WHERE player = $2)",
    "UPDATE tickets SET player = $2 WHERE player = $1 AND replay = '' AND board NOT LIKE 'daily/%'",
];

/// Gives the old player's scores, clubs, packs, likes, reports and unused permits to the new one.
pub async fn transfer(connection: &mut Connection, old: &str, new: &str) -> sqlx::Result<()> {
    for sql in TRANSFER_STATEMENTS {
        run::<()>(connection, sql, &[old.into(), new.into()]).await?;
    }
    Ok(())
}

queries! {
    /// Estimates the bytes of an export's large parts, other than the save.
    pub fn export_bytes_without_save(player: &str) -> i64 =
        "SELECT CAST(
             (SELECT COALESCE(SUM(LENGTH(replay) + 200), 0) FROM scores WHERE player = $1)
             + (SELECT COALESCE(SUM(LENGTH(answer) + 100), 0) FROM tickets WHERE player = $1)
             + (SELECT COALESCE(SUM(LENGTH(file) + LENGTH(proofs)), 0) FROM packs WHERE author = $1)
         AS BIGINT)";
}
