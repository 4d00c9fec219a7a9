//! The entries of public lists, and the bands that count them. `boards::ladder` explains both.

use crate::database::{Connection, look_up_batch, run_batch};

/// Names one player's entry on one list.
#[derive(Clone, Copy)]
pub struct EntryKey<'a> {
    pub list: &'a str,
    pub player: &'a str,
}

row_structs! {
    /// A player's best score on a public list.
    pub struct EntryRow {
        pub list: String,
        pub player: String,
        /// The key that the list is sorted by. A lower place is better.
        pub place: i64,
        /// The id of the score.
        pub score: i64,
        pub orders: i64,
    }

    #[derive(Clone, Copy)]
    pub struct EntryRank {
        pub place: i64,
        pub score: i64,
        /// The entry's position on its list, counted from 1.
        pub rank: i64,
    }

    /// A run of neighbouring entries, which starts at `place` and `score`.
    pub struct Band {
        pub list: String,
        pub place: i64,
        pub score: i64,
        pub size: i64,
    }

    pub struct ListSize {
        pub list: String,
        pub size: i64,
    }

    /// The number of players whose entries on a Daily have this many orders.
    pub struct SpreadRow {
        pub orders: i64,
        pub players: i64,
    }
}

queries! {
    pub fn size(list: &str) -> i64 =
        "SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM bands WHERE list = $1";

    pub fn spread(list: &str) -> Vec<SpreadRow> =
        "SELECT orders, players FROM spreads WHERE list = $1 AND players > 0 ORDER BY orders";

    pub fn best_score_ids(list: &str, limit: i64) -> Vec<i64> =
        "SELECT score FROM entries WHERE list = $1 ORDER BY place, score LIMIT $2";

    /// Returns the entry that the player's scores entitle them to.
    pub fn earned_entry(player: &str, list: &str) -> Option<EntryRow> =
        "SELECT s.list, s.player, s.place, s.id, s.orders FROM scores s JOIN players p ON p.id = s.player
         WHERE s.player = $1 AND s.list = $2 AND s.timed = 1 AND s.state = 'listed' AND p.banned = 0
         ORDER BY s.place, s.id LIMIT 1";

    /// Returns the sorted names of the lists on which the player has an entry or a score.
    pub fn lists_of_player(player: &str) -> Vec<String> =
        "SELECT list FROM entries WHERE player = $1 UNION SELECT list FROM scores WHERE player = $1 ORDER BY 1";

    /// Shortens a band to `first_size` entries, and starts a new band at the entry after those.
    pub fn split_band(list: &str, place: i64, score: i64, first_size: i64, second_size: i64) -> () =
        "INSERT INTO bands SELECT $1, $2, $3, $4 UNION ALL SELECT * FROM (
             SELECT list, place, score, $5 FROM entries
             WHERE list = $1 AND (place, score) >= ($2, $3) ORDER BY place, score LIMIT 1 OFFSET $4
         ) middle WHERE TRUE
         ON CONFLICT (list, place, score) DO UPDATE SET size = excluded.size";

    pub fn delete_entries_of_list(list: &str) -> () = "DELETE FROM entries WHERE list = $1";

    pub fn delete_bands_of_list(list: &str) -> () = "DELETE FROM bands WHERE list = $1";
}

/// Builds a batch statement that can use the table `banded`. That table has each row of `$rows`,
/// with the place and the score at which the row's band starts.
macro_rules! with_bands {
    ($rows:literal, $statement:literal) => {
        concat!(
            ", banded AS MATERIALIZED (SELECT r.*,
                 (SELECT place FROM bands b WHERE b.list = r.list AND (b.place, b.score) <= (r.place, r.score)
                  ORDER BY b.place DESC, b.score DESC LIMIT 1) AS band_place,
                 (SELECT score FROM bands b WHERE b.list = r.list AND (b.place, b.score) <= (r.place, r.score)
                  ORDER BY b.place DESC, b.score DESC LIMIT 1) AS band_score
             FROM ", $rows, " r) ", $statement
        )
    };
}

/// Locks each list until the transaction ends, by locking its first band, which is made if it is
/// missing. The sizes may lack changes that were committed while this waited for the locks.
pub async fn lock_lists(
    connection: &mut Connection,
    lists: &[&str],
) -> sqlx::Result<Vec<ListSize>> {
    run_batch(
        connection,
        "list TEXT",
        Vec::from_iter(lists.chunks(1)),
        "INSERT INTO bands SELECT DISTINCT list, -1, 0, 0 FROM batch WHERE TRUE ORDER BY list
         ON CONFLICT (list, place, score) DO UPDATE SET size = bands.size
         RETURNING list, (SELECT CAST(COALESCE(SUM(b.size), 0) AS BIGINT) FROM bands b WHERE b.list = bands.list)",
    )
    .await
}

/// Ranks several entries at once. Each entry adds up only the bands between it and the entry above
/// it in the batch, so that no band is read twice.
pub async fn standings(
    connection: &mut Connection,
    keys: &[EntryKey<'_>],
) -> sqlx::Result<Vec<Option<EntryRank>>> {
    look_up_batch(
        connection,
        "list TEXT, player TEXT",
        Vec::from_iter(keys.iter().map(|key| (key.list, key.player))),
        with_bands!(
            "(SELECT n, e.list, e.place, e.score FROM batch CROSS JOIN entries e
              WHERE e.player = batch.player AND e.list = batch.list)",
            ", spans AS (
                 SELECT *, COALESCE(LAG(band_place) OVER down, -1) AS from_place,
                     COALESCE(LAG(band_score) OVER down, 0) AS from_score
                 FROM banded WINDOW down AS (PARTITION BY list ORDER BY place, score)
             ), counted AS MATERIALIZED (
                 SELECT n, list, place, score,
                     (SELECT COALESCE(SUM(size), 0) FROM bands b WHERE b.list = r.list
                      AND (b.place, b.score) >= (from_place, from_score) AND (b.place, b.score) < (band_place, band_score)) AS passed,
                     (SELECT COUNT(*) FROM entries e WHERE e.list = r.list
                      AND (e.place, e.score) >= (band_place, band_score) AND (e.place, e.score) < (r.place, r.score)) AS ahead
                 FROM spans r
             )
             SELECT place, score,
                 CAST(1 + ahead + SUM(passed) OVER (PARTITION BY list ORDER BY place, score) AS BIGINT), n
             FROM counted"
        ),
    )
    .await
}

/// Returns the entries that it deleted.
pub async fn delete_entries(
    connection: &mut Connection,
    keys: &[EntryKey<'_>],
) -> sqlx::Result<Vec<EntryRow>> {
    run_batch(
        connection,
        "list TEXT, player TEXT",
        Vec::from_iter(keys.iter().map(|key| (key.list, key.player))),
        "DELETE FROM entries WHERE (player, list) IN (SELECT player, list FROM batch)
         RETURNING list, player, place, score, orders",
    )
    .await
}

pub async fn insert_entries(connection: &mut Connection, entries: &[EntryRow]) -> sqlx::Result<()> {
    let tuples = entries.iter().map(|entry| {
        (
            &entry.list,
            &entry.player,
            entry.place,
            entry.score,
            entry.orders,
        )
    });
    run_batch(
        connection,
        "list TEXT, player TEXT, place BIGINT, score BIGINT, orders BIGINT",
        Vec::from_iter(tuples),
        "INSERT INTO entries SELECT list, player, place, score, orders FROM batch",
    )
    .await
}

/// Updates the bands, and the spreads of Dailies, for entries that were removed and added. Returns
/// the bands that it touched.
pub async fn update_counts(
    connection: &mut Connection,
    removed: &[EntryRow],
    added: &[EntryRow],
) -> sqlx::Result<Vec<Band>> {
    const COLUMNS: &str = "list TEXT, place BIGINT, score BIGINT, orders BIGINT, change BIGINT";
    let (mut changes, mut daily_changes) = (Vec::new(), Vec::new());
    for (entries, change) in [(removed, -1), (added, 1)] {
        for entry in entries {
            let tuple = (&entry.list, entry.place, entry.score, entry.orders, change);
            changes.push(tuple);
            if entry.list.starts_with("daily/") {
                daily_changes.push(tuple);
            }
        }
    }
    run_batch::<()>(
        connection,
        COLUMNS,
        daily_changes,
        "INSERT INTO spreads SELECT list, orders, SUM(change) FROM batch WHERE TRUE GROUP BY list, orders
         ON CONFLICT (list, orders) DO UPDATE SET players = spreads.players + excluded.players",
    )
    .await?;
    run_batch(
        connection,
        COLUMNS,
        changes,
        with_bands!(
            "batch",
            "INSERT INTO bands SELECT list, band_place, band_score, SUM(change) FROM banded WHERE TRUE
             GROUP BY list, band_place, band_score
             ON CONFLICT (list, place, score) DO UPDATE SET size = bands.size + excluded.size
             RETURNING list, place, score, size"
        ),
    )
    .await
}
