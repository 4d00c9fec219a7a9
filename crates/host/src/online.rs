//! The options of the server's API, and opening its database.

use crate::{node_address, terminal, text_file};
use anyhow::{Context, Result, ensure};
use axum::http::HeaderValue;
use chefdash_formats::wire::ServerConfig;
use chefdash_server::{Config, Database, JoinCode, Server, limits};
use ipnet::IpNet;
use std::fs::File;
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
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
    /// Where players reach the game, for shared links, the preview card and the operator's link
    #[arg(long, value_name = "URL", env = "CHEFDASH_PUBLIC_URL", value_parser = web_address)]
    pub public_url: Option<String>,
    /// The address or network of a proxy whose X-Forwarded-For is believed
    #[arg(long, value_name = "ADDRESS", env = "CHEFDASH_TRUSTED_PROXY", value_delimiter = ',', value_parser = network)]
    pub trusted_proxy: Vec<IpNet>,
    /// Another site whose pages may call the API, such as https://example.org
    #[arg(long, value_name = "ORIGIN", env = "CHEFDASH_ALLOW_ORIGIN", value_delimiter = ',', value_parser = origin)]
    allow_origin: Vec<HeaderValue>,
    /// Where other nodes reach this one, as HOST:PORT [default: the address that it serves on, or this machine's]
    #[arg(long, value_name = "ADDRESS", env = "CHEFDASH_NODE_ADDRESS", value_parser = host_and_port)]
    node_address: Option<String>,
    /// The bearer token that /metrics wants [default: none, and only this machine may read it]
    #[arg(long, value_name = "TOKEN", env = "CHEFDASH_METRICS_TOKEN", hide_env_values = true, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    metrics_token: Option<String>,
    /// Close the server: joining it, and opening a room without having joined, need this code
    #[arg(
        long,
        value_name = "CODE",
        env = "CHEFDASH_JOIN_CODE",
        hide_env_values = true
    )]
    join_code: Option<JoinCode>,
    /// How players can reach you, such as an e-mail address
    #[arg(long, value_name = "TEXT", env = "CHEFDASH_CONTACT", value_parser = contact)]
    contact: Option<String>,
    /// A text file with a message for players, such as the server's rules
    #[arg(long, value_name = "FILE", env = "CHEFDASH_NOTICE")]
    notice: Option<PathBuf>,
    /// How many daily backups of a SQLite database to keep; 0 makes none
    #[arg(long, value_name = "N", env = "CHEFDASH_KEEP_BACKUPS", default_value_t = limits::KEPT_BACKUPS)]
    keep_backups: usize,
    /// Delete a Daily's board once it is this many days old, at least 7 [default: keep them all]
    #[arg(long, value_name = "DAYS", env = "CHEFDASH_KEEP_DAILIES", value_parser = clap::value_parser!(u32).range(7..))]
    keep_dailies: Option<u32>,
    /// What to log to standard error, as lines of JSON: off, error, warn, or info for every request
    #[arg(
        long,
        value_name = "LEVEL",
        env = "CHEFDASH_LOG",
        default_value = "warn"
    )]
    log: LevelFilter,
}

const CONTACT_CHARACTERS: usize = 200;
const NOTICE_CHARACTERS: usize = 2000;

fn contact(text: &str) -> Result<String> {
    let characters = text.trim().chars().count();
    ensure!(
        (1..=CONTACT_CHARACTERS).contains(&characters),
        "it must have 1 to {CONTACT_CHARACTERS} characters"
    );
    Ok(text.trim().into())
}

/// Returns `None` for an empty file.
fn read_notice(path: &Path) -> Result<Option<String>> {
    // A character takes at most four bytes, and so does a line's end in UTF-16.
    let most_bytes = 4 * NOTICE_CHARACTERS + 4;
    let bytes = text_file::read(File::open(path)?, most_bytes)?;
    let too_long = format!("it has over {NOTICE_CHARACTERS} characters");
    ensure!(bytes.len() <= most_bytes, too_long);
    let text = String::from_utf8(bytes)
        .ok()
        .filter(|text| !text.contains('\0'));
    let text = text
        .context("it is not plain text in UTF-8")?
        .replace("\r\n", "\n");
    ensure!(text.trim().chars().count() <= NOTICE_CHARACTERS, too_long);
    Ok(Some(text.trim().to_owned()).filter(|text| !text.is_empty()))
}

fn network(text: &str) -> Result<IpNet> {
    let text = text.trim();
    Ok(text
        .parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))?)
}

fn host_and_port(text: &str) -> Result<String> {
    let address: axum::http::uri::Authority = text.trim().parse()?;
    ensure!(address.port().is_some(), "it must have a port");
    Ok(address.to_string())
}

pub fn web_address(text: &str) -> Result<String> {
    let address: axum::http::Uri = text.trim().parse()?;
    ensure!(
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
    ensure!(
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
        let notice = match &self.notice {
            Some(path) => read_notice(path)
                .with_context(|| format!("cannot use the notice {}", path.display()))?,
            None => None,
        };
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
            join_code: self.join_code.clone(),
            contact: self.contact.clone(),
            notice,
            kept_backups: self.keep_backups,
            kept_daily_days: self.keep_dailies,
            clock: Box::new(chefdash_server::clock::steady(
                chefdash_server::sqlite_path(&url).is_none(),
            )),
        };
        let own_url = format!("http://{}/", node_address::find(address, &url));
        let server = Server::new(database, config);
        // A failure has been logged. `admin link` then asks for the address.
        _ = server
            .operator()
            .set_server_address(self.public_url.as_ref().unwrap_or(&own_url))
            .await;
        Ok(Some(server))
    }
}
