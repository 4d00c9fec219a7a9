//! The state that all of a node's handlers share.

use crate::activity::Activity;
use crate::config::Config;
use crate::database::{Database, Transaction};
use crate::limits::budget::Budget;
use crate::limits::rates::Rates;
use crate::queries;
use crate::queries::devices::Account;
use crate::refusal::{Refusal, Result};
use std::sync::Arc;

pub struct Node {
    pub database: Arc<Database>,
    pub config: Config,
    pub rates: Rates,
    pub budget: Budget,
    pub activity: Activity,
}

/// The extractor that gives a handler its [`Node`].
pub type NodeState = axum::extract::State<Arc<Node>>;

impl Node {
    pub fn new(database: Database, config: Config) -> Arc<Self> {
        let database = Arc::new(database);
        Arc::new(Self {
            database,
            config,
            rates: Rates::default(),
            budget: Budget::default(),
            activity: Activity::default(),
        })
    }

    /// The time in Unix milliseconds.
    pub fn now(&self) -> i64 {
        (self.config.clock)()
    }

    pub async fn find_account(&self, token_hash: &str) -> Result<Option<Account>> {
        let mut connection = self.database.read().await?;
        Ok(queries::devices::find_account(&mut connection, token_hash).await?)
    }

    /// Begins a transaction with the player locked, so that no other request changes their data.
    pub async fn begin_for(&self, account: &Account) -> Result<Transaction> {
        let mut transaction = self.database.begin().await?;
        if !queries::players::lock(&mut transaction, &account.id).await? {
            return Err(Refusal::unknown_token());
        }
        Ok(transaction)
    }
}
