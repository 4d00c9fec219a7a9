//! Everything that an operator can look at and do. The command line and the operator's page both
//! call this, and it works straight on the database, while nodes may be running on it.

mod actions;
mod cases;
mod log;
mod search;
mod sessions;
mod stats;
mod undo;

pub use crate::queries::activity::Retention;
pub use crate::queries::operator::{LogEntry, OperatorSession};
pub use actions::OperatorAction;
pub use cases::Case;
pub use search::{Found, NamedKind};
pub use stats::Stats;

use crate::calendar;
use crate::database::{Database, Transaction};
use crate::queries;
use crate::refusal::{Refusal, Result};
use chefdash_formats::wire::ErrorCode;

/// The operator at work, for one command or one request.
pub struct Operator<'a> {
    database: &'a Database,
    /// The id of the page's session, or an empty string for the command line.
    session: &'a str,
    now: i64,
}

impl<'a> Operator<'a> {
    pub fn at_command_line(database: &'a Database) -> Self {
        Self::without_session(database, calendar::system_time())
    }

    /// An operator who is not signed in to the page. The log credits the command line with what they do.
    pub fn without_session(database: &'a Database, now: i64) -> Self {
        Self::new(database, "", now)
    }

    pub fn new(database: &'a Database, session: &'a str, now: i64) -> Self {
        Self {
            database,
            session,
            now,
        }
    }

    /// Begins a transaction with the player locked.
    async fn begin_for(&self, player: &str) -> Result<Transaction> {
        let mut transaction = self.database.begin().await?;
        if !queries::players::lock(&mut transaction, player).await? {
            return Err(not_found(ErrorCode::UnknownPlayer, "player", player));
        }
        Ok(transaction)
    }
}

fn not_found(error: ErrorCode, thing: &str, id: &str) -> Refusal {
    Refusal::new(error, format!("there is no {thing} {id}"))
}
