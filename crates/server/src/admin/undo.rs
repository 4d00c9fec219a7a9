//! Undoing one of the operator's actions.

use super::Operator;
use super::log::NewLogEntry;
use crate::boards::ladder;
use crate::database::Transaction;
use crate::players::{hidden_names, names};
use crate::queries;
use crate::queries::operator::LogEntry;
use crate::refusal::{Refusal, Result};
use chefdash_formats::wire::ErrorCode;
use serde::{Deserialize, Serialize};

/// A condition that a thing can be put in. The log stores the condition from before each action, so
/// a variant must keep its name.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Condition {
    /// The action only closed reports. Every undo opens the reports that its action closed.
    Unchanged,
    ScoreState(String),
    PackHidden(bool),
    NameHidden(bool),
    Banned(bool),
    PlayerName(String),
    ClubName(String),
}

impl Condition {
    /// Gives the thing with the id `subject` this condition. Its player must be locked.
    pub async fn apply(&self, transaction: &mut Transaction, subject: &str) -> Result<()> {
        match self {
            Self::Unchanged => {}
            Self::ScoreState(state) => {
                let score = subject.parse().unwrap_or(-1);
                queries::scores::set_state(transaction, score, state).await?;
                if let Some(owner) = queries::scores::owner(transaction, score).await? {
                    ladder::refresh(transaction, &owner.list, &owner.player).await?;
                }
            }
            Self::PackHidden(is_hidden) => {
                queries::gallery::set_hidden(transaction, subject, *is_hidden).await?
            }
            Self::NameHidden(true) => hidden_names::hide(transaction, subject).await?,
            Self::NameHidden(false) => hidden_names::restore(transaction, subject).await?,
            Self::Banned(is_banned) => {
                queries::players::set_banned(transaction, subject, *is_banned).await?;
                ladder::refresh_all(transaction, subject).await?;
            }
            Self::PlayerName(name) => names::store(transaction, subject, name).await?,
            Self::ClubName(name) => queries::clubs::rename(transaction, subject, name).await?,
        }
        Ok(())
    }
}

fn cannot_undo(message: impl std::fmt::Display) -> Refusal {
    Refusal::new(ErrorCode::CannotUndo, message)
}

impl Operator<'_> {
    /// Undoes the action that has this id in the log, and returns the log's new entry.
    pub async fn undo(&self, entry_id: i64) -> Result<LogEntry> {
        let no_entry = || cannot_undo(format!("the log has no entry {entry_id}"));
        let row = queries::operator::find_undo(&mut *self.database.read().await?, entry_id).await?;
        let row = row.ok_or_else(no_entry)?;
        let Some(player) = row.player.filter(|_| !row.undo.is_empty()) else {
            return Err(cannot_undo("that kind of action cannot be undone"));
        };
        // The entry is read again under the player's lock, so that two undos cannot both go through.
        let mut transaction = self.begin_for(&player).await?;
        let entry = queries::operator::log(&mut transaction, entry_id, 1)
            .await?
            .pop();
        let entry = entry
            .filter(|entry| entry.id == entry_id)
            .ok_or_else(no_entry)?;
        if entry.is_undone {
            return Err(cannot_undo("that has been undone already"));
        }
        if !entry.can_undo {
            return Err(cannot_undo(
                "a later action changed the same thing; undo that one first",
            ));
        }
        let before: Condition = serde_json::from_str(&row.undo)?;
        before.apply(&mut transaction, &row.subject).await?;
        queries::reports::reopen(&mut transaction, entry_id).await?;
        queries::operator::mark_undone(&mut transaction, entry_id).await?;
        let entry = NewLogEntry {
            action: "undo",
            kind: &row.kind,
            subject: &row.subject,
            player: &player,
            description: format!("Undid: {}", row.description),
            before: None,
        };
        self.log_and_commit(transaction, entry).await
    }
}
