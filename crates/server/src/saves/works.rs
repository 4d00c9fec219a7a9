//! A save's packs and drafts, which are called its works. Of two versions the later one is kept,
//! but a device never deletes a change that it has not seen, or overwrites such a change to a
//! draft.

use super::pages::{self, PageQuery};
use super::steps::MergeStep;
use super::writer::SyncingDevice;
use crate::database::{Connection, Transaction};
use crate::queries::saves::SaveTable;
use crate::refusal::{Refusal, Result};
use crate::{limits, queries};
use chefdash_formats::save::{Work, Works};
use chefdash_formats::wire::{ErrorCode, Page};
use std::collections::BTreeMap;

/// The longest key in bytes, which leaves space for the suffix that marks a copy.
pub const LONGEST_KEY: usize = 200;

struct StoredWork {
    work: Work,
    /// The device that made this version.
    author: String,
    /// Whether another device made this version, and the sending device has not seen it yet.
    is_unseen: bool,
}

pub fn check_keys(sent: &BTreeMap<String, Work>) -> Result<()> {
    let is_key = |key: &String| {
        Works::is_key(key) && key.len() <= LONGEST_KEY && !key.contains(char::is_control)
    };
    if !sent.keys().all(is_key) {
        return Err(Refusal::new(
            ErrorCode::BadSave,
            "a work's key is pack/ID or draft/ID",
        ));
    }
    Refusal::if_over(sent.len() as i64, limits::WORKS, "packs and drafts")
}

/// Refuses works that would not fit, before any step has stored one of them.
pub async fn check_space(
    connection: &mut Connection,
    player: &str,
    steps: &[MergeStep],
) -> Result<()> {
    let mut sent = BTreeMap::new();
    for (key, work) in steps.iter().flat_map(|step| &step.works) {
        sent.insert(key.clone(), serde_json::to_string(work)?.len() as i64);
    }
    check_bytes(pages::table_bytes_with(connection, SaveTable::Works, player, sent).await?)
}

fn check_bytes(bytes: i64) -> Result<()> {
    Refusal::if_over(bytes, limits::WORKS_BYTES, "bytes of packs and drafts")
}

/// Merges the sent works, and returns the keys of those that are stored exactly as they were sent.
pub async fn merge(
    transaction: &mut Transaction,
    writer: &mut SyncingDevice<'_>,
    sent: BTreeMap<String, Work>,
) -> Result<Vec<String>> {
    let (mut agreed, mut has_changed) = (Vec::new(), false);
    for (key, work) in sent {
        let kept = match find(transaction, writer, &key).await? {
            Some(stored) if stored.work == work => {
                agreed.push(key);
                continue;
            }
            Some(stored) => resolve_conflict(transaction, writer, &key, &work, stored).await?,
            None => {
                store(transaction, writer, writer.author, &key, &work).await?;
                work.clone()
            }
        };
        has_changed = true;
        if kept == work {
            agreed.push(key);
        }
    }
    if has_changed {
        writer.has_changed_save = true;
        keep_to_limits(transaction, writer.player).await?;
    }
    Ok(agreed)
}

/// Decides between two different versions of a work, stores the result, and returns it.
async fn resolve_conflict(
    transaction: &mut Transaction,
    writer: &SyncingDevice<'_>,
    key: &str,
    sent: &Work,
    stored: StoredWork,
) -> Result<Work> {
    let (later, earlier) = (sent.max(&stored.work), sent.min(&stored.work));
    let mut kept = later.clone();
    if let Some(json) = earlier
        .json
        .as_ref()
        .filter(|_| stored.is_unseen && later.json != earlier.json)
    {
        if later.json.is_none() {
            // The unseen edit survives the deletion.
            kept = Work {
                changed: later.changed.saturating_add(1),
                ..earlier.clone()
            };
        } else if key.starts_with(Works::DRAFT) {
            // Two devices have edited one draft, so the earlier edit is kept as a copy.
            let copy = Works::key_of_copy(key, json);
            // If this request is a repeat, the copy is there, and may have been worked on since.
            if find(transaction, writer, &copy).await?.is_none() {
                store(transaction, writer, writer.author, &copy, earlier).await?;
            }
        }
    }
    let author = if kept.json == stored.work.json {
        &stored.author
    } else {
        writer.author
    };
    // The row is written even if the stored version wins. That gives it a new revision, so the
    // device is sent it.
    store(transaction, writer, author, key, &kept).await?;
    Ok(kept)
}

async fn find(
    transaction: &mut Transaction,
    writer: &SyncingDevice<'_>,
    key: &str,
) -> Result<Option<StoredWork>> {
    let SyncingDevice { player, seen, .. } = writer;
    let row =
        queries::saves::find_work(transaction, player, key, seen.revision, &seen.after).await?;
    let Some(row) = row else {
        return Ok(None);
    };
    Ok(Some(StoredWork {
        work: serde_json::from_str(&row.text)?,
        is_unseen: row.is_unseen && row.author != writer.author,
        author: row.author,
    }))
}

async fn store(
    transaction: &mut Transaction,
    writer: &SyncingDevice<'_>,
    author: &str,
    key: &str,
    work: &Work,
) -> Result<()> {
    let text = serde_json::to_string(work)?;
    let (player, revision, bytes) = (writer.player, writer.revision, text.len() as i64);
    queries::saves::upsert_work(transaction, player, key, revision, author, bytes, &text).await?;
    Ok(())
}

/// Refuses a save with too many works. The oldest records of deleted works are dropped first, so
/// that deleting a work always frees a place.
async fn keep_to_limits(transaction: &mut Transaction, player: &str) -> Result<()> {
    let totals = queries::saves::work_totals(transaction, player).await?;
    let mut totals = totals.unwrap_or_default();
    let excess = totals.count - limits::WORKS;
    if excess > 0 {
        totals.count -=
            queries::saves::forget_deleted_works(transaction, player, excess).await? as i64;
    }
    Refusal::if_over(totals.count, limits::WORKS, "packs and drafts")?;
    check_bytes(totals.bytes)
}

/// Returns the next page of the works that the device has not seen.
pub async fn page(
    connection: &mut Connection,
    query: PageQuery<'_>,
) -> Result<(BTreeMap<String, Work>, Page)> {
    let (rows, page) = pages::read(connection, SaveTable::Works, query).await?;
    let mut works = BTreeMap::new();
    for row in rows {
        works.insert(row.name, serde_json::from_str(&row.text)?);
    }
    Ok((works, page))
}
