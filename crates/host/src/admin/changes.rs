//! The operator's commands that change something.

use crate::terminal::plain;
use anyhow::{Context, Result};
use chefdash_formats::wire::Subject;
use chefdash_server::admin::{NamedKind, Operator, OperatorAction};
use std::io::Write;
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

#[derive(clap::Args)]
pub struct Target {
    /// score, name or pack
    #[arg(value_parser = subject)]
    kind: Subject,
    /// The number of the score, the player whose name it is, or the pack
    id: String,
}

#[derive(clap::Subcommand)]
pub enum ChangeCommand {
    /// Hide a score, a name or a pack, and close its reports
    Hide(Target),
    /// Show a hidden score, name or pack again, or list a held score, and close its reports
    Restore(Target),
    /// Close the reports of a score, a name or a pack, and leave it as it is
    Dismiss(Target),
    /// Take a player off every board, and hide their packs
    Ban { player: String },
    /// Lift a ban
    Unban { player: String },
    /// Give a player any name, even one that the filter refuses
    Rename { player: String, name: String },
    /// Give a club any name
    RenameClub { club: String, name: String },
    /// Print a new recovery code for a player who has lost theirs
    Recover { player: String },
    /// Undo the action that has this number in the log
    Undo { entry: i64 },
    /// Hide the scores that a board was sent in a period
    Void {
        /// The name of the board, such as campaign/1
        board: String,
        /// A date in Greenwich, or a time such as 2027-01-04T12:00:00Z
        #[arg(long, value_name = "DATE", value_parser = unix_ms)]
        from: i64,
        /// The date or time at which the period is over [default: no end]
        #[arg(long, value_name = "DATE", value_parser = unix_ms)]
        until: Option<i64>,
    },
    /// End a session of the operator's page. Without one, end them all and turn the page off
    SignOut { session: Option<String> },
}

fn subject(text: &str) -> Result<Subject> {
    Subject::ALL
        .into_iter()
        .find(|subject| subject.id().eq_ignore_ascii_case(text))
        .context("it is score, name or pack")
}

fn unix_ms(text: &str) -> Result<i64> {
    let midnight = if text.contains(':') { "" } else { "T00:00:00Z" };
    Ok(OffsetDateTime::parse(&format!("{text}{midnight}"), &Rfc3339)?.unix_timestamp() * 1000)
}

impl Target {
    async fn whole_id(&self, operator: &Operator<'_>) -> Result<String> {
        Ok(match self.kind {
            Subject::Score => self
                .id
                .trim()
                .parse::<i64>()
                .context("a score is given by its number")?
                .to_string(),
            Subject::Name => operator.resolve(NamedKind::Player, &self.id).await?,
            Subject::Pack => operator.resolve(NamedKind::Pack, &self.id).await?,
        })
    }
}

impl ChangeCommand {
    pub async fn run(&self, operator: &Operator<'_>, out: &mut dyn Write) -> Result<()> {
        let player_id = async |typed: &str| operator.resolve(NamedKind::Player, typed).await;
        let action = match self {
            Self::Hide(target) => OperatorAction::Hide {
                kind: target.kind,
                id: target.whole_id(operator).await?,
            },
            Self::Restore(target) => OperatorAction::Restore {
                kind: target.kind,
                id: target.whole_id(operator).await?,
            },
            Self::Dismiss(target) => OperatorAction::Dismiss {
                kind: target.kind,
                id: target.whole_id(operator).await?,
            },
            Self::Ban { player } => OperatorAction::Ban {
                id: player_id(player).await?,
            },
            Self::Unban { player } => OperatorAction::Unban {
                id: player_id(player).await?,
            },
            Self::Rename { player, name } => OperatorAction::Rename {
                id: player_id(player).await?,
                name: name.clone(),
            },
            Self::RenameClub { club, name } => OperatorAction::RenameClub {
                id: operator.resolve(NamedKind::Club, club).await?,
                name: name.clone(),
            },
            Self::Recover { player } => {
                let code = operator.recover(&player_id(player).await?).await?;
                return Ok(writeln!(out, "{code}")?);
            }
            Self::Undo { entry } => {
                return Ok(writeln!(
                    out,
                    "{}",
                    plain(&operator.undo(*entry).await?.description)
                )?);
            }
            Self::Void { board, from, until } => {
                let count = operator
                    .void(board, *from..until.unwrap_or(i64::MAX))
                    .await?;
                return Ok(writeln!(out, "Scores hidden: {count}")?);
            }
            Self::SignOut { session } => {
                match session {
                    Some(session) => operator.end_session(session).await?,
                    None => operator.end_all_sessions().await?,
                }
                return Ok(writeln!(out, "Done.")?);
            }
        };
        let entry = operator.carry_out(&action).await?;
        writeln!(out, "{}", plain(&entry.description))?;
        Ok(writeln!(
            out,
            "Done. To take it back, use: undo {}",
            entry.id
        )?)
    }
}
