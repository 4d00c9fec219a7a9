//! The last good copies of the records that a player could not do without.
//!
//! A copy is written in a transaction of its own, from a text that the database has given back and
//! that has been read as a record. So whatever damages a write cannot damage its copy as well.

use crate::store::save::Save;
use crate::store::save::records::{BACKED_UP, backup_key};
use crate::store::tabs::{Database, Replica, StoredRow};

/// Brings the copies up to date with what this tab has written.
pub(crate) async fn refresh(database: &impl Database, replica: &mut Replica) {
    let Some(since) = replica
        .backup_due_since
        .filter(|_| replica.failure.is_none())
    else {
        return;
    };
    let mut written_at = None;
    let mut copy = |rows: Vec<StoredRow>| {
        let copies = copies_of(&rows);
        written_at = copies.first().map(|row| row.revision);
        copies
    };
    let strict = false;
    if database.transact(since, strict, &mut copy).await.is_err() {
        return;
    }
    replica.backup_due_since = None;
    // If no other tab has written meanwhile, this one need not read its own copies back.
    if written_at == Some(replica.revision + 1) {
        replica.revision += 1;
    }
}

fn copies_of(rows: &[StoredRow]) -> Vec<StoredRow> {
    let revision = rows.iter().map(|row| row.revision).max().unwrap_or(0) + 1;
    let is_good = |row: &&StoredRow| {
        BACKED_UP.contains(&row.key.as_str())
            && Save::default()
                .read_record(&row.key, row.text.as_deref())
                .is_ok()
    };
    let copy = |row: &StoredRow| StoredRow {
        key: backup_key(&row.key),
        revision,
        text: row.text.clone(),
    };
    rows.iter().filter(is_good).map(copy).collect()
}
