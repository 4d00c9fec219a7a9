//! The queries that restore a backup of a SQLite file. They do not run on PostgreSQL.

use crate::database::{Connection, Row, run_batch};
use sqlx::AnyConnection;

row_structs! {
    pub struct PlayerRow {
        pub id: String,
        pub name: String,
        pub hidden_name: String,
        pub recovery_hash: String,
        pub banned: i64,
        pub joined: i64,
    }

    pub struct CarriedDevice {
        pub id: String,
        pub player: String,
        pub token_hash: String,
        pub added: i64,
    }

    pub struct ClubCode {
        pub club: String,
        pub code: String,
        pub expires: i64,
    }

    pub struct PackVisibility {
        pub pack: String,
        pub hidden: i64,
    }

    /// The record that something was deleted, which the schema's triggers write.
    #[derive(Clone)]
    pub struct Deletion {
        /// One of `player`, `device`, `club`, `member` and `pack`, or `heir` for a transfer.
        pub kind: String,
        /// The id of the thing. A `member` and an `heir` have two ids with a space between them.
        pub id: String,
    }
}

/// The rows of a database that a restore keeps, in place of the backup's older ones.
#[derive(Default)]
pub struct CarriedRows {
    pub players: Vec<PlayerRow>,
    pub devices: Vec<CarriedDevice>,
    pub club_codes: Vec<ClubCode>,
    pub pack_visibilities: Vec<PackVisibility>,
    pub deletions: Vec<Deletion>,
}

const SELECT_DELETIONS: &str = "SELECT kind, id FROM deletions";

/// Selects from a file that is not open as a `Database`, so the statement has no deadline.
async fn select<R: Row>(file: &mut AnyConnection, sql: &'static str) -> sqlx::Result<Vec<R>> {
    let rows = sqlx::query(sql).fetch_all(file).await?;
    rows.iter().map(R::read).collect()
}

pub async fn read_carried_rows(file: &mut AnyConnection) -> sqlx::Result<CarriedRows> {
    // A file with schema 1 has no table of deletions.
    let table = "SELECT name FROM sqlite_schema WHERE name = 'deletions'";
    let deletions = if select::<String>(file, table).await?.is_empty() {
        Vec::new()
    } else {
        select(file, SELECT_DELETIONS).await?
    };
    let players = "SELECT id, name, hidden_name, recovery, banned, joined FROM players";
    Ok(CarriedRows {
        players: select(file, players).await?,
        devices: select(file, "SELECT id, player, token, added FROM devices").await?,
        club_codes: select(file, "SELECT id, code, code_expires FROM clubs").await?,
        pack_visibilities: select(file, "SELECT id, hidden FROM packs").await?,
        deletions,
    })
}

queries! {
    pub fn list_deletions() -> Vec<Deletion> = SELECT_DELETIONS;

    /// Has the search texts of all packs folded again when the database is next opened.
    pub fn mark_packs_unfolded() -> () = "UPDATE packs SET folded_author = NULL";

    pub fn clear_deletions() -> () = "DELETE FROM deletions";

    /// Records that the `heir` was given everything that the deleted `player` had.
    pub fn record_heir(player: &str, heir: &str) -> () =
        "INSERT OR IGNORE INTO deletions VALUES ('heir', $1 || ' ' || $2)";
}

pub async fn insert_deletions(connection: &mut Connection, rows: &[Deletion]) -> sqlx::Result<()> {
    run_batch(
        connection,
        "kind TEXT, id TEXT",
        Vec::from_iter(rows.iter().map(|row| (&row.kind, &row.id))),
        "INSERT OR IGNORE INTO deletions SELECT kind, id FROM batch",
    )
    .await
}

pub async fn upsert_players(connection: &mut Connection, rows: &[PlayerRow]) -> sqlx::Result<()> {
    let tuples = rows.iter().map(|row| {
        (
            &row.id,
            &row.name,
            &row.hidden_name,
            &row.recovery_hash,
            row.banned,
            row.joined,
        )
    });
    run_batch(
        connection,
        "id TEXT, name TEXT, hidden_name TEXT, recovery TEXT, banned BIGINT, joined BIGINT",
        Vec::from_iter(tuples),
        "INSERT INTO players (id, name, hidden_name, recovery, banned, joined)
         SELECT id, name, hidden_name, recovery, banned, joined FROM batch WHERE TRUE
         ON CONFLICT (id) DO UPDATE SET name = excluded.name, hidden_name = excluded.hidden_name,
             recovery = excluded.recovery, banned = excluded.banned",
    )
    .await
}

/// Adds the devices that are missing and whose players exist.
pub async fn insert_devices(
    connection: &mut Connection,
    rows: &[CarriedDevice],
) -> sqlx::Result<()> {
    let tuples = rows
        .iter()
        .map(|row| (&row.id, &row.player, &row.token_hash, row.added));
    run_batch(
        connection,
        "id TEXT, player TEXT, token TEXT, added BIGINT",
        Vec::from_iter(tuples),
        "INSERT INTO devices (id, player, token, added) SELECT id, player, token, added FROM batch
         WHERE player IN (SELECT id FROM players) ON CONFLICT DO NOTHING",
    )
    .await
}

pub async fn set_club_codes(connection: &mut Connection, rows: &[ClubCode]) -> sqlx::Result<()> {
    run_batch(
        connection,
        "id TEXT, code TEXT, expires BIGINT",
        Vec::from_iter(rows.iter().map(|row| (&row.club, &row.code, row.expires))),
        "UPDATE clubs SET code = batch.code, code_expires = batch.expires FROM batch WHERE clubs.id = batch.id",
    )
    .await
}

pub async fn set_pack_visibilities(
    connection: &mut Connection,
    rows: &[PackVisibility],
) -> sqlx::Result<()> {
    run_batch(
        connection,
        "id TEXT, hidden BIGINT",
        Vec::from_iter(rows.iter().map(|row| (&row.pack, row.hidden))),
        "UPDATE packs SET hidden = batch.hidden FROM batch WHERE packs.id = batch.id",
    )
    .await
}
