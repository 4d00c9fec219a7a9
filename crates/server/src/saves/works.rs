//! A save's packs and drafts. Of two versions the later stays, but a device never deletes or
//! overwrites a change that it has not seen.

use super::Sender;
use super::pages::{self, PageQuery, Table};
use super::steps::Step;
use crate::database::{Connection, Write};
use crate::{Refusal, Result, limits};
use chefdash_formats::v2::save::{Work, Works};
use chefdash_formats::wire::{Cursor, Page};
use std::collections::BTreeMap;

/// In bytes, with room for a copy's mark.
pub const LONGEST_KEY: usize = 200;

const TABLE: Table = Table {
    page_rows: limits::WORKS + 1,
    totals: "SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT), COALESCE(MAX(bytes), 0) FROM (
                 SELECT bytes FROM works
                 WHERE player = $1 AND (revision, name) > ($2, $3) ORDER BY revision, name LIMIT $4
             ) page",
    sizes: "SELECT revision, name, bytes FROM works
            WHERE player = $1 AND (revision, name) > ($2, $3) ORDER BY revision, name LIMIT $4",
    texts: "SELECT name, work FROM works
            WHERE player = $1 AND (revision, name) > ($2, $3) AND (revision, name) <= ($4, $5)",
};

/// A row of the table.
struct Stored {
    work: Work,
    /// The device that made this version.
    device: String,
    /// Another device made it, and the sender has not been told of it.
    is_news: bool,
}

pub async fn latest_revision(connection: &mut Connection, player: &str) -> Result<i64> {
    Ok(number!(
        connection,
        "SELECT COALESCE(MAX(revision), 0) FROM works WHERE player = $1",
        player
    )?)
}

/// About how many bytes the page that starts at `from` takes to load.
pub async fn page_size(
    connection: &mut Connection,
    player: &str,
    from: &Cursor,
    bytes: i64,
) -> Result<i64> {
    pages::size(connection, &TABLE, player, from, bytes).await
}

pub fn check_keys(sent: &BTreeMap<String, Work>) -> Result<()> {
    let is_key = |key: &String| {
        Works::is_key(key) && key.len() <= LONGEST_KEY && !key.contains(char::is_control)
    };
    if !sent.keys().all(is_key) {
        return Err(Refusal::invalid(
            "bad_save",
            "a work's key is pack/ID or draft/ID",
        ));
    }
    Refusal::if_full(sent.len() as i64 - 1, limits::WORKS, "packs and drafts")
}

/// Refuses works that would not fit, before any step has stored one of them.
pub async fn check_room(connection: &mut Connection, player: &str, steps: &[Step]) -> Result<()> {
    let mut sent = BTreeMap::new();
    for (key, work) in steps.iter().flat_map(|step| &step.works) {
        sent.insert(key.clone(), serde_json::to_string(work)?.len() as i64);
    }
    check_bytes(pages::size_with(connection, &TABLE, player, sent).await?)
}

fn check_bytes(bytes: i64) -> Result<()> {
    Refusal::if_full(bytes - 1, limits::WORKS_BYTES, "bytes of packs and drafts")
}

/// Gives the keys of the works that are now stored just as they were sent.
pub async fn merge(
    write: &mut Write,
    sender: &mut Sender<'_>,
    sent: BTreeMap<String, Work>,
) -> Result<Vec<String>> {
    let (mut agreed, mut has_changed) = (Vec::new(), false);
    for (key, work) in sent {
        let kept = match find(write, sender, &key).await? {
            Some(stored) if stored.work == work => {
                agreed.push(key);
                continue;
            }
            Some(stored) => settle_difference(write, sender, &key, &work, stored).await?,
            None => {
                store(write, sender, sender.maker, &key, &work).await?;
                work.clone()
            }
        };
        has_changed = true;
        if kept == work {
            agreed.push(key);
        }
    }
    if has_changed {
        sender.has_changed_save = true;
        keep_to_limits(write, sender.player).await?;
    }
    Ok(agreed)
}

/// Stores the version that stays, and gives it.
async fn settle_difference(
    write: &mut Write,
    sender: &Sender<'_>,
    key: &str,
    sent: &Work,
    stored: Stored,
) -> Result<Work> {
    let (later, earlier) = (sent.max(&stored.work), sent.min(&stored.work));
    let mut kept = later.clone();
    if let Some(json) = earlier
        .json
        .as_ref()
        .filter(|_| stored.is_news && later.json != earlier.json)
    {
        if later.json.is_none() {
            kept = Work {
                changed: later.changed.saturating_add(1),
                ..earlier.clone()
            };
        } else if key.starts_with(Works::DRAFT) {
            let copy = Works::key_of_copy(key, json);
            // If this request is a repeat, the copy is there, and may have been worked on since.
            if find(write, sender, &copy).await?.is_none() {
                store(write, sender, sender.maker, &copy, earlier).await?;
            }
        }
    }
    let maker = if kept.json == stored.work.json {
        &stored.device
    } else {
        sender.maker
    };
    // Even the stored version is written again, so that the device is sent it.
    store(write, sender, maker, key, &kept).await?;
    Ok(kept)
}

async fn find(write: &mut Write, sender: &Sender<'_>, key: &str) -> Result<Option<Stored>> {
    let found = row!(
        *write,
        (String, String, i64),
        "SELECT work, device, CAST(CASE WHEN (revision, name) > ($3, $4) THEN 1 ELSE 0 END AS BIGINT)
         FROM works WHERE player = $1 AND name = $2",
        sender.player,
        key,
        sender.seen.revision,
        &sender.seen.after,
    )?;
    let Some((work, device, is_unseen)) = found else {
        return Ok(None);
    };
    Ok(Some(Stored {
        work: serde_json::from_str(&work)?,
        is_news: is_unseen == 1 && device != sender.maker,
        device,
    }))
}

async fn store(
    write: &mut Write,
    sender: &Sender<'_>,
    maker: &str,
    key: &str,
    work: &Work,
) -> Result<()> {
    let text = serde_json::to_string(work)?;
    run!(
        *write,
        "INSERT INTO works VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT (player, name) DO UPDATE SET revision = $3, device = $4, bytes = $5, work = $6",
        sender.player,
        key,
        sender.revision,
        maker,
        text.len() as i64,
        &text,
    )?;
    Ok(())
}

/// The oldest notes of deletion make room for new works, so that deleting always frees a place.
async fn keep_to_limits(write: &mut Write, player: &str) -> Result<()> {
    let sizes = row!(
        *write,
        (i64, i64),
        "SELECT COUNT(*), CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM works WHERE player = $1",
        player
    )?;
    let (mut count, bytes) = sizes.unwrap_or_default();
    if count > limits::WORKS {
        count -= run!(
            *write,
            r#"DELETE FROM works WHERE player = $1 AND name IN (
                 SELECT name FROM works WHERE player = $1 AND bytes < 200 AND work LIKE '%"json":null%'
                 ORDER BY revision LIMIT $2
             )"#,
            player,
            count - limits::WORKS,
        )? as i64;
    }
    Refusal::if_full(count - 1, limits::WORKS, "packs and drafts")?;
    check_bytes(bytes)
}

/// The next of the works that the device has not seen.
pub async fn page(
    connection: &mut Connection,
    query: PageQuery<'_>,
) -> Result<(BTreeMap<String, Work>, Page)> {
    let (rows, page) = pages::read(connection, &TABLE, query).await?;
    let mut works = BTreeMap::new();
    for (key, text) in rows {
        works.insert(key, serde_json::from_str(&text)?);
    }
    Ok((works, page))
}
