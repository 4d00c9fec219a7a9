//! One save on every device. The server merges, so no device can overwrite another's progress.

use crate::database::Write;
use crate::http::{Account, Body, Player, Routes};
use crate::players::secrets;
use crate::{Refusal, Result, State, limits};
use axum::Json;
use chefdash_career::progress::Career;
use chefdash_formats::v1::save::part::Unreadable;
use chefdash_formats::v2::save::{Record, Work, Works};
use chefdash_formats::wire::Sync;
use utoipa_axum::routes;

/// In bytes, with room for a copy's mark.
const LONGEST_KEY: usize = 200;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(sync))
}

fn read_career(text: &str) -> Result<Career> {
    Career::read(text).map_err(|cause| match cause {
        Unreadable::Newer => Refusal::conflict(
            "newer_save",
            "the save is from a newer ChefDash than this server",
        ),
        Unreadable::Damaged => Refusal::invalid("bad_save", "the career cannot be read"),
    })
}

/// Merges a device's progress, packs and drafts into the player's, and gives back what it lacks.
#[utoipa::path(post, path = "/me/save", request_body = Sync, responses((status = 200, body = Sync)))]
async fn sync(
    server: State,
    Player(player): Player,
    Body(sent): Body<Sync, { limits::SYNC_BYTES }>,
) -> Result<Json<Sync>> {
    let theirs = read_career(&sent.career.to_string())?;
    let is_key = |key: &String| {
        Works::is_key(key) && key.len() <= LONGEST_KEY && !key.contains(char::is_control)
    };
    if !sent.works.keys().all(is_key) {
        return Err(Refusal::invalid(
            "bad_save",
            "a work's key is pack/ID or draft/ID",
        ));
    }
    Refusal::if_full(
        sent.works.len() as i64 - 1,
        limits::WORKS,
        "packs and drafts",
    )?;
    let mut write = player.write(&server).await?;
    let stored = row!(
        write,
        (i64, i64, String),
        "SELECT revision, replaced, career FROM saves WHERE player = $1",
        &player.id
    )?;
    let (mut revision, mut replaced_at, before) =
        stored.unwrap_or_else(|| (0, 0, Career::default().write()));
    let seen = sent.revision.max(0);
    // A device that knows of more than it was told has outlived a restored backup.
    if seen
        > number!(
            write,
            "SELECT revision FROM devices WHERE id = $1",
            &player.device
        )?
    {
        return Err(Refusal::conflict(
            "start_over",
            "the server has no such revision; send everything, at revision 0",
        ));
    }

    let mut career = read_career(&before)?;
    let is_paired = seen > 0 && !theirs.is_generation_of(&career);
    let replaces = is_paired && theirs.is_of_later_generation(&career);
    let replaced = is_paired && !replaces && seen < replaced_at;
    if replaces {
        (career, replaced_at) = (theirs, revision + 1);
    } else if !replaced {
        career.merge(&theirs);
    }
    let text = career.write();
    Refusal::if_full(
        text.len() as i64,
        limits::CAREER_BYTES as i64,
        "bytes of progress",
    )?;

    let mut changed = text != before || revision == 0;
    for (key, work) in &sent.works {
        changed |= merge_work(&mut write, &player, key, work, seen, revision + 1).await?;
    }
    if changed {
        revision += 1;
        let sizes = row!(
            write,
            (i64, i64),
            "SELECT COUNT(*), CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM works WHERE player = $1",
            &player.id
        )?;
        let (count, bytes) = sizes.unwrap_or_default();
        Refusal::if_full(count - 1, limits::WORKS, "packs and drafts")?;
        Refusal::if_full(bytes - 1, limits::WORKS_BYTES, "bytes of packs and drafts")?;
        run!(
            write,
            "INSERT INTO saves VALUES ($1, $2, $3, $4) ON CONFLICT (player) DO UPDATE SET revision = $2, replaced = $3, career = $4",
            &player.id,
            revision,
            replaced_at,
            &text,
        )?;
    }
    run!(
        write,
        "UPDATE devices SET revision = $2 WHERE id = $1 AND revision <> $2",
        &player.device,
        revision
    )?;
    let newer = rows!(
        write,
        (String, String),
        "SELECT name, work FROM works WHERE player = $1 AND revision > $2",
        &player.id,
        seen
    )?;
    write.commit().await?;
    let mut answer = Sync {
        revision,
        career: serde_json::from_str(&text)?,
        works: Default::default(),
        replaced,
    };
    for (key, work) in newer {
        let work = serde_json::from_str(&work)?;
        if sent.works.get(&key) != Some(&work) {
            answer.works.insert(key, work);
        }
    }
    Ok(Json(answer))
}

/// The later change stays. If the device had not seen the stored draft, the other is kept as a copy.
/// True if anything changed.
async fn merge_work(
    write: &mut Write,
    player: &Account,
    key: &str,
    sent: &Work,
    seen: i64,
    revision: i64,
) -> Result<bool> {
    let stored = row!(
        *write,
        (i64, String, String),
        "SELECT revision, device, work FROM works WHERE player = $1 AND name = $2",
        &player.id,
        key
    )?;
    let Some((stored_at, device, stored)) = stored else {
        return put(write, player, key, sent, revision).await;
    };
    let stored: Work = serde_json::from_str(&stored)?;
    let (later, earlier) = (sent.max(&stored), sent.min(&stored));
    let clashes = key.starts_with(Works::DRAFT)
        && stored_at > seen
        && device != player.device
        && later.json != earlier.json;
    if let Some(json) = earlier.json.as_ref().filter(|_| clashes) {
        let copy = [Works::DRAFT, &secrets::hash(format!("{key} {json}"))[..12]].concat();
        // If this sync is a repeat, the copy is there, and may have been worked on since.
        if number!(
            *write,
            "SELECT COUNT(*) FROM works WHERE player = $1 AND name = $2",
            &player.id,
            &copy
        )? == 0
        {
            put(write, player, &copy, earlier, revision).await?;
        }
    } else if stored == *sent {
        return Ok(false);
    }
    // Written again even if it is the stored one, so that the answer has it.
    let writer = if *later == stored {
        device.as_str()
    } else {
        &player.device
    };
    store(write, &player.id, writer, key, later, revision).await
}

async fn put(
    write: &mut Write,
    player: &Account,
    key: &str,
    work: &Work,
    revision: i64,
) -> Result<bool> {
    store(write, &player.id, &player.device, key, work, revision).await
}

async fn store(
    write: &mut Write,
    player: &str,
    device: &str,
    key: &str,
    work: &Work,
    revision: i64,
) -> Result<bool> {
    let text = serde_json::to_string(work)?;
    run!(
        *write,
        "INSERT INTO works VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (player, name) DO UPDATE SET revision = $3, device = $4, bytes = $5, work = $6",
        player,
        key,
        revision,
        device,
        text.len() as i64,
        &text,
    )?;
    Ok(true)
}
