//! A device that enters another player's code leaves its own player. If that player has no other
//! device, all that is theirs goes along, so that no score, club or pack is left without its owner.

use crate::boards::ladder;
use crate::database::{Write, is_sqlite};
use crate::http::Account;
use crate::{Refusal, Result, limits};

/// Each takes the old player and the new one.
const HANDING_OVER: [&str; 9] = [
    // A Daily has one try, so the new player's own stands.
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

/// What a player may have only so many of. Each query takes the player.
const LIMITED: [(&str, i64, &str); 3] = [
    (
        "SELECT COUNT(*) FROM members WHERE player = $1",
        limits::CLUBS,
        "clubs",
    ),
    (
        "SELECT COUNT(*) FROM packs WHERE author = $1",
        limits::PACKS,
        "published packs",
    ),
    (
        "SELECT COUNT(*) FROM likes WHERE player = $1",
        limits::LIKES,
        "likes",
    ),
];

/// Takes the device away from its player, on its way to `new_player`. Both must be locked.
pub async fn leave(write: &mut Write, old: &Account, new_player: &str) -> Result<()> {
    let was_removed = run!(*write, "DELETE FROM devices WHERE id = $1", &old.device)? == 1;
    let devices_left = number!(
        *write,
        "SELECT COUNT(*) FROM devices WHERE player = $1",
        &old.id
    )?;
    // A banned player stays as they are, or switching would lift the ban from their scores and packs.
    let is_banned = number!(
        *write,
        "SELECT COUNT(*) FROM players WHERE id IN ($1, $2) AND banned = 1",
        &old.id,
        new_player
    )? > 0;
    if was_removed && devices_left == 0 && old.id != new_player && !is_banned {
        hand_over(write, &old.id, new_player).await?;
        for (count, limit, things) in LIMITED {
            Refusal::if_full(number!(*write, count, new_player)? - 1, limit, things)?;
        }
    }
    Ok(())
}

/// Gives all that the old player has on the boards, in clubs and in the gallery to the new one, and
/// deletes the old.
pub async fn hand_over(write: &mut Write, old: &str, new: &str) -> Result<()> {
    for statement in HANDING_OVER {
        run!(*write, statement, old, new)?;
    }
    // Restoring a backup does this again, or it would delete the old player with all that is theirs.
    if is_sqlite(write) {
        run!(
            *write,
            "INSERT OR IGNORE INTO deletions VALUES ('heir', $1 || ' ' || $2)",
            old,
            new
        )?;
    }
    // The old entries go first, since each score can have only one.
    ladder::refresh_all(write, old).await?;
    ladder::refresh_all(write, new).await?;
    run!(*write, "DELETE FROM players WHERE id = $1", old)?;
    Ok(())
}
