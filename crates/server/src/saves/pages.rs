//! Reading the rows of a save that a device has not seen, a page at a time.

use crate::database::Connection;
use crate::limits;
use crate::queries::saves::{NamedText, SaveTable};
use crate::refusal::Result;
use chefdash_formats::wire::{Cursor, Page};
use std::collections::{BTreeMap, BTreeSet};

pub struct PageQuery<'a> {
    pub player: &'a str,
    pub from: &'a Cursor,
    /// The size that the page should not exceed. A page has at least one row, however large it is.
    pub bytes: i64,
    /// The page has no row of a later revision, because another device may still be writing those.
    pub latest_revision: i64,
    /// The rows that the request has dealt with, each with the save's revision at that moment. The
    /// page leaves them out, unless they have changed since.
    pub settled: &'a BTreeMap<String, i64>,
}

/// The most rows that one page looks at.
fn row_limit(table: SaveTable) -> i64 {
    match table {
        SaveTable::CareerPieces => 1000,
        SaveTable::Works => limits::WORKS + 1,
    }
}

/// Returns how many bytes the player would have in the table, if the named rows had these sizes.
pub async fn table_bytes_with(
    connection: &mut Connection,
    table: SaveTable,
    player: &str,
    mut sizes: BTreeMap<String, i64>,
) -> Result<i64> {
    let start = Cursor::default();
    for row in table
        .row_sizes(connection, player, &start, i64::MAX)
        .await?
    {
        sizes.entry(row.name).or_insert(row.bytes);
    }
    Ok(sizes.values().sum())
}

/// Returns the most that a page of about `bytes` can hold, without loading the page.
pub async fn estimate_bytes(
    connection: &mut Connection,
    table: SaveTable,
    player: &str,
    from: &Cursor,
    bytes: i64,
) -> Result<i64> {
    let rows = table
        .page_bytes(connection, player, from, row_limit(table))
        .await?;
    Ok(rows.total.min(bytes).max(rows.largest_row))
}

/// Returns the rows of a page, and where the next page starts.
pub async fn read(
    connection: &mut Connection,
    table: SaveTable,
    query: PageQuery<'_>,
) -> Result<(Vec<NamedText>, Page)> {
    let PageQuery { player, from, .. } = query;
    let mut candidates = table
        .row_sizes(connection, player, from, row_limit(table))
        .await?;
    candidates.retain(|row| row.revision <= query.latest_revision);
    let mut has_more = candidates.len() as i64 == row_limit(table);
    let (mut names, mut bytes, mut last) = (BTreeSet::new(), 0, from.clone());
    for row in &candidates {
        let settled_at = query.settled.get(&row.name);
        if settled_at.is_none_or(|&revision| row.revision > revision) {
            bytes += row.bytes;
            if bytes > query.bytes && !names.is_empty() {
                has_more = true;
                break;
            }
            names.insert(&row.name);
        }
        last = Cursor {
            revision: row.revision,
            after: row.name.clone(),
        };
    }
    let mut rows = Vec::new();
    if !names.is_empty() {
        rows = table.texts(connection, player, from, &last).await?;
        rows.retain(|row| names.contains(&row.name));
    }
    let next = if has_more {
        last
    } else {
        Cursor::past(query.latest_revision)
    };
    Ok((rows, Page { next, has_more }))
}
