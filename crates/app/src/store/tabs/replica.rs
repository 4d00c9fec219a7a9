//! What a tab knows of the database, and what it has yet to write there.

use super::{Database, DatabaseFailure, StoredRow};
use crate::store::save::records::{BACKED_UP, backup_key};
use crate::store::save::{Moment, Save, Trouble, edit};
use chefdash_formats::save::{Cursor, Unreadable};
use std::rc::Rc;

#[derive(Default)]
pub struct Replica {
    /// The save as the database had it at `revision`.
    pub stored: Save,
    pub revision: u64,
    /// The save with this tab's changes, whether they have been written or not.
    pub current: Save,
    /// The keys of damaged records, to be written anew.
    damaged: Vec<String>,
    pub trouble: Option<Trouble>,
    /// Why the last transaction failed, if it did.
    pub failure: Option<DatabaseFailure>,
    /// If the last good copies are out of date, this is the revision just before the first write
    /// that they lack.
    pub backup_due_since: Option<u64>,
    /// While this tab cannot save, it counts its coins under this temporary name. They are merged
    /// in when saving works again.
    pub temporary_writer: Option<String>,
}

impl Replica {
    pub fn report(&mut self, trouble: Option<Trouble>) {
        self.trouble = Trouble::worst(self.trouble, trouble);
    }

    /// Runs `work` exactly once, even if the database cannot be reached. `strict` waits until the
    /// write is on disk. `earns` says that whatever `work` adds to this device's counters is newly
    /// earned, and not merged in from elsewhere.
    pub async fn transact(
        &mut self,
        database: &impl Database,
        strict: bool,
        earns: bool,
        at: Moment,
        work: &mut dyn FnMut(&mut Self),
    ) -> Result<(), DatabaseFailure> {
        // `wrote` stays `None` if the database never runs `inside`. Otherwise it says whether there
        // were any rows to write.
        let (since, mut wrote, mut before) = (self.revision, None, self.current.career.clone());
        let mut inside = |rows| {
            self.take_in(rows);
            before = self.current.career.clone();
            work(self);
            let rows = self.unwritten();
            wrote = Some(!rows.is_empty());
            if rows.iter().any(|row| BACKED_UP.contains(&row.key.as_str())) {
                self.backup_due_since.get_or_insert(self.revision);
            }
            rows
        };
        let outcome = database.transact(since, strict, &mut inside).await;
        if outcome == Err(DatabaseFailure::Cleared) {
            // The browser has cleared the database, so everything that this tab knows is written
            // again.
            (self.stored, self.revision, self.backup_due_since) = (Save::default(), 0, None);
            return Box::pin(self.transact(database, strict, earns, at, work)).await;
        }
        if wrote.is_none() {
            work(self);
        }
        self.report(
            (outcome == Err(DatabaseFailure::Newer)).then_some(Trouble::SaveFromNewerVersion),
        );
        if self.trouble == Some(Trouble::SaveFromNewerVersion) {
            return Err(DatabaseFailure::Newer);
        }
        self.failure = outcome.err();
        match (outcome, &self.current.device.writer) {
            (Ok(()), _) => {
                self.revision += u64::from(wrote == Some(true));
                (self.stored, self.damaged, self.temporary_writer) =
                    (self.current.clone(), Vec::new(), None);
            }
            // The write may still arrive, so moving its coins to a temporary writer could count
            // them twice.
            (Err(DatabaseFailure::Unconfirmed), _) => {}
            // Other tabs go on raising the device's counters, and a merge keeps only the higher of
            // two. So this tab's gains move to a temporary writer.
            (Err(_), Some(writer)) if earns && self.current.career != before => {
                let temporary_writer = self
                    .temporary_writer
                    .get_or_insert_with(|| format!("{:x}-tab", at.random));
                Rc::make_mut(&mut self.current.career).move_counts(
                    &before,
                    writer,
                    temporary_writer,
                );
            }
            (Err(_), _) => {}
        }
        outcome
    }

    fn take_in(&mut self, rows: Vec<StoredRow>) {
        let (base, mut damaged) = (self.stored.clone(), Vec::new());
        let has_read_before = self.revision > 0;
        for StoredRow {
            key,
            revision,
            text,
        } in &rows
        {
            self.revision = self.revision.max(*revision);
            match self.stored.read_record(key, text.as_deref()) {
                Ok(()) => {}
                Err(Unreadable::Newer) => self.report(Some(Trouble::SaveFromNewerVersion)),
                Err(Unreadable::Damaged) => {
                    let backup = rows.iter().find(|row| row.key == backup_key(key));
                    // If the backup is not among the new rows, what this tab read earlier is a good
                    // copy, and at least as recent.
                    let restored = match backup {
                        Some(row) => self.stored.read_record(key, row.text.as_deref()).is_ok(),
                        None => has_read_before && BACKED_UP.contains(&key.as_str()),
                    };
                    self.report(Some(if restored {
                        Trouble::Restored
                    } else {
                        Trouble::Lost
                    }));
                    damaged.push((key, text.as_deref().unwrap_or_default()));
                }
            }
        }
        match self.current == base {
            true => self.current = self.stored.clone(),
            false if rows.is_empty() => {}
            false => self
                .current
                .catch_up(&base, &self.stored, self.temporary_writer.as_deref()),
        }
        for (key, text) in damaged {
            self.current.set_aside(&format!("damaged/{key}"), text);
            self.damaged.push(key.clone());
            if key == "career" {
                self.current.recover_from_older_career();
            }
        }
    }

    fn unwritten(&self) -> Vec<StoredRow> {
        if self.trouble == Some(Trouble::SaveFromNewerVersion) {
            return Vec::new();
        }
        let mut keys = self.current.changes_from(&self.stored);
        keys.extend(self.damaged.iter().cloned());
        let row = |key: String| StoredRow {
            revision: self.revision + 1,
            text: self.current.write_record(&key),
            key,
        };
        keys.into_iter().map(row).collect()
    }
}

impl Save {
    /// Notes that the career was damaged, which means that the one in use now may lack the latest
    /// progress.
    fn recover_from_older_career(&mut self) {
        // The device takes a new writer. A server or an export may hold higher counters for the old
        // one, which would hide new coins.
        edit(&mut self.device, |device| device.writer = None);
        // Each server is asked for the whole career again, which brings back what is missing.
        edit(&mut self.accounts, |accounts| {
            for account in &mut accounts.joined {
                account.sync.career_cursor = Cursor::default();
            }
        });
    }
}
