//! Reading the rows of a save that a device has not seen, a page at a time.

use crate::Result;
use crate::database::Connection;
use chefdash_formats::wire::{Cursor, Page};
use std::collections::{BTreeMap, BTreeSet};

/// The queries for one table. Each takes the player, and the revision and name that the page follows.
pub struct Table {
    /// The most rows that one page looks at.
    pub page_rows: i64,
    /// Also takes a number of rows, and gives the size of that many together, and that of the largest.
    pub totals: &'static str,
    /// Also takes a number of rows, and gives the revision, name and size of each, in that order.
    pub sizes: &'static str,
    /// Also takes the last row's revision and name, and gives the name and text of each row up to it.
    pub texts: &'static str,
}

pub struct PageQuery<'a> {
    pub player: &'a str,
    pub from: &'a Cursor,
    pub bytes: i64,
    /// The page has no row of a later revision, which another device may be writing meanwhile.
    pub latest: i64,
    /// The rows that the request has dealt with, each with the save's revision at that moment. The
    /// page leaves them out, unless they have changed since.
    pub settled: &'a BTreeMap<String, i64>,
}

/// How many bytes the table would hold, if each row named in `sent` took that many.
pub async fn size_with(
    connection: &mut Connection,
    table: &Table,
    player: &str,
    mut sent: BTreeMap<String, i64>,
) -> Result<i64> {
    for (_, name, bytes) in rows!(
        connection,
        (i64, String, i64),
        table.sizes,
        player,
        0_i64,
        "",
        i64::MAX
    )? {
        sent.entry(name).or_insert(bytes);
    }
    Ok(sent.values().sum())
}

/// The most that a page of about `bytes` can hold, found without loading it.
pub async fn size(
    connection: &mut Connection,
    table: &Table,
    player: &str,
    from: &Cursor,
    bytes: i64,
) -> Result<i64> {
    let totals = row!(
        connection,
        (i64, i64),
        table.totals,
        player,
        from.revision,
        &from.after,
        table.page_rows
    )?;
    let (all, largest) = totals.unwrap_or_default();
    Ok(all.min(bytes).max(largest))
}

/// The names and texts of the page's rows, and where the next page starts.
pub async fn read(
    connection: &mut Connection,
    table: &Table,
    query: PageQuery<'_>,
) -> Result<(Vec<(String, String)>, Page)> {
    let PageQuery { player, from, .. } = query;
    let sizes = rows!(
        connection,
        (i64, String, i64),
        table.sizes,
        player,
        from.revision,
        &from.after,
        table.page_rows
    )?;
    let earlier = Vec::from_iter(
        sizes
            .iter()
            .filter(|(revision, ..)| *revision <= query.latest),
    );
    let mut has_more = earlier.len() as i64 == table.page_rows;
    let (mut names, mut total, mut last) = (BTreeSet::new(), 0_i64, from.clone());
    for (revision, name, bytes) in earlier {
        if query
            .settled
            .get(name)
            .is_none_or(|settled| revision > settled)
        {
            total += bytes;
            if total > query.bytes && !names.is_empty() {
                has_more = true;
                break;
            }
            names.insert(name);
        }
        last = Cursor {
            revision: *revision,
            after: name.clone(),
        };
    }
    let mut rows = Vec::new();
    if !names.is_empty() {
        rows = rows!(
            connection,
            (String, String),
            table.texts,
            player,
            from.revision,
            &from.after,
            last.revision,
            &last.after
        )?;
        rows.retain(|(name, _)| names.contains(name));
    }
    let next = if has_more {
        last
    } else {
        Cursor::past(query.latest)
    };
    Ok((rows, Page { next, has_more }))
}
