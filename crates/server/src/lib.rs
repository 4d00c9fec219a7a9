//! The server: players, boards, clubs, saves, the gallery and rooms, on SQLite or PostgreSQL.
//! `docs/online.md` describes its API.
//!
//! This crate is internal to the game and has no stable API.

#[macro_use]
mod database;

pub mod admin;
mod batch;
mod boards;
mod clubs;
mod gallery;
mod http;
pub mod limits;
mod players;
mod refusal;
mod reports;
pub mod rooms;
mod rounds;
mod saves;

pub use database::Database;
pub use http::{Peer, serve};
pub use refusal::Refusal;

use chefdash_rules::modes::daily::Day;
use ipnet::IpNet;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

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
    /// Gives Unix milliseconds.
    pub clock: Box<dyn Fn() -> i64 + Send + Sync>,
}

impl Default for Config {
    fn default() -> Self {
        let clock = || {
            SystemTime::now()
                .duration_since(UNIX_EPOCH)
                .map_or(0, |own| own.as_millis() as i64)
        };
        Self {
            public_url: None,
            trusted_proxies: Vec::new(),
            origins: Vec::new(),
            node_address: String::new(),
            clock: Box::new(clock),
        }
    }
}

/// One node. Nodes share nothing but the database.
pub struct Server {
    database: Database,
    config: Config,
    rates: limits::Rates,
    metrics: http::Metrics,
    rooms: rooms::Rooms,
    tokens: batch::Queue<http::Token>,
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
            metrics: Default::default(),
            rooms: Default::default(),
            tokens: Default::default(),
            tickets: Default::default(),
            entrants: Default::default(),
        })
    }

    /// The API under `/api/v1`, and `/healthz`, `/readyz` and `/metrics`. Each request needs a [`Peer`],
    /// and a room's socket needs [`serve`], which gives one.
    pub fn router(self: &Arc<Self>) -> axum::Router {
        http::router(self)
    }

    /// Forgets what has expired. Every node calls it now and then.
    pub async fn sweep(&self) -> Result<()> {
        self.rates.prune();
        let (now, mut write) = (self.now(), self.database.write().await?);
        run!(
            write,
            "DELETE FROM tickets WHERE issued < $1",
            now - limits::TICKET_KEPT_MS
        )?;
        run!(write, "DELETE FROM pairings WHERE expires <= $1", now)?;
        run!(write, "DELETE FROM wrong_guesses WHERE expires <= $1", now)?;
        rooms::sweep(&mut write, now).await?;
        Ok(write.commit().await?)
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
    tokio::task::spawn_blocking(work)
        .await
        .map_err(Refusal::internal)?
}
