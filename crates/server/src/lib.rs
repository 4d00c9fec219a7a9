//! The server: players, boards, clubs, saves, the gallery and rooms, on SQLite or PostgreSQL.
//!
//! The modules import one way, in the order in which they are declared here. This crate is
//! internal to the game and has no stable API.

// The foundations, which know nothing about the game's data.
mod calendar;
mod log_rate;
mod typed_text;

mod secrets;

// Storage.
#[macro_use]
mod database;

mod queries;

// What every handler uses: errors, limits, the node's shared state, and extractors.
mod refusal;

pub mod limits;

mod activity;

mod batch;
pub mod clock;
mod config;

mod node;

mod http;

// The features.
mod pack_texts;
mod players;

mod boards;
mod clubs;
mod rounds;
mod saves;

mod gallery;

// What spans several features.
mod accounts;
pub mod admin;
pub mod backups;
mod operator_page;

mod reports;
mod upkeep;

pub mod rooms;

mod router;

pub use config::Config;
pub use database::Database;
pub use database::sqlite::path_of as sqlite_path;
pub use http::{Peer, serve, serve_with_later_listeners};
pub use refusal::Refusal;
pub use secrets::{JoinCode, hash as hash_secret, id as new_secret};

use std::sync::Arc;

/// One node of the server. Several nodes can run at once, and they share nothing but the database.
pub struct Server {
    services: router::Services,
}

impl Server {
    pub fn new(database: Database, config: Config) -> Arc<Self> {
        let services = router::Services::new(node::Node::new(database, config));
        Arc::new(Self { services })
    }

    /// Returns the API under `/api/v1`, with `/operator/`, `/healthz`, `/readyz` and `/metrics`.
    ///
    /// Each request needs a [`Peer`] as an extension, which [`serve`] adds. A room's socket works
    /// only through [`serve`].
    pub fn router(self: &Arc<Self>) -> axum::Router {
        router::build(&self.services)
    }

    /// Returns the operator, at work on this node's database and by its clock.
    pub fn operator(&self) -> admin::Operator<'_> {
        let node = &self.services.node;
        admin::Operator::without_session(&node.database, node.now())
    }

    /// Sweeps, backs up and checkpoints the database for as long as the node serves. It never returns.
    pub async fn run_upkeep(&self) {
        upkeep::run(&self.services.node).await;
    }

    /// Makes today's backup and prunes old Dailies, as far as the [`Config`] asks for either.
    pub async fn do_daily_upkeep(&self) -> anyhow::Result<()> {
        backups::daily::make_if_due(&self.services.node).await?;
        Ok(boards::old_dailies::prune(&self.services.node).await?)
    }

    /// Writes the notes for the charts, and deletes every row that has expired.
    pub async fn sweep(&self) -> Result<(), Refusal> {
        upkeep::sweep(&self.services.node).await
    }

    /// Stops opening rooms, waits for their rounds to end, and leaves the rooms to other nodes.
    pub async fn drain(&self) {
        self.services.rooms.drain().await;
    }

    pub async fn close(&self) {
        let node = &self.services.node;
        if let Err(cause) = node.activity.write(&node.database).await {
            tracing::warn!(%cause, "the last minute is missing from the operator's charts");
        }
        node.database.close().await;
    }
}
