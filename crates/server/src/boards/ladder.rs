//! Each player's best on a public list, and its rank.
//!
//! Counting the rows above one would take as long as the list is. So a list is cut into bands that
//! know their sizes, and a rank is the bands above plus a count within one.

use crate::Result;
use crate::database::{Connection, Write};
use crate::limits::BAND;

/// A place and a score's id. The lower is the better, so a tie goes to the earlier entry.
pub type Rung = (i64, i64);

/// Makes the list's first band if need be, and holds it until the transaction ends.
pub async fn lock(write: &mut Write, list: &str) -> Result<()> {
    run!(
        *write,
        "INSERT INTO bands VALUES ($1, -1, 0, 0) ON CONFLICT (list, place, score) DO UPDATE SET size = bands.size",
        list
    )?;
    Ok(())
}

pub async fn rung_of(read: &mut Connection, list: &str, player: &str) -> Result<Option<Rung>> {
    Ok(row!(
        read,
        Rung,
        "SELECT place, score FROM entries WHERE player = $1 AND list = $2",
        player,
        list
    )?)
}

/// From 1.
pub async fn rank(read: &mut Connection, list: &str, (place, score): Rung) -> Result<i64> {
    Ok(number!(
        read,
        "WITH band AS (
             SELECT place, score FROM bands WHERE list = $1 AND (place, score) <= ($2, $3)
             ORDER BY place DESC, score DESC LIMIT 1
         )
         SELECT 1
             + (SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM bands WHERE list = $1
                AND (place, score) < ((SELECT place FROM band), (SELECT score FROM band)))
             + (SELECT COUNT(*) FROM entries WHERE list = $1 AND (place, score) < ($2, $3)
                AND (place, score) >= ((SELECT place FROM band), (SELECT score FROM band)))",
        list,
        place,
        score,
    )?)
}

pub async fn size(read: &mut Connection, list: &str) -> Result<i64> {
    Ok(number!(
        read,
        "SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM bands WHERE list = $1",
        list
    )?)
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
    lock(write, list).await?;
    let old = row!(
        *write,
        (i64, i64, i64),
        "DELETE FROM entries WHERE player = $1 AND list = $2 RETURNING place, score, orders",
        player,
        list
    )?;
    if let Some(old) = old {
        count(write, list, old, -1).await?;
    }
    if let Some(best) = best {
        run!(
            *write,
            "INSERT INTO entries VALUES ($1, $2, $3, $4, $5)",
            list,
            player,
            best.0,
            best.1,
            best.2
        )?;
        count(write, list, best, 1).await?;
    }
    Ok(())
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

async fn count(
    write: &mut Write,
    list: &str,
    (place, score, orders): (i64, i64, i64),
    change: i64,
) -> Result<()> {
    if list.starts_with("daily/") {
        run!(
            *write,
            "INSERT INTO spreads VALUES ($1, $2, $3) ON CONFLICT (list, orders) DO UPDATE SET players = spreads.players + $3",
            list,
            orders,
            change
        )?;
    }
    let band = row!(
        *write,
        (i64, i64, i64),
        "UPDATE bands SET size = size + $4 WHERE list = $1 AND (place, score) = (
             SELECT place, score FROM bands WHERE list = $1 AND (place, score) <= ($2, $3)
             ORDER BY place DESC, score DESC LIMIT 1
         ) RETURNING place, score, size",
        list,
        place,
        score,
        change,
    )?;
    if let Some((place, score, size)) = band.filter(|own| own.2 > BAND) {
        run!(
            *write,
            "UPDATE bands SET size = $4 WHERE list = $1 AND place = $2 AND score = $3",
            list,
            place,
            score,
            size / 2
        )?;
        run!(
            *write,
            "INSERT INTO bands SELECT list, place, score, $4 FROM entries
             WHERE list = $1 AND (place, score) >= ($2, $3) ORDER BY place, score LIMIT 1 OFFSET $5",
            list,
            place,
            score,
            size - size / 2,
            size / 2,
        )?;
    }
    Ok(())
}

/// Takes away a list and all its rounds.
pub async fn remove(write: &mut Write, list: &str) -> Result<()> {
    lock(write, list).await?;
    run!(*write, "DELETE FROM entries WHERE list = $1", list)?;
    run!(*write, "DELETE FROM scores WHERE list = $1", list)?;
    run!(*write, "DELETE FROM bands WHERE list = $1", list)?;
    Ok(())
}
