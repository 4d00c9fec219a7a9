//! The log of what the operator has done.

use super::Operator;
use super::undo::Condition;
use crate::database::Transaction;
use crate::queries;
use crate::queries::operator::{LogEntry, NewLogRow};
use crate::refusal::Result;
use std::path::Path;

/// The most entries that are listed at once.
const LISTED: i64 = 200;

pub(super) struct NewLogEntry<'a> {
    pub action: &'a str,
    /// The kind and the id of the thing that was acted on.
    pub kind: &'a str,
    pub subject: &'a str,
    /// The id of the player whose thing it is, or an empty string.
    pub player: &'a str,
    pub description: String,
    /// The condition that the thing was in, or `None` if the action cannot be undone.
    pub before: Option<Condition>,
}

impl Operator<'_> {
    /// Lists the latest entries, newest first.
    pub async fn log(&self) -> Result<Vec<LogEntry>> {
        Ok(queries::operator::log(&mut *self.database.read().await?, i64::MAX, LISTED).await?)
    }

    /// Notes that a backup was restored, which explains why the entries before it may not match what
    /// is hidden or banned now.
    pub(crate) async fn log_restore(&self, backup: &Path) -> Result<LogEntry> {
        let name = backup.file_name().unwrap_or_default().to_string_lossy();
        let entry = NewLogEntry {
            action: "restore-backup",
            kind: "backup",
            subject: &name,
            player: "",
            description: format!(
                "Restored the backup {name}. What was done after it was made is missing from this log."
            ),
            before: None,
        };
        self.log_and_commit(self.database.begin().await?, entry)
            .await
    }

    pub(super) async fn write_log(
        &self,
        transaction: &mut Transaction,
        entry: NewLogEntry<'_>,
    ) -> Result<LogEntry> {
        let NewLogEntry {
            action,
            kind,
            subject,
            player,
            description,
            before,
        } = entry;
        let undo_json = before
            .as_ref()
            .map(serde_json::to_string)
            .transpose()?
            .unwrap_or_default();
        let row = NewLogRow {
            done: self.now,
            session: self.session,
            action,
            kind,
            subject,
            player,
            description: &description,
            undo: &undo_json,
        };
        let id = queries::operator::insert_log_entry(transaction, row).await?;
        Ok(LogEntry {
            id,
            done: self.now,
            session: self.session.into(),
            action: action.into(),
            kind: kind.into(),
            subject: subject.into(),
            description,
            is_undone: false,
            can_undo: before.is_some(),
        })
    }

    pub(super) async fn log_and_commit(
        &self,
        mut transaction: Transaction,
        entry: NewLogEntry<'_>,
    ) -> Result<LogEntry> {
        let entry = self.write_log(&mut transaction, entry).await?;
        transaction.commit().await?;
        Ok(entry)
    }
}
