//! What an operator can set.

use crate::secrets::JoinCode;
use crate::{clock, limits};
use axum::http::HeaderValue;
use ipnet::IpNet;

pub struct Config {
    /// The address at which players reach the game, if that is known.
    pub public_url: Option<String>,
    /// The proxies whose `X-Forwarded-For` header is believed.
    pub trusted_proxies: Vec<IpNet>,
    /// The other sites whose copies of the game may use this server.
    pub origins: Vec<HeaderValue>,
    /// The host and port at which other nodes reach this one.
    pub node_address: String,
    /// The bearer token that `/metrics` requires. Without one, only this machine may read it.
    pub metrics_token: Option<String>,
    /// If there is a join code, only those who know it can become players or open rooms.
    pub join_code: Option<JoinCode>,
    /// How players can reach the operator.
    pub contact: Option<String>,
    /// The operator's message to players, such as the server's rules.
    pub notice: Option<String>,
    /// How many daily backups of a SQLite file are kept. With 0, none is made.
    pub kept_backups: usize,
    /// The age in days at which a Daily's board is deleted. With `None`, it is kept for ever.
    pub kept_daily_days: Option<u32>,
    /// The clock, which returns Unix milliseconds.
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
            join_code: None,
            contact: None,
            notice: None,
            kept_backups: limits::KEPT_BACKUPS,
            kept_daily_days: None,
            clock: Box::new(clock::steady(false)),
        }
    }
}
