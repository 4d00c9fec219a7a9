//! Deleting a player.

use crate::boards::ladder;
use crate::database::Write;
use crate::{Result, clubs, gallery};

/// Deletes the player and all that is theirs. Each of their clubs goes to its oldest member.
/// The player must be locked.
pub async fn delete_player(write: &mut Write, id: &str) -> Result<()> {
    run!(*write, "DELETE FROM scores WHERE player = $1", id)?;
    ladder::refresh_all(write, id).await?;
    let memberships = "SELECT club FROM members WHERE player = $1 ORDER BY club";
    for (club,) in rows!(*write, (String,), memberships, id)? {
        clubs::remove_member(write, &club, id).await?;
    }
    run!(
        *write,
        "UPDATE packs SET likes = likes - 1 WHERE id IN (SELECT pack FROM likes WHERE player = $1)",
        id
    )?;
    let published = "SELECT id FROM packs WHERE author = $1 ORDER BY id";
    for (pack,) in rows!(*write, (String,), published, id)? {
        gallery::remove(write, &pack).await?;
    }
    // The reason that was given in a report of a name often quotes the name.
    run!(
        *write,
        "DELETE FROM reports WHERE kind = 'name' AND subject = $1",
        id
    )?;
    run!(*write, "DELETE FROM players WHERE id = $1", id)?;
    Ok(())
}
