//! Each player's best on a public list, and its rank.
//!
//! Entries go by place and then by score id, the lowest first, so a tie goes to the earlier.
//! Counting the rows above one would take as long as the list is. So a list is cut into bands that
//! know their sizes, and a rank is the bands above plus a count within one.

use crate::Result;
use crate::database::{Connection, Write, by_number, for_each};
use crate::limits;
use std::collections::HashMap;

/// A list, and a player.
pub type Seat<'a> = (&'a str, &'a str);
/// A list, a player, and the place, id and orders of their score.
pub type Entry<'a> = (&'a str, &'a str, i64, i64, i64);
/// A list, the place and score where the band starts, and its size.
type Band = (String, i64, i64, i64);

#[derive(Clone, Copy)]
pub struct Standing {
    pub place: i64,
    pub score: i64,
    /// From 1.
    pub rank: i64,
}

/// Goes on with a `WITH`: `banded` is each row of `$rows`, with where its band starts.
macro_rules! banded {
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

/// Makes each list's first band if need be, and holds it until the transaction ends. Gives about
/// how long each list is.
async fn lock(write: &mut Write, lists: Vec<[&str; 1]>) -> Result<HashMap<String, i64>> {
    let lock =
        "INSERT INTO bands SELECT DISTINCT list, -1, 0, 0 FROM batch WHERE TRUE ORDER BY list
         ON CONFLICT (list, place, score) DO UPDATE SET size = bands.size
         RETURNING list, (SELECT CAST(COALESCE(SUM(b.size), 0) AS BIGINT) FROM bands b WHERE b.list = bands.list)";
    let sizes = for_each(write, "list TEXT", lists, lock).await?;
    Ok(HashMap::from_iter(sizes))
}

/// Each seat adds up only the bands since the seat above, so that no band is read twice.
pub async fn standings(read: &mut Connection, seats: &[Seat<'_>]) -> Result<Vec<Option<Standing>>> {
    let found: Vec<(i64, i64, i64, i64)> = for_each(
        read,
        "list TEXT, player TEXT",
        seats,
        banded!(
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
             SELECT n, place, score,
                 CAST(1 + ahead + SUM(passed) OVER (PARTITION BY list ORDER BY place, score) AS BIGINT)
             FROM counted"
        ),
    )
    .await?;
    let standing = |(n, place, score, rank)| (n, Standing { place, score, rank });
    Ok(by_number(seats.len(), found.into_iter().map(standing)))
}

pub async fn size(read: &mut Connection, list: &str) -> Result<i64> {
    Ok(number!(
        read,
        "SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM bands WHERE list = $1",
        list
    )?)
}

/// Takes some entries away, and adds others. Their players must be locked, and it locks their lists.
pub async fn replace(write: &mut Write, old: &[Seat<'_>], new: &[Entry<'_>]) -> Result<()> {
    let lists = old.iter().map(|own| [own.0]);
    let lists = lists.chain(new.iter().map(|own| [own.0])).collect();
    let sizes = lock(write, lists).await?;
    let old: Vec<(String, i64, i64, i64)> = for_each(
        write,
        "list TEXT, player TEXT",
        old,
        "DELETE FROM entries WHERE (player, list) IN (SELECT player, list FROM batch)
         RETURNING list, place, score, orders",
    )
    .await?;
    for_each::<()>(
        write,
        "list TEXT, player TEXT, place BIGINT, score BIGINT, orders BIGINT",
        new,
        "INSERT INTO entries SELECT list, player, place, score, orders FROM batch",
    )
    .await?;
    let gone = old.iter().map(|own| (&*own.0, own.1, own.2, own.3, -1));
    let come = new.iter().map(|own| (own.0, own.2, own.3, own.4, 1));
    for (list, place, score, size) in count(write, gone.chain(come).collect()).await? {
        if size > limits::band(sizes[&list]) {
            cut(write, (list, place, score, size)).await?;
        }
    }
    Ok(())
}

/// Brings a player's entry into line with their scores. The player must be locked.
pub async fn refresh(write: &mut Write, list: &str, player: &str) -> Result<()> {
    let best = row!(
        *write,
        (i64, i64, i64),
        "SELECT s.place, s.id, s.orders FROM scores s JOIN players p ON p.id = s.player
         WHERE s.player = $1 AND s.list = $2 AND s.timed = 1 AND s.state = 'listed' AND p.banned = 0
         ORDER BY s.place, s.id LIMIT 1",
        player,
        list,
    )?;
    let best = best.map(|(place, score, orders)| (list, player, place, score, orders));
    replace(write, &[(list, player)], best.as_slice()).await
}

/// On every list where the player has an entry or a score.
pub async fn refresh_all(write: &mut Write, player: &str) -> Result<()> {
    let lists = rows!(
        *write,
        (String,),
        "SELECT list FROM entries WHERE player = $1 UNION SELECT list FROM scores WHERE player = $1 ORDER BY 1",
        player
    )?;
    for (list,) in lists {
        refresh(write, &list, player).await?;
    }
    Ok(())
}

/// Gives the bands that have changed.
async fn count(write: &mut Write, changes: Vec<(&str, i64, i64, i64, i64)>) -> Result<Vec<Band>> {
    let columns = "list TEXT, place BIGINT, score BIGINT, orders BIGINT, change BIGINT";
    for_each::<()>(
        write,
        columns,
        Vec::from_iter(changes.iter().filter(|own| own.0.starts_with("daily/"))),
        "INSERT INTO spreads SELECT list, orders, SUM(change) FROM batch WHERE TRUE GROUP BY list, orders
         ON CONFLICT (list, orders) DO UPDATE SET players = spreads.players + excluded.players",
    )
    .await?;
    for_each(
        write,
        columns,
        changes,
        banded!(
            "batch",
            "INSERT INTO bands SELECT list, band_place, band_score, SUM(change) FROM banded WHERE TRUE
             GROUP BY list, band_place, band_score
             ON CONFLICT (list, place, score) DO UPDATE SET size = bands.size + excluded.size
             RETURNING list, place, score, size"
        ),
    )
    .await
}

async fn cut(write: &mut Write, (list, place, score, size): Band) -> Result<()> {
    run!(
        *write,
        "INSERT INTO bands SELECT $1, $2, $3, $4 UNION ALL SELECT * FROM (
             SELECT list, place, score, $5 FROM entries
             WHERE list = $1 AND (place, score) >= ($2, $3) ORDER BY place, score LIMIT 1 OFFSET $4
         ) middle WHERE TRUE
         ON CONFLICT (list, place, score) DO UPDATE SET size = excluded.size",
        list,
        place,
        score,
        size / 2,
        size - size / 2,
    )?;
    Ok(())
}

/// Takes away lists and all their rounds.
pub async fn remove(write: &mut Write, lists: &[String]) -> Result<()> {
    lock(write, lists.iter().map(|own| [own.as_str()]).collect()).await?;
    for list in lists {
        run!(*write, "DELETE FROM entries WHERE list = $1", list)?;
        run!(*write, "DELETE FROM scores WHERE list = $1", list)?;
        run!(*write, "DELETE FROM bands WHERE list = $1", list)?;
    }
    Ok(())
}
