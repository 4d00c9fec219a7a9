//! The changes that an operator can make. Each takes a whole id, and is written to the log.

use super::cases::pack_name;
use super::log::NewLogEntry;
use super::undo::Condition;
use super::{Operator, not_found};
use crate::boards::ladder;
use crate::boards::level::{BoardLevel, list_name};
use crate::database::{Connection, Transaction};
use crate::players::names;
use crate::queries::operator::LogEntry;
use crate::queries::scores::ScoreState;
use crate::refusal::Result;
use crate::{queries, secrets};
use chefdash_career::progress::Class;
use chefdash_formats::wire::{ErrorCode, Subject};
use serde::Deserialize;
use std::ops::Range;

/// The actions that can be undone.
#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum OperatorAction {
    /// Hides a score, a name or a pack, and closes its reports.
    Hide {
        kind: Subject,
        id: String,
    },
    /// Shows a hidden thing again, or lists a held score, and closes its reports.
    Restore {
        kind: Subject,
        id: String,
    },
    /// Closes a thing's reports, and changes nothing else.
    Dismiss {
        kind: Subject,
        id: String,
    },
    /// Takes a player off every board and every club's list, and hides their packs.
    Ban {
        id: String,
    },
    Unban {
        id: String,
    },
    /// Gives a player any name, even one that the filter for rude words refuses.
    Rename {
        id: String,
        name: String,
    },
    RenameClub {
        id: String,
        name: String,
    },
}

impl OperatorAction {
    /// The id of the thing that is acted on.
    pub(crate) fn id(&self) -> &str {
        let (Self::Hide { id, .. }
        | Self::Restore { id, .. }
        | Self::Dismiss { id, .. }
        | Self::Ban { id }
        | Self::Unban { id }
        | Self::Rename { id, .. }
        | Self::RenameClub { id, .. }) = self;
        id
    }
}

/// A score, a name or a pack, as it is before an action.
struct Target {
    player: String,
    /// The words for the thing in the log, such as `the pack "Lunch"`.
    label: String,
    condition: Condition,
}

async fn player_name(connection: &mut Connection, player: &str) -> Result<String> {
    let name = queries::players::name(connection, player).await?;
    name.ok_or_else(|| not_found(ErrorCode::UnknownPlayer, "player", player))
}

impl Target {
    async fn find(connection: &mut Connection, kind: Subject, id: &str) -> Result<Self> {
        Ok(match kind {
            Subject::Score => {
                let score = id.parse().unwrap_or(-1);
                let owner = queries::scores::owner(connection, score).await?;
                let state = queries::scores::state(connection, score).await?;
                let (owner, state) = owner
                    .zip(state)
                    .ok_or_else(|| not_found(ErrorCode::UnknownScore, "score", id))?;
                let name = player_name(connection, &owner.player).await?;
                Self {
                    player: owner.player,
                    label: format!("score {id} of “{name}” on {}", owner.list),
                    condition: Condition::ScoreState(state),
                }
            }
            Subject::Name => Self {
                player: id.into(),
                label: format!("the name “{}”", player_name(connection, id).await?),
                condition: Condition::Unchanged,
            },
            Subject::Pack => {
                let pack = queries::operator::pack_contents(connection, id).await?;
                let pack = pack.ok_or_else(|| not_found(ErrorCode::UnknownPack, "pack", id))?;
                Self {
                    player: pack.author,
                    label: format!("the pack “{}”", pack_name(&pack.name)),
                    condition: Condition::PackHidden(pack.is_hidden),
                }
            }
        })
    }
}

impl Operator<'_> {
    /// Carries out an action, and returns its entry in the log.
    pub async fn carry_out(&self, action: &OperatorAction) -> Result<LogEntry> {
        match action {
            OperatorAction::Hide { kind, id } => self.set_hidden(*kind, id, true).await,
            OperatorAction::Restore { kind, id } => self.set_hidden(*kind, id, false).await,
            OperatorAction::Dismiss { kind, id } => self.dismiss(*kind, id).await,
            OperatorAction::Ban { id } => self.set_banned(id, true).await,
            OperatorAction::Unban { id } => self.set_banned(id, false).await,
            OperatorAction::Rename { id, name } => self.rename(id, name).await,
            OperatorAction::RenameClub { id, name } => self.rename_club(id, name).await,
        }
    }

    /// Locks the target's player, and then reads the target again, since it may have changed.
    async fn begin_on(&self, kind: Subject, id: &str) -> Result<(Transaction, Target)> {
        let player = Target::find(&mut *self.database.read().await?, kind, id)
            .await?
            .player;
        let mut transaction = self.begin_for(&player).await?;
        let target = Target::find(&mut transaction, kind, id).await?;
        Ok((transaction, target))
    }

    pub async fn set_hidden(&self, kind: Subject, id: &str, is_hidden: bool) -> Result<LogEntry> {
        let (mut transaction, mut target) = self.begin_on(kind, id).await?;
        let wanted = match kind {
            Subject::Score if is_hidden => Condition::ScoreState(ScoreState::Hidden.id().into()),
            Subject::Score => Condition::ScoreState(ScoreState::Listed.id().into()),
            Subject::Name => Condition::NameHidden(is_hidden),
            Subject::Pack => Condition::PackHidden(is_hidden),
        };
        wanted.apply(&mut transaction, id).await?;
        // Hiding a name twice changes it only once, so only a changed name has anything to undo.
        if kind == Subject::Name {
            let label_after = Target::find(&mut transaction, kind, id).await?.label;
            if label_after != target.label {
                target.condition = Condition::NameHidden(!is_hidden);
            }
            if !is_hidden {
                target.label = label_after;
            }
        }
        let (action, verb) = if is_hidden {
            ("hide", "Hid")
        } else {
            ("restore", "Allowed")
        };
        let entry = NewLogEntry {
            action,
            kind: kind.id(),
            subject: id,
            player: &target.player,
            description: format!("{verb} {}.", target.label),
            before: Some(target.condition),
        };
        let entry = self.write_log(&mut transaction, entry).await?;
        queries::reports::close(&mut transaction, kind.id(), id, entry.id).await?;
        transaction.commit().await?;
        Ok(entry)
    }

    pub async fn dismiss(&self, kind: Subject, id: &str) -> Result<LogEntry> {
        let (mut transaction, target) = self.begin_on(kind, id).await?;
        let entry = NewLogEntry {
            action: "dismiss",
            kind: kind.id(),
            subject: id,
            player: &target.player,
            description: format!("Dismissed the reports of {}.", target.label),
            before: Some(Condition::Unchanged),
        };
        let entry = self.write_log(&mut transaction, entry).await?;
        if queries::reports::close(&mut transaction, kind.id(), id, entry.id).await? == 0 {
            return Err(not_found(
                ErrorCode::UnknownReport,
                "open report of",
                &target.label,
            ));
        }
        transaction.commit().await?;
        Ok(entry)
    }

    pub async fn set_banned(&self, player: &str, is_banned: bool) -> Result<LogEntry> {
        let mut transaction = self.begin_for(player).await?;
        let was_banned = queries::players::is_banned(&mut transaction, player).await?;
        Condition::Banned(is_banned)
            .apply(&mut transaction, player)
            .await?;
        let (action, verb) = if is_banned {
            ("ban", "Banned")
        } else {
            ("unban", "Lifted the ban on")
        };
        let entry = NewLogEntry {
            action,
            kind: "player",
            subject: player,
            player,
            description: format!("{verb} “{}”.", player_name(&mut transaction, player).await?),
            before: Some(Condition::Banned(was_banned)),
        };
        self.log_and_commit(transaction, entry).await
    }

    pub async fn rename(&self, player: &str, name: &str) -> Result<LogEntry> {
        let name = names::tidy(name)?;
        let mut transaction = self.begin_for(player).await?;
        let old_name = player_name(&mut transaction, player).await?;
        names::store(&mut transaction, player, &name).await?;
        let entry = NewLogEntry {
            action: "rename",
            kind: Subject::Name.id(),
            subject: player,
            player,
            description: format!("Renamed “{old_name}” to “{name}”."),
            before: Some(Condition::PlayerName(old_name)),
        };
        self.log_and_commit(transaction, entry).await
    }

    async fn rename_club(&self, club: &str, name: &str) -> Result<LogEntry> {
        let (name, no_club) = (names::tidy(name)?, || {
            not_found(ErrorCode::UnknownClub, "club", club)
        });
        let owner = queries::clubs::owner(&mut *self.database.read().await?, club).await?;
        let owner = owner.ok_or_else(no_club)?;
        let mut transaction = self.begin_for(&owner).await?;
        let old_name = queries::clubs::name(&mut transaction, club)
            .await?
            .ok_or_else(no_club)?;
        queries::clubs::rename(&mut transaction, club, &name).await?;
        let entry = NewLogEntry {
            action: "rename_club",
            kind: "club",
            subject: club,
            player: &owner,
            description: format!("Renamed the club “{old_name}” to “{name}”."),
            before: Some(Condition::ClubName(old_name)),
        };
        self.log_and_commit(transaction, entry).await
    }

    /// Gives the player a new recovery code, which replaces the previous one.
    pub async fn recover(&self, player: &str) -> Result<String> {
        let code = secrets::long_code();
        let mut transaction = self.begin_for(player).await?;
        queries::players::set_recovery_code(&mut transaction, player, &secrets::hash(&code))
            .await?;
        let name = player_name(&mut transaction, player).await?;
        let entry = NewLogEntry {
            action: "recover",
            kind: "player",
            subject: player,
            player,
            description: format!("Issued a recovery code for “{name}”."),
            before: None,
        };
        self.log_and_commit(transaction, entry).await?;
        Ok(code)
    }

    /// Hides the scores that were sent to a board in a period of Unix milliseconds, and counts them.
    pub async fn void(&self, board: &str, period: Range<i64>) -> Result<u64> {
        let database = self.database;
        let board = BoardLevel::find(database, board).await?.board;
        let Range { start, end } = period;
        let mut count = 0;
        for list in Class::ALL.map(|class| list_name(&board, class)) {
            let players =
                queries::scores::players_in_period(&mut *database.read().await?, &list, start, end)
                    .await?;
            // Each player gets a transaction of their own, so that play can go on meanwhile.
            for player in players {
                let mut transaction = database.begin().await?;
                queries::players::lock(&mut transaction, &player).await?;
                count +=
                    queries::scores::hide_in_period(&mut transaction, &player, &list, start, end)
                        .await?;
                ladder::refresh(&mut transaction, &list, &player).await?;
                transaction.commit().await?;
            }
        }
        let entry = NewLogEntry {
            action: "void",
            kind: "board",
            subject: &board,
            player: "",
            description: format!("Hid {count} of the scores on {board}."),
            before: None,
        };
        self.log_and_commit(database.begin().await?, entry).await?;
        Ok(count)
    }
}
