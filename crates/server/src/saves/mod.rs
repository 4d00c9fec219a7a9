//! One save on every device. The server merges, so no device can overwrite another's progress.
//!
//! A save is stored as rows: the pieces of its career, and its packs and drafts. Each row has the
//! revision at which it last changed, so a device can be sent only the rows that it has not seen.
//! A player's settings stay on their device, and the server never reads them.

mod career;
mod pages;
mod pieces;
mod steps;
mod stored;
mod works;
mod writer;

pub use stored::whole_career;

use crate::database::Connection;
use crate::http::{Account, Body, MemoryShare, Player, Routes, Success};
use crate::node::{Node, NodeState};
use crate::queries::saves::SaveTable;
use crate::refusal::{Refusal, Result};
use crate::{limits, queries};
use axum::extract::Query;
use career::{CareerMerge, SentCareer};
use chefdash_formats::wire::endpoints::{ShowSaveRevisions, SyncSave};
use chefdash_formats::wire::{Cursor, ErrorCode, SavePart, SaveRevisions, SyncAnswer, SyncRequest};
use pages::PageQuery;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use steps::MergeStep;
use stored::StoredSave;
use writer::SyncingDevice;

pub fn add_routes(routes: &mut Routes) {
    routes.add(show_revisions, "revisions", "Says when the career and the works last changed, so that a device with nothing to send need not sync.");
    routes.add(sync_save, "sync", "Merges a device's progress, packs and drafts into the player's save, and returns what the device lacks.");
}

#[derive(Deserialize, utoipa::IntoParams)]
struct RevisionsQuery {
    /// The revision of the last answer that the device took in.
    revision: Option<i64>,
}

/// What a request wants its answer to hold.
#[derive(Default)]
struct Wanted {
    /// With no part, the answer has the whole career and every work after the cursor.
    part: Option<SavePart>,
    from: Cursor,
    bytes: i64,
}

impl Wanted {
    fn from_request(request: &SyncRequest) -> Result<Self> {
        let Some(page) = &request.page else {
            return Ok(Self {
                part: None,
                from: Cursor::past(request.revision),
                bytes: i64::MAX,
            });
        };
        let name = &page.from.after;
        if name.len() > works::LONGEST_KEY || name.contains(char::is_control) {
            let message = "the page does not start where an answer said";
            return Err(Refusal::new(ErrorCode::BadSave, message));
        }
        Ok(Self {
            part: Some(page.part),
            from: page.from.clone(),
            bytes: i64::from(page.bytes).min(limits::PAGE_BYTES),
        })
    }

    /// Estimates how many bytes the answer takes to load.
    async fn estimate_bytes(&self, connection: &mut Connection, player: &str) -> Result<i64> {
        let (table, career_bytes) = match self.part {
            // A career from schema 1 is loaded whole in order to split it.
            Some(SavePart::Career) => (
                SaveTable::CareerPieces,
                queries::saves::unsplit_career_bytes(connection, player).await?,
            ),
            Some(SavePart::Works) => (SaveTable::Works, 0),
            None => (
                SaveTable::Works,
                queries::saves::career_bytes(connection, player).await?,
            ),
        };
        let page_bytes =
            pages::estimate_bytes(connection, table, player, &self.from, self.bytes).await?;
        Ok(career_bytes + page_bytes)
    }
}

/// Estimates how many bytes the player's whole save takes to load.
pub async fn whole_save_bytes(connection: &mut Connection, player: &str) -> Result<i64> {
    let everything = Wanted {
        bytes: i64::MAX,
        ..Wanted::default()
    };
    everything.estimate_bytes(connection, player).await
}

/// Refuses a device that knows a later revision than the server remembers telling it. That happens
/// after a backup has been restored.
async fn check_revision(connection: &mut Connection, account: &Account, known: i64) -> Result<()> {
    if known > queries::saves::revision_of_device(connection, &account.device).await? {
        let advice = "the server has no such revision; send everything, at revision 0";
        return Err(Refusal::new(ErrorCode::StartOver, advice));
    }
    Ok(())
}

async fn show_revisions(
    node: NodeState,
    Player(player): Player,
    Query(query): Query<RevisionsQuery>,
) -> Result<Success<ShowSaveRevisions>> {
    let mut connection = node.database.read().await?;
    check_revision(&mut connection, &player, query.revision.unwrap_or(0)).await?;
    Ok(Success::new(SaveRevisions {
        career: queries::saves::career_revision(&mut connection, &player.id).await?,
        works: queries::saves::works_revision(&mut connection, &player.id).await?,
    }))
}

async fn sync_save(
    node: NodeState,
    Player(player): Player,
    memory: MemoryShare,
    Body(mut request): Body<SyncSave, { limits::SYNC_BYTES }>,
) -> Result<Success<SyncSave>> {
    let sent_career = request
        .career
        .take()
        .map(|text| SentCareer::read(text.get(), request.replaces));
    let (sent_career, sent_pieces) = sent_career.transpose()?.unzip();
    works::check_keys(&request.works)?;
    let wanted = Wanted::from_request(&request)?;
    let steps = steps::split(sent_pieces.unwrap_or_default(), request.works);

    let mut connection = node.database.read().await?;
    check_revision(&mut connection, &player, request.revision).await?;
    // A single step that is too large is rolled back. Several steps have to be checked beforehand.
    if steps.len() > 1 {
        let sent_pieces = steps.iter().flat_map(|step| &step.pieces);
        let sizes =
            BTreeMap::from_iter(sent_pieces.map(|(name, text)| (name.clone(), text.len() as i64)));
        pieces::check_space(&mut connection, &player.id, sizes, request.replaces).await?;
        works::check_space(&mut connection, &player.id, &steps).await?;
    }
    let answer_bytes = wanted.estimate_bytes(&mut connection, &player.id).await?;
    drop(connection);
    memory.reserve(answer_bytes as usize).await?;

    let merged = merge(
        &node,
        &player,
        request.copy,
        &wanted.from,
        sent_career,
        steps,
    )
    .await?;
    let mut connection = node.database.read().await?;
    build_answer(&mut connection, &player.id, &wanted, merged)
        .await
        .map(Success::new)
}

/// The result of all of a request's steps.
#[derive(Default)]
struct Merged {
    save: StoredSave,
    career: CareerMerge,
    /// The pieces and works that need not be sent back, each with the save's revision at that moment.
    settled: BTreeMap<String, i64>,
}

/// Runs each step in a transaction of its own.
async fn merge(
    node: &Node,
    player: &Account,
    copy: u32,
    seen: &Cursor,
    sent_career: Option<SentCareer>,
    steps: Vec<MergeStep>,
) -> Result<Merged> {
    let mut merged = Merged::default();
    // Several copies of a save can share one device's token. Each counts as a separate author, so
    // that one copy's edits are not mistaken for another's.
    let author = match copy {
        0 => player.device.clone(),
        _ => format!("{} {copy}", player.device),
    };
    for (index, step) in steps.into_iter().enumerate() {
        let mut transaction = node.begin_for(player).await?;
        let mut save = StoredSave::open(&mut transaction, &player.id).await?;
        let mut writer = SyncingDevice {
            player: &player.id,
            device: &player.device,
            author: &author,
            revision: save.revision + 1,
            seen,
            has_changed_save: save.revision == 0,
        };
        let career = &mut merged.career;
        if index == 0 {
            *career =
                CareerMerge::begin(&mut transaction, &mut writer, &mut save, sent_career).await?;
        }
        let mut names = career
            .merge(&mut transaction, &mut writer, &mut save, step.pieces)
            .await?;
        names.extend(works::merge(&mut transaction, &mut writer, step.works).await?);
        if writer.has_changed_save {
            save.revision = writer.revision;
            save.store(&mut transaction, &player.id).await?;
        }
        queries::saves::set_revision_of_device(&mut transaction, &player.device, save.revision)
            .await?;
        transaction.commit().await?;
        for name in names {
            merged.settled.insert(name, save.revision);
        }
        merged.save = save;
    }
    Ok(merged)
}

async fn build_answer(
    connection: &mut Connection,
    player: &str,
    wanted: &Wanted,
    merged: Merged,
) -> Result<SyncAnswer> {
    let Merged {
        save,
        career,
        settled,
    } = merged;
    let mut answer = SyncAnswer {
        revision: save.revision,
        replaced: career.was_replaced,
        behind: career.is_behind,
        ..SyncAnswer::default()
    };
    let query = PageQuery {
        player,
        from: &wanted.from,
        bytes: wanted.bytes,
        latest_revision: save.revision,
        settled: &settled,
    };
    match wanted.part {
        Some(SavePart::Career) => {
            let (record, page) = career.page(connection, &save, query).await?;
            answer.career = Some(RawValue::from_string(record)?);
            answer.page = Some(page);
        }
        Some(SavePart::Works) => {
            let (works, page) = works::page(connection, query).await?;
            answer.works = works;
            answer.page = Some(page);
        }
        None => {
            (answer.works, _) = works::page(connection, query).await?;
            let record = whole_career(connection, player).await?;
            answer.career = Some(RawValue::from_string(record)?);
        }
    }
    Ok(answer)
}
