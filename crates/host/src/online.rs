//! The options of the server's API, and opening its database.

use crate::{node_address, terminal};
use anyhow::{Context, Result};
use axum::http::HeaderValue;
use chefdash_formats::wire::ServerConfig;
use chefdash_server::{Config, Database, Server};
use ipnet::IpNet;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(clap::Args)]
#[group(skip)]
pub struct DatabaseOption {
    /// sqlite:PATH or postgres://… [default: a SQLite file in your data folder]
    #[arg(
        long,
        value_name = "URL",
        env = "CHEFDASH_DATABASE",
        hide_env_values = true
    )]
    database: Option<String>,
}

impl DatabaseOption {
    pub fn url(&self) -> Result<String> {
        if let Some(url) = &self.database {
            return Ok(url.clone());
        }
        let folder = dirs::data_dir()
            .context("you have no data folder")?
            .join("chefdash");
        let mut builder = std::fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder
            .recursive(true)
            .create(&folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(format!(
            "sqlite:{}",
            folder.join("chefdash.sqlite").display()
        ))
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    source: DatabaseOption,
    /// Serve the game alone, with no API and no database
    #[arg(long, env = "CHEFDASH_OFFLINE", value_parser = clap::builder::BoolishValueParser::new())]
    offline: bool,
    /// Where players reach the game, if that is not this machine's address
    #[arg(long, value_name = "URL", env = "CHEFDASH_PUBLIC_URL", value_parser = web_address)]
    pub public_url: Option<String>,
    /// The address or network of a proxy whose X-Forwarded-For is believed
    #[arg(long, value_name = "ADDRESS", env = "CHEFDASH_TRUSTED_PROXY", value_delimiter = ',', value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    /// Another site whose pages may call the API, such as https://example.org
    #[arg(long, value_name = "ORIGIN", env = "CHEFDASH_ALLOW_ORIGIN", value_delimiter = ',', value_parser = origin)]
    allow_origin: Vec<HeaderValue>,
    /// Where other nodes reach this one, as HOST:PORT [default: the address that it serves on, or this machine's]
    #[arg(long, value_name = "ADDRESS", env = "CHEFDASH_NODE_ADDRESS", value_parser = host_and_port)]
    node_address: Option<String>,
    /// The bearer token that /metrics wants [default: none, and only this machine may read it]
    #[arg(long, value_name = "TOKEN", env = "CHEFDASH_METRICS_TOKEN", hide_env_values = true, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    metrics_token: Option<String>,
    /// What to log to standard error, as lines of JSON: off, error, warn, or info for every request
    #[arg(
        long,
        value_name = "LEVEL",
        env = "CHEFDASH_LOG",
        default_value = "warn"
    )]
    log: LevelFilter,
}

fn network(text: &str) -> Result<IpNet> {
    let text = text.trim();
    Ok(text
        .parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))?)
}

fn host_and_port(text: &str) -> Result<String> {
    let address: axum::http::uri::Authority = text.trim().parse()?;
    anyhow::ensure!(address.port().is_some(), "it must have a port");
    Ok(address.to_string())
}

fn web_address(text: &str) -> Result<String> {
    let address: axum::http::Uri = text.trim().parse()?;
    anyhow::ensure!(
        matches!(address.scheme_str(), Some("http" | "https")),
        "it must begin with http:// or https://"
    );
    Ok(address.to_string())
}

pub fn origin_of(address: &str) -> String {
    Vec::from_iter(address.split('/').take(3))
        .join("/")
        .to_ascii_lowercase()
}

fn origin(text: &str) -> Result<HeaderValue> {
    Ok(origin_of(&web_address(text)?).parse()?)
}

/// Reads a server's address. The result ends in `/`, and is safe to put in a page's
/// Content-Security-Policy.
pub fn server_address(text: &str) -> Result<String> {
    let address = web_address(text)?;
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-._~:/%".contains(letter);
    anyhow::ensure!(
        address.chars().all(is_plain),
        "it must be a host and a path, with no query or password"
    );
    Ok(format!("{}/", address.trim_end_matches('/')))
}

/// The file that tells the page where its server is.
pub const SERVER_CONFIG_FILE: &str = "online.json";

pub fn server_config(server: Option<&str>, invite: Option<String>) -> String {
    serde_json::json!(ServerConfig {
        server: server.map(String::from),
        invite,
        can_open_lan: false,
    })
    .to_string()
}

impl Options {
    /// Whether the operator has said that players come through a proxy.
    pub fn names_proxy(&self) -> bool {
        self.public_url.is_some() || !self.trusted_proxy.is_empty()
    }

    /// Opens the server. A database that the operator named has to open. If the default one cannot
    /// be opened, this returns `None`, and the game is served without online play.
    pub async fn open(&self, address: SocketAddr) -> Result<Option<Arc<Server>>> {
        if self.offline {
            return Ok(None);
        }
        // Only ChefDash's events are logged, because a library's could hold what a player sent.
        let ours = Targets::new().with_target("chefdash", self.log);
        let lines = tracing_subscriber::fmt::layer()
            .json()
            .flatten_event(true)
            .with_writer(std::io::stderr)
            .log_internal_errors(false);
        tracing_subscriber::registry().with(lines).with(ours).init();
        let opening = async {
            let url = self.source.url()?;
            anyhow::Ok((Database::open(&url).await?, url))
        };
        let (database, url) = match opening.await {
            Err(cause) if self.source.database.is_none() => {
                terminal::warn(&format!("Online play is off: {cause:#}"));
                return Ok(None);
            }
            opened => opened?,
        };
        let config = Config {
            public_url: self.public_url.clone(),
            trusted_proxies: self.trusted_proxy.clone(),
            origins: self.allow_origin.clone(),
            node_address: self
                .node_address
                .clone()
                .unwrap_or_else(|| node_address::find(address, &url).to_string()),
            metrics_token: self.metrics_token.clone(),
            clock: Box::new(chefdash_server::clock::steady(
                chefdash_server::sqlite_path(&url).is_none(),
            )),
        };
        Ok(Some(Server::new(database, config)))
    }
}
