//! The server: players, boards, clubs, saves, the gallery and rooms, on SQLite or PostgreSQL.
//! `docs/online.md` describes its API.
//!
//! This crate is internal to the game and has no stable API.

#[macro_use]
mod database;

pub mod admin;
pub mod backups;
mod batch;
mod blocking;
mod boards;
pub mod clock;
mod clubs;
mod deletion;
mod gallery;
mod http;
pub mod limits;
mod players;
mod refusal;
mod reports;
pub mod rooms;
mod rounds;
mod saves;
mod upkeep;

pub use database::Database;
pub use database::sqlite::path_of as sqlite_path;
pub use http::{Peer, serve};
pub use refusal::Refusal;

use chefdash_rules::modes::daily::Day;
use ipnet::IpNet;
use std::sync::Arc;

const HOUR_MS: i64 = 3_600_000;
const DAY_MS: i64 = 24 * HOUR_MS;

pub struct Config {
    /// Where players reach the game, if that is known.
    pub public_url: Option<String>,
    /// Only these are believed about whom they speak for.
    pub trusted_proxies: Vec<IpNet>,
    /// Other sites whose copy of the game may use this server.
    pub origins: Vec<axum::http::HeaderValue>,
    /// Where other nodes reach this one: a host and a port.
    pub node_address: String,
    /// The bearer token that `/metrics` wants. With none, only this machine may read it.
    pub metrics_token: Option<String>,
    /// Gives Unix milliseconds.
    pub clock: Box<dyn Fn() -> i64 + Send + Sync>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            public_url: None,
            trusted_proxies: Vec::new(),
            origins: Vec::new(),
            node_address: String::new(),
            metrics_token: None,
            clock: Box::new(clock::steady(false)),
        }
    }
}

/// One node. Nodes share nothing but the database.
pub struct Server {
    database: Database,
    config: Config,
    rates: limits::Rates,
    budget: http::Budget,
    metrics: http::Metrics,
    rooms: rooms::Rooms,
    tokens: batch::Queue<http::Token>,
    probes: batch::Queue<http::WriteProbe>,
    tickets: batch::Queue<rounds::TicketOf>,
    entrants: batch::Queue<rounds::Entrant>,
}

type State = axum::extract::State<Arc<Server>>;
type Result<T, E = Refusal> = std::result::Result<T, E>;

impl Server {
    pub fn new(database: Database, config: Config) -> Arc<Self> {
        Arc::new(Self {
            database,
            config,
            rates: Default::default(),
            budget: Default::default(),
            metrics: Default::default(),
            rooms: Default::default(),
            tokens: Default::default(),
            probes: Default::default(),
            tickets: Default::default(),
            entrants: Default::default(),
        })
    }

    /// The API under `/api/v1`, and `/healthz`, `/readyz` and `/metrics`. Each request needs a [`Peer`],
    /// and a room's socket needs [`serve`], which gives one.
    pub fn router(self: &Arc<Self>) -> axum::Router {
        http::router(self)
    }

    /// Takes no new room, waits for the rounds in those that it has, and leaves them to other nodes.
    pub async fn drain(&self) {
        self.rooms.drain().await;
    }

    pub async fn close(&self) {
        self.database.close().await;
    }

    fn now(&self) -> i64 {
        (self.config.clock)()
    }
}

/// The day that it is in Greenwich.
fn day_at(unix_ms: i64) -> Day {
    /// 31 December 2025.
    const EVE: i64 = 20_453;
    Day((unix_ms / DAY_MS - EVE).clamp(1, Day::LAST.0.into()) as u32)
}

/// Runs work that would hold up other requests.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    blocking::SIMULATIONS.run(work).await
}
