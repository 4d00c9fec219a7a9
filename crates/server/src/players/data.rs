//! All that the server holds of a player, for them to download.

use crate::http::{Account, Memory};
use crate::{Result, State, saves};
use axum::Json;
use serde_json::{Map, Value, json};
use sqlx::{Column, Row};

/// No secret is among them, nor its hash.
#[rustfmt::skip]
const PARTS: [(&str, &str); 10] = [
    ("player", "SELECT id, name, hidden_name, banned, joined FROM players WHERE id = $1"),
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

/// About how many bytes the parts that can be large take, apart from the save.
const SIZE_BESIDE_SAVE: &str = "SELECT CAST(
    (SELECT COALESCE(SUM(LENGTH(replay) + 200), 0) FROM scores WHERE player = $1)
    + (SELECT COALESCE(SUM(LENGTH(answer) + 100), 0) FROM tickets WHERE player = $1)
    + (SELECT COALESCE(SUM(LENGTH(file) + LENGTH(proofs)), 0) FROM packs WHERE author = $1)
    AS BIGINT)";

/// All of the player's data, as lists of rows.
#[utoipa::path(get, path = "/me/data", responses((status = 200, body = Object)))]
pub async fn download(server: State, account: Account, memory: Memory) -> Result<Json<Value>> {
    let mut read = server.database.read().await?;
    let size = number!(read, SIZE_BESIDE_SAVE, &account.id)? as usize
        + saves::whole_size(&mut read, &account.id).await?;
    drop(read);
    memory.reserve(size).await?;

    let (mut all, mut read) = (Map::new(), server.database.read().await?);
    for (part, sql) in PARTS {
        let rows = sqlx::query(sql)
            .bind(&account.id)
            .fetch_all(&mut *read)
            .await?;
        let objects = rows.iter().map(|row| {
            let cell = |at: usize| {
                row.try_get::<i64, _>(at)
                    .map_or_else(|_| json!(row.try_get::<String, _>(at).ok()), Value::from)
            };
            Value::from_iter(
                row.columns()
                    .iter()
                    .enumerate()
                    .map(|(at, column)| (column.name(), cell(at))),
            )
        });
        all.insert(part.into(), objects.collect());
    }
    if let Some(save) = all["save"].get_mut(0) {
        save["career"] = saves::whole_career(&mut read, &account.id).await?.into();
    }
    Ok(Json(all.into()))
}
