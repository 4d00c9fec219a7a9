//! One save on every device. The server merges, so no device can overwrite another's progress.
//!
//! A save is rows: the pieces of its career, and its packs and drafts. Each row has the revision at
//! which it last changed, so a device can be sent just the rows that it has not seen.

mod career;
mod pages;
mod works;

pub use career::whole_career;

use crate::database::Connection;
use crate::http::{Account, Body, Memory, Player, Routes};
use crate::{Refusal, Result, State, limits};
use axum::Json;
use axum::extract::Query;
use chefdash_formats::wire::{Cursor, SavePart, SaveRevisions, SyncAnswer, SyncRequest};
use serde::Deserialize;
use utoipa_axum::routes;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(revisions, sync))
}

/// What a request's changes are written with, and what its device has seen.
struct Sender<'a> {
    player: &'a str,
    device: &'a str,
    /// The revision that the request's changes get.
    revision: i64,
    seen: Cursor,
}

#[derive(Deserialize, utoipa::IntoParams)]
struct Known {
    /// That of the last answer that the device took in.
    revision: Option<i64>,
}

/// A device that knows of a later revision than it was told has outlived a restored backup.
async fn check_revision(connection: &mut Connection, account: &Account, known: i64) -> Result<()> {
    let told = number!(
        connection,
        "SELECT revision FROM devices WHERE id = $1",
        &account.device
    )?;
    if known > told {
        let advice = "the server has no such revision; send everything, at revision 0";
        return Err(Refusal::conflict("start_over", advice));
    }
    Ok(())
}

/// About how many bytes an answer takes to load. With no part named, it has the whole career.
async fn answer_size(
    connection: &mut Connection,
    player: &str,
    part: Option<SavePart>,
    seen: &Cursor,
    bytes: i64,
) -> Result<usize> {
    let size = match part {
        Some(SavePart::Career) => career::page_size(connection, player, seen, bytes).await?,
        Some(SavePart::Works) => works::page_size(connection, player, seen, bytes).await?,
        None => {
            career::page_size(connection, player, &Cursor::default(), bytes).await?
                + works::page_size(connection, player, seen, bytes).await?
        }
    };
    Ok(size as usize)
}

/// About how many bytes the player's whole save takes to load.
pub async fn whole_size(connection: &mut Connection, player: &str) -> Result<usize> {
    answer_size(connection, player, None, &Cursor::default(), i64::MAX).await
}

/// Says when the career and the works last changed, so that a device with nothing to send need not sync.
#[utoipa::path(get, path = "/me/save", params(Known), responses((status = 200, description = "The revisions.", body = SaveRevisions)))]
async fn revisions(
    server: State,
    Player(player): Player,
    Query(known): Query<Known>,
) -> Result<Json<SaveRevisions>> {
    let mut read = server.database.read().await?;
    check_revision(&mut read, &player, known.revision.unwrap_or(0)).await?;
    Ok(Json(SaveRevisions {
        career: career::latest_revision(&mut read, &player.id).await?,
        works: works::latest_revision(&mut read, &player.id).await?,
    }))
}

/// Merges a device's progress, packs and drafts into the player's, and gives back what it lacks.
#[utoipa::path(post, path = "/me/save", request_body = SyncRequest, responses((status = 200, description = "What the device lacks.", body = SyncAnswer)))]
async fn sync(
    server: State,
    Player(player): Player,
    memory: Memory,
    Body(request): Body<SyncRequest, { limits::SYNC_BYTES }>,
) -> Result<Json<SyncAnswer>> {
    let sent_career = request
        .career
        .map(|text| career::SentCareer::read(&text, request.replaces))
        .transpose()?;
    works::check_keys(&request.works)?;
    let (wanted, seen, bytes) = match request.page {
        Some(page) => (
            Some(page.part),
            page.from,
            i64::from(page.bytes).min(limits::PAGE_BYTES),
        ),
        None => (None, Cursor::past(request.revision), i64::MAX),
    };
    if seen.after.len() > works::LONGEST_KEY || seen.after.contains(char::is_control) {
        return Err(Refusal::invalid(
            "bad_save",
            "the page does not start where an answer said",
        ));
    }

    let expected = answer_size(
        &mut *server.database.read().await?,
        &player.id,
        wanted,
        &seen,
        bytes,
    )
    .await?;
    memory.reserve(expected).await?;

    let mut write = player.write(&server).await?;
    check_revision(&mut write, &player, request.revision).await?;
    let mut save = career::open_save(&mut write, &player.id).await?;
    let sender = Sender {
        player: &player.id,
        device: &player.device,
        revision: save.revision + 1,
        seen,
    };
    let merged_career = career::merge(&mut write, &sender, &mut save, sent_career).await?;
    let merged_works = works::merge(&mut write, &sender, request.works).await?;
    if merged_career.has_changed || merged_works.has_changed || save.revision == 0 {
        save.revision = sender.revision;
        save.store(&mut write, &player.id).await?;
    }
    run!(
        write,
        "UPDATE devices SET revision = $2 WHERE id = $1 AND revision <> $2",
        &player.device,
        save.revision
    )?;

    let mut answer = SyncAnswer {
        revision: save.revision,
        ..SyncAnswer::default()
    };
    if wanted != Some(SavePart::Works) {
        let page_bytes = wanted.map(|_| bytes);
        merged_career
            .answer(&mut write, &sender, &save, page_bytes, &mut answer)
            .await?;
    }
    if wanted != Some(SavePart::Career) {
        let (works, page) = merged_works
            .page(&mut write, &sender, save.revision, bytes)
            .await?;
        answer.works = works;
        answer.page = wanted.map(|_| page);
    }
    write.commit().await?;
    Ok(Json(answer))
}
