//! Where the save is kept: IndexedDB, or memory.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredRow {
    pub key: String,
    /// The number of the transaction that last wrote the row. A tab reads only the rows with a
    /// higher number than it has seen.
    pub revision: u64,
    /// The text is `None` once the record is deleted.
    pub text: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DatabaseFailure {
    /// The database cannot be opened or read.
    Blocked,
    /// The browser has closed a connection that worked, and allows no other until the page reloads.
    Disconnected,
    /// The database has no room, and took none of the writes.
    Full,
    /// The database was given the writes, and has not said in time whether it took them.
    Unconfirmed,
    /// The database has no row as recent as `since`, so the browser has cleared it. `work` was not
    /// run.
    Cleared,
    /// A newer release has changed the database's layout.
    Newer,
}

pub trait Database {
    /// Hands `work` the rows past revision `since`, and writes either all of the rows that it
    /// returns or none. No other tab can write in between. With `strict`, it waits until the rows
    /// are on disk.
    fn transact(
        &self,
        since: u64,
        strict: bool,
        work: &mut dyn FnMut(Vec<StoredRow>) -> Vec<StoredRow>,
    ) -> impl Future<Output = Result<(), DatabaseFailure>>;
}

/// A database for tests. Its clones share their contents, as two tabs do.
#[derive(Clone, Debug, Default)]
pub struct MemoryDatabase {
    pub rows: Rc<RefCell<BTreeMap<String, StoredRow>>>,
    /// While this is set, transactions fail in this way.
    pub failure: Rc<Cell<Option<DatabaseFailure>>>,
}

impl Database for MemoryDatabase {
    async fn transact(
        &self,
        since: u64,
        _: bool,
        work: &mut dyn FnMut(Vec<StoredRow>) -> Vec<StoredRow>,
    ) -> Result<(), DatabaseFailure> {
        if let Some(
            failure @ (DatabaseFailure::Blocked
            | DatabaseFailure::Disconnected
            | DatabaseFailure::Newer),
        ) = self.failure.get()
        {
            return Err(failure);
        }
        if since > 0 && self.rows.borrow().values().all(|row| row.revision < since) {
            return Err(DatabaseFailure::Cleared);
        }
        let new = Vec::from_iter(
            self.rows
                .borrow()
                .values()
                .filter(|row| row.revision > since)
                .cloned(),
        );
        let written = work(new);
        let failure = self.failure.get().filter(|_| !written.is_empty());
        if failure.is_some_and(|kind| kind != DatabaseFailure::Unconfirmed) {
            return Err(DatabaseFailure::Full);
        }
        self.rows
            .borrow_mut()
            .extend(written.into_iter().map(|row| (row.key.clone(), row)));
        failure.map_or(Ok(()), Err)
    }
}
