//! One save on every device. The server merges, so no device can overwrite another's progress.
//!
//! A save is rows: the pieces of its career, and its packs and drafts. Each row has the revision at
//! which it last changed, so a device can be sent just the rows that it has not seen.

mod career;
mod pages;
mod steps;
mod works;

pub use career::whole_career;

use crate::database::Connection;
use crate::http::{Account, Body, Memory, Player, Routes};
use crate::{Refusal, Result, Server, State, limits};
use axum::Json;
use axum::extract::Query;
use career::{Merging, SentCareer, StoredSave};
use chefdash_formats::wire::{Cursor, SavePart, SaveRevisions, SyncAnswer, SyncRequest};
use pages::PageQuery;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use steps::Step;
use utoipa_axum::routes;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(revisions, sync))
}

/// The device that a request is from, during one transaction.
struct Sender<'a> {
    player: &'a str,
    device: &'a str,
    /// The device, and which of the stores that share its token.
    maker: &'a str,
    /// The revision that the transaction's changes get.
    revision: i64,
    seen: &'a Cursor,
    /// The transaction in hand has changed something, and so has used that revision.
    has_changed_save: bool,
}

/// What came of all of a request's steps.
struct Merged {
    save: StoredSave,
    career: Merging,
    /// The pieces and works that need not be sent back, each with the save's revision at that moment.
    settled: BTreeMap<String, i64>,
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
            career::whole_size(connection, player).await?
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
        .map(|text| SentCareer::read(&text, request.replaces));
    let (sent_career, pieces) = sent_career.transpose()?.unzip();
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

    let steps = steps::split(pieces.unwrap_or_default(), request.works);

    let mut read = server.database.read().await?;
    check_revision(&mut read, &player, request.revision).await?;
    if steps.len() > 1 {
        career::check_room(&mut read, &player.id, &steps, request.replaces).await?;
        works::check_room(&mut read, &player.id, &steps).await?;
    }
    let expected = answer_size(&mut read, &player.id, wanted, &seen, bytes).await?;
    drop(read);
    memory.reserve(expected).await?;

    let Merged {
        save,
        career,
        settled,
    } = merge(&server, &player, request.copy, &seen, sent_career, steps).await?;
    let mut answer = SyncAnswer {
        revision: save.revision,
        replaced: career.replaced,
        behind: career.is_behind,
        ..SyncAnswer::default()
    };
    let query = PageQuery {
        player: &player.id,
        from: &seen,
        bytes,
        latest: save.revision,
        settled: &settled,
    };
    let mut read = server.database.read().await?;
    if wanted == Some(SavePart::Career) {
        let (record, page) = career.page(&mut read, &save, query).await?;
        (answer.career, answer.page) = (Some(RawValue::from_string(record)?), Some(page));
    } else {
        let (works, page) = works::page(&mut read, query).await?;
        (answer.works, answer.page) = (works, wanted.map(|_| page));
    }
    if wanted.is_none() {
        answer.career = Some(RawValue::from_string(
            whole_career(&mut read, &player.id).await?,
        )?);
    }
    Ok(Json(answer))
}

/// Runs each step in a transaction of its own.
async fn merge(
    server: &Server,
    player: &Account,
    copy: u32,
    seen: &Cursor,
    sent_career: Option<SentCareer>,
    steps: Vec<Step>,
) -> Result<Merged> {
    let mut merged = Merged {
        save: StoredSave::default(),
        career: Merging::default(),
        settled: BTreeMap::new(),
    };
    let maker = match copy {
        0 => player.device.clone(),
        _ => format!("{} {copy}", player.device),
    };
    for (index, step) in steps.into_iter().enumerate() {
        let mut write = player.write(server).await?;
        let mut save = career::open_save(&mut write, &player.id).await?;
        let mut sender = Sender {
            player: &player.id,
            device: &player.device,
            maker: &maker,
            revision: save.revision + 1,
            seen,
            has_changed_save: save.revision == 0,
        };
        if index == 0 {
            merged.career =
                Merging::begin(&mut write, &mut sender, &mut save, sent_career.as_ref()).await?;
        }
        let mut names = merged
            .career
            .merge(&mut write, &mut sender, &mut save, step.pieces)
            .await?;
        names.extend(works::merge(&mut write, &mut sender, step.works).await?);
        if sender.has_changed_save {
            save.revision = sender.revision;
            save.store(&mut write, &player.id).await?;
        }
        run!(
            write,
            "UPDATE devices SET revision = $2 WHERE id = $1 AND revision <> $2",
            &player.device,
            save.revision
        )?;
        write.commit().await?;
        merged
            .settled
            .extend(names.into_iter().map(|name| (name, save.revision)));
        merged.save = save;
    }
    Ok(merged)
}
