//! Reading the rows of a save that a device has not seen, a page at a time.

use crate::Result;
use crate::database::Connection;
use chefdash_formats::wire::{Cursor, Page};

/// The queries for one table. Each takes the player, and the revision and name that the page follows.
pub struct Table {
    /// Gives the size of all the later rows together, and that of the largest.
    pub totals: &'static str,
    /// Gives each later row's revision, name and size, in that order.
    pub sizes: &'static str,
    /// Also takes the last row's revision and name, and gives the name and text of each row up to it.
    pub texts: &'static str,
}

pub struct PageQuery<'a> {
    pub player: &'a str,
    pub from: &'a Cursor,
    pub bytes: i64,
    /// The save's revision.
    pub latest: i64,
    /// Whether the device has just sent the row with this name. Such a row takes no room.
    pub was_sent: &'a (dyn Fn(&str) -> bool + Sync),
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
        &from.after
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
        &from.after
    )?;
    let (mut count, mut total) = (0, 0_i64);
    for (_, name, bytes) in &sizes {
        let with_row = if (query.was_sent)(name) {
            total
        } else {
            total + bytes
        };
        if with_row > query.bytes && total > 0 {
            break;
        }
        (count, total) = (count + 1, with_row);
    }
    let mut page = Page {
        next: Cursor::past(query.latest),
        has_more: count < sizes.len(),
    };
    let Some((revision, name, _)) = sizes[..count].last() else {
        return Ok((Vec::new(), page));
    };
    if page.has_more {
        page.next = Cursor {
            revision: *revision,
            after: name.clone(),
        };
    }
    let rows = rows!(
        connection,
        (String, String),
        table.texts,
        player,
        from.revision,
        &from.after,
        revision,
        name
    )?;
    Ok((rows, page))
}
