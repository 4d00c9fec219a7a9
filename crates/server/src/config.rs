//! What an operator can set.

use crate::clock;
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
            clock: Box::new(clock::steady(false)),
        }
    }
}
