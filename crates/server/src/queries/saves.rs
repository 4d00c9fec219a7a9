//! Players' saves: one row in `saves`, the pieces of the career, and the packs and drafts.

use crate::database::{Connection, RowsChanged, run, run_batch};
use chefdash_formats::wire::Cursor;
use std::collections::BTreeMap;

row_structs! {
    pub struct SaveRow {
        pub revision: i64,
        pub replaced_at_revision: i64,
        /// The career's generation as JSON, which is `null` until a career has been sent.
        pub generation: String,
        pub pieces: i64,
        pub piece_bytes: i64,
        /// The whole career as schema 1 kept it. It is empty once it has been split into pieces.
        pub unsplit_career: String,
    }

    /// A piece of a career, or a pack or a draft, as JSON.
    pub struct NamedText {
        pub name: String,
        pub text: String,
    }

    pub struct RowSize {
        pub revision: i64,
        pub name: String,
        pub bytes: i64,
    }

    #[derive(Default)]
    pub struct PageBytes {
        pub total: i64,
        pub largest_row: i64,
    }

    pub struct WorkRow {
        pub text: String,
        /// The device that made this version.
        pub author: String,
        /// Whether the row comes after the cursor that the query was given.
        pub is_unseen: bool,
    }

    #[derive(Default)]
    pub struct WorkTotals {
        pub count: i64,
        pub bytes: i64,
    }
}

queries! {
    pub fn find(player: &str) -> Option<SaveRow> =
        "SELECT revision, replaced, generation, pieces, piece_bytes, career FROM saves WHERE player = $1";

    /// Writes the player's row, and empties the career that schema 1 kept in it.
    pub fn upsert(player: &str, revision: i64, replaced_at_revision: i64, generation: &str, pieces: i64, piece_bytes: i64) -> () =
        "INSERT INTO saves (player, revision, replaced, career, generation, pieces, piece_bytes)
         VALUES ($1, $2, $3, '', $4, $5, $6) ON CONFLICT (player) DO UPDATE
         SET revision = $2, replaced = $3, career = '', generation = $4, pieces = $5, piece_bytes = $6";

    /// Returns the latest revision that the device has been told about.
    pub fn revision_of_device(device: &str) -> i64 = "SELECT revision FROM devices WHERE id = $1";

    pub fn set_revision_of_device(device: &str, revision: i64) -> () =
        "UPDATE devices SET revision = $2 WHERE id = $1 AND revision <> $2";

    /// Returns the generation and the cursor with which the device last replaced the career, as JSON.
    pub fn last_replacement(device: &str) -> Option<String> =
        "SELECT replacement FROM devices WHERE id = $1";

    pub fn set_last_replacement(device: &str, replacement: &str) -> () =
        "UPDATE devices SET replacement = $2 WHERE id = $1";

    /// Returns the revision at which the career last changed.
    pub fn career_revision(player: &str) -> i64 =
        "SELECT COALESCE(
             (SELECT MAX(revision) FROM career_pieces WHERE player = $1),
             CASE WHEN career = '' THEN replaced ELSE revision END
         ) FROM saves WHERE player = $1";

    pub fn career_bytes(player: &str) -> i64 =
        "SELECT piece_bytes + LENGTH(career) FROM saves WHERE player = $1";

    pub fn unsplit_career_bytes(player: &str) -> i64 =
        "SELECT CAST(LENGTH(career) AS BIGINT) FROM saves WHERE player = $1";

    pub fn all_pieces(player: &str) -> Vec<String> = "SELECT piece FROM career_pieces WHERE player = $1";

    pub fn delete_pieces(player: &str) -> () = "DELETE FROM career_pieces WHERE player = $1";

    /// Returns the revision at which a pack or a draft last changed.
    pub fn works_revision(player: &str) -> i64 =
        "SELECT COALESCE(MAX(revision), 0) FROM works WHERE player = $1";

    pub fn find_work(player: &str, name: &str, cursor_revision: i64, cursor_name: &str) -> Option<WorkRow> =
        "SELECT work, device, CAST(CASE WHEN (revision, name) > ($3, $4) THEN 1 ELSE 0 END AS BIGINT)
         FROM works WHERE player = $1 AND name = $2";

    pub fn upsert_work(player: &str, name: &str, revision: i64, author: &str, bytes: i64, text: &str) -> () =
        "INSERT INTO works VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (player, name) DO UPDATE SET revision = $3, device = $4, bytes = $5, work = $6";

    pub fn work_totals(player: &str) -> Option<WorkTotals> =
        "SELECT COUNT(*), CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM works WHERE player = $1";

    /// Deletes the oldest of the rows that only record the deletion of a pack or a draft.
    pub fn forget_deleted_works(player: &str, limit: i64) -> RowsChanged =
        r#"DELETE FROM works WHERE player = $1 AND name IN (
               SELECT name FROM works WHERE player = $1 AND bytes < 200 AND work LIKE '%"json":null%'
               ORDER BY revision LIMIT $2
           )"#;
}

pub async fn find_pieces(
    connection: &mut Connection,
    player: &str,
    names: &[&str],
) -> sqlx::Result<Vec<NamedText>> {
    run_batch(
        connection,
        "player TEXT, name TEXT",
        Vec::from_iter(names.iter().map(|name| (player, name))),
        "SELECT p.name, p.piece FROM batch CROSS JOIN career_pieces p
         WHERE p.player = batch.player AND p.name = batch.name",
    )
    .await
}

/// Writes pieces, which are given as their texts by their names.
pub async fn upsert_pieces(
    connection: &mut Connection,
    player: &str,
    revision: i64,
    pieces: &BTreeMap<String, String>,
) -> sqlx::Result<()> {
    let tuples = pieces
        .iter()
        .map(|(name, text)| (player, name, revision, text.len(), text));
    run_batch(
        connection,
        "player TEXT, name TEXT, revision BIGINT, bytes BIGINT, piece TEXT",
        Vec::from_iter(tuples),
        "INSERT INTO career_pieces SELECT player, name, revision, bytes, piece FROM batch WHERE TRUE
         ON CONFLICT (player, name) DO UPDATE
         SET revision = excluded.revision, bytes = excluded.bytes, piece = excluded.piece",
    )
    .await
}

/// The two tables that are read in pages. Both are ordered by revision and then by name.
#[derive(Clone, Copy)]
pub enum SaveTable {
    CareerPieces,
    Works,
}

/// Builds a statement about the rows of a [`SaveTable`] that belong to the player `$1` and come
/// after the cursor `($2, $3)`. Either table has the columns `revision`, `name`, `bytes` and `text`.
macro_rules! after_cursor {
    ($table:expr, $select:literal, $rest:literal) => {
        match $table {
            SaveTable::CareerPieces => after_cursor!(@in "career_pieces", "piece", $select, $rest),
            SaveTable::Works => after_cursor!(@in "works", "work", $select, $rest),
        }
    };
    (@in $name:literal, $text_column:literal, $select:literal, $rest:literal) => {
        concat!(
            $select, " FROM (SELECT player, revision, name, bytes, ", $text_column, " AS text FROM ", $name, ") t
             WHERE player = $1 AND (revision, name) > ($2, $3) ", $rest
        )
    };
}

impl SaveTable {
    /// Measures the next `limit` rows after the cursor.
    pub async fn page_bytes(
        self,
        connection: &mut Connection,
        player: &str,
        after: &Cursor,
        limit: i64,
    ) -> sqlx::Result<PageBytes> {
        let sql = after_cursor!(
            self,
            "SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT), COALESCE(MAX(bytes), 0) FROM (SELECT bytes",
            "ORDER BY revision, name LIMIT $4) page"
        );
        let parameters = [
            player.into(),
            after.revision.into(),
            after.after.as_str().into(),
            limit.into(),
        ];
        let bytes: Option<PageBytes> = run(connection, sql, &parameters).await?;
        Ok(bytes.unwrap_or_default())
    }

    /// Lists the next `limit` rows after the cursor, without their texts.
    pub async fn row_sizes(
        self,
        connection: &mut Connection,
        player: &str,
        after: &Cursor,
        limit: i64,
    ) -> sqlx::Result<Vec<RowSize>> {
        let sql = after_cursor!(
            self,
            "SELECT revision, name, bytes",
            "ORDER BY revision, name LIMIT $4"
        );
        let parameters = [
            player.into(),
            after.revision.into(),
            after.after.as_str().into(),
            limit.into(),
        ];
        run(connection, sql, &parameters).await
    }

    /// Loads the rows after the cursor, up to and including the one that `last` names.
    pub async fn texts(
        self,
        connection: &mut Connection,
        player: &str,
        after: &Cursor,
        last: &Cursor,
    ) -> sqlx::Result<Vec<NamedText>> {
        let sql = after_cursor!(
            self,
            "SELECT name, text",
            "AND (revision, name) <= ($4, $5)"
        );
        let parameters = [
            player.into(),
            after.revision.into(),
            after.after.as_str().into(),
            last.revision.into(),
            last.after.as_str().into(),
        ];
        run(connection, sql, &parameters).await
    }
}
