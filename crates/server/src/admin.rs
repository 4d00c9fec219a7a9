//! The operator's commands. They work straight on the database, while nodes may be running on it.

use crate::boards::ladder;
use crate::boards::level::{BoardLevel, list_name, normalise_pack_id};
use crate::database::{Database, Transaction};
use crate::players::{hidden_names, names};
use crate::queries::scores::ScoreState;
use crate::refusal::{Refusal, Result};
use crate::{queries, secrets};
use chefdash_career::progress::Class;
use chefdash_formats::wire::{ErrorCode, Subject};
use std::ops::Range;

pub use crate::queries::reports::Case;

/// A list for the operator shows at most this many cases, the oldest ones.
pub const LISTED: i64 = 200;

fn not_found(kind: Subject, description: &str) -> Refusal {
    let error = match kind {
        Subject::Score => ErrorCode::UnknownScore,
        Subject::Name => ErrorCode::UnknownPlayer,
        Subject::Pack => ErrorCode::UnknownPack,
    };
    Refusal::new(error, format!("there is no {description}"))
}

impl Database {
    /// Lists what has been reported and still exists.
    pub async fn reports(&self) -> Result<Vec<Case>> {
        Ok(queries::reports::reported_cases(&mut *self.read().await?, LISTED).await?)
    }

    /// Lists the scores that are held because they were too fast for a person.
    pub async fn held(&self) -> Result<Vec<Case>> {
        Ok(queries::reports::held_cases(&mut *self.read().await?, LISTED).await?)
    }

    async fn begin_for(&self, player: &str) -> Result<Transaction> {
        let mut transaction = self.begin().await?;
        if !queries::players::lock(&mut transaction, player).await? {
            return Err(not_found(Subject::Name, &format!("player {player}")));
        }
        Ok(transaction)
    }

    /// Hides or shows a score, a name or a pack, and closes its reports. Showing a held score lists it.
    pub async fn set_hidden(&self, kind: Subject, id: &str, hidden: bool) -> Result<()> {
        match kind {
            Subject::Score => self.set_score_hidden(id, hidden).await,
            Subject::Name => self.set_name_hidden(id, hidden).await,
            Subject::Pack => self.set_pack_hidden(id, hidden).await,
        }
    }

    async fn set_score_hidden(&self, id: &str, hidden: bool) -> Result<()> {
        let score = id.parse().unwrap_or(-1);
        let owner = queries::scores::owner(&mut *self.read().await?, score).await?;
        let owner = owner.ok_or_else(|| not_found(Subject::Score, &format!("score {id}")))?;
        let state = if hidden {
            ScoreState::Hidden
        } else {
            ScoreState::Listed
        };
        let mut transaction = self.begin_for(&owner.player).await?;
        queries::scores::set_state(&mut transaction, score, state.id()).await?;
        ladder::refresh(&mut transaction, &owner.list, &owner.player).await?;
        close_reports_and_commit(transaction, Subject::Score, &score.to_string()).await
    }

    async fn set_name_hidden(&self, player: &str, hidden: bool) -> Result<()> {
        let mut transaction = self.begin_for(player).await?;
        if hidden {
            hidden_names::hide(&mut transaction, player).await?;
        } else {
            hidden_names::restore(&mut transaction, player).await?;
        }
        close_reports_and_commit(transaction, Subject::Name, player).await
    }

    async fn set_pack_hidden(&self, id: &str, hidden: bool) -> Result<()> {
        let mut transaction = self.begin().await?;
        let whole_id =
            queries::gallery::set_hidden(&mut transaction, &normalise_pack_id(id), hidden).await?;
        let whole_id = whole_id.ok_or_else(|| not_found(Subject::Pack, &format!("pack {id}")))?;
        close_reports_and_commit(transaction, Subject::Pack, &whole_id).await
    }

    /// Closes the reports of a score, a name or a pack, and changes nothing else.
    pub async fn dismiss(&self, kind: Subject, id: &str) -> Result<()> {
        if queries::reports::delete_about(&mut *self.writer().await?, kind.id(), id).await? == 0 {
            return Err(not_found(kind, &format!("report of {} {id}", kind.id())));
        }
        Ok(())
    }

    /// A banned player is on no board and in no club's list, and their packs are not shown. Nothing is deleted.
    pub async fn set_banned(&self, player: &str, banned: bool) -> Result<()> {
        let mut transaction = self.begin_for(player).await?;
        queries::players::set_banned(&mut transaction, player, banned).await?;
        ladder::refresh_all(&mut transaction, player).await?;
        Ok(transaction.commit().await?)
    }

    /// Renames a player, even to a name that the filter for rude words refuses.
    pub async fn rename(&self, player: &str, name: &str) -> Result<()> {
        let mut transaction = self.begin_for(player).await?;
        names::store(&mut transaction, player, &names::tidy(name)?).await?;
        Ok(transaction.commit().await?)
    }

    /// Gives the player a new recovery code, which replaces the previous one.
    pub async fn recover(&self, player: &str) -> Result<String> {
        let code = secrets::long_code();
        let mut transaction = self.begin_for(player).await?;
        queries::players::set_recovery_code(&mut transaction, player, &secrets::hash(&code))
            .await?;
        transaction.commit().await?;
        Ok(code)
    }

    /// Hides the scores that were sent to a board in a period of Unix milliseconds, and counts them.
    pub async fn void(&self, board: &str, period: Range<i64>) -> Result<u64> {
        let board = BoardLevel::find(self, board).await?.board;
        let Range { start, end } = period;
        let mut count = 0;
        for list in Class::ALL.map(|class| list_name(&board, class)) {
            let players =
                queries::scores::players_in_period(&mut *self.read().await?, &list, start, end)
                    .await?;
            // Each player gets a transaction of their own, so that play can go on meanwhile.
            for player in players {
                let mut transaction = self.begin().await?;
                queries::players::lock(&mut transaction, &player).await?;
                count +=
                    queries::scores::hide_in_period(&mut transaction, &player, &list, start, end)
                        .await?;
                ladder::refresh(&mut transaction, &list, &player).await?;
                transaction.commit().await?;
            }
        }
        Ok(count)
    }
}

async fn close_reports_and_commit(
    mut transaction: Transaction,
    kind: Subject,
    id: &str,
) -> Result<()> {
    queries::reports::delete_about(&mut transaction, kind.id(), id).await?;
    Ok(transaction.commit().await?)
}
