//! `chefdash`: serves the game and its API.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::routing::get;
use chefdash_server::{Server, new_secret, serve_with_later_listeners};
use tokio::sync::mpsc;

use crate::page::Publishing;
use crate::site::Site;
use crate::{lan, lan_switch, online, process, respond, terminal};

/// How long the database has for its last checkpoint, and to close.
const CLOSING_TIME: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[group(skip)]
pub struct ListeningOptions {
    /// The server's port; 0 takes any free one. A browser keeps a separate save for each port
    #[arg(long, value_name = "N", default_value_t = 7420)]
    port: u16,
    /// The server's address, with a port or without [default: 127.0.0.1]
    #[arg(long, value_name = "ADDRESS", env = "CHEFDASH_BIND", value_parser = address)]
    bind: Option<(IpAddr, Option<u16>)>,
}

impl ListeningOptions {
    pub fn address(&self, usual: Ipv4Addr) -> SocketAddr {
        let (ip, port) = self.bind.unwrap_or((usual.into(), None));
        SocketAddr::new(ip, port.unwrap_or(self.port))
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    listening: ListeningOptions,
    /// Also serve the local network, and print a QR code for phones
    #[arg(long, conflicts_with = "bind")]
    lan: bool,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Serve the site in this folder instead of the embedded one. `./play --watch` passes it
    #[arg(long, value_name = "DIR", hide = true)]
    site_folder: Option<PathBuf>,
    #[command(flatten)]
    online: online::Options,
}

impl Options {
    /// An operator who has said how the server is reached gets no button that changes it.
    fn offers_lan_button(&self) -> bool {
        !self.lan && self.listening.bind.is_none() && !self.online.names_proxy()
    }
}

fn address(text: &str) -> Result<(IpAddr, Option<u16>)> {
    let with_port = text
        .parse()
        .map(|address: SocketAddr| (address.ip(), Some(address.port())));
    Ok(with_port.or_else(|_| text.parse().map(|ip| (ip, None)))?)
}

pub fn run(options: &Options, out: &mut dyn Write) -> Result<()> {
    process::configure_allocator();
    process::raise_open_file_limit();
    let listener = listen(options)?;
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .build()?
        .block_on(async {
            let mut address = listener.local_addr()?;
            let server = options.online.open(address).await?;
            if address.ip().is_unspecified() {
                address.set_ip(Ipv4Addr::LOCALHOST.into());
            }
            let stop = finish_rounds(server.clone(), told_to_stop()?);
            let lan_key = (server.is_some() && options.offers_lan_button()).then(new_secret);
            greet(options, address, lan_key.as_deref(), out)?;
            let (new_listeners, later_listeners) = mpsc::unbounded_channel();
            let config_routes = match &lan_key {
                Some(key) => lan_switch::routes(key, address.port(), new_listeners),
                None => fixed_config(options, server.is_some(), address.port()),
            };
            let routes = server.as_ref().map(Server::router).unwrap_or_default();
            let routes = routes.merge(config_routes);
            let site = Site::published_as(&Publishing {
                public_url: options.online.public_url.as_deref(),
                ..Publishing::default()
            })?;
            let routes = respond::with_site(routes, site, options.site_folder.as_deref());
            let upkeep = server
                .clone()
                .map(|server| tokio::spawn(async move { server.run_upkeep().await }));
            serve_with_later_listeners(
                listener,
                later_listeners,
                routes,
                &options.online.trusted_proxy,
                stop,
            )
            .await
            .context("the server stopped")?;
            if let Some((server, upkeep)) = server.zip(upkeep) {
                upkeep.abort();
                // A request that did not finish in time may still hold a database connection.
                let _ = tokio::time::timeout(CLOSING_TIME, server.close()).await;
            }
            Ok(())
        })
}

/// Returns the route of an `online.json` that stays the same for as long as the server runs.
fn fixed_config(options: &Options, has_server: bool, port: u16) -> Router {
    let headers = [
        (CONTENT_TYPE, "application/json"),
        (CACHE_CONTROL, "no-cache"),
    ];
    let nearby = || options.lan.then(lan::Addresses::find)?.url(port);
    let invite = options.online.public_url.clone().or_else(nearby);
    let config = online::server_config(has_server.then_some("./"), invite);
    let path = format!("/{}", online::SERVER_CONFIG_FILE);
    Router::new().route(&path, get(async move || (headers, config)))
}

fn greet(
    options: &Options,
    address: SocketAddr,
    lan_key: Option<&str>,
    out: &mut dyn Write,
) -> Result<()> {
    let mut url = format!("http://{address}/");
    // Programs read the address from this first line, so the key goes on a line of its own.
    let mut greeting = format!("ChefDash is at {url}\n");
    if let Some(key) = lan_key {
        url += &format!("?{}={key}", lan_switch::KEY_PARAMETER);
        greeting += &format!("To be able to let phones in, open this private address: {url}\n");
    }
    if let Some(public) = &options.online.public_url {
        greeting += &format!("Players reach it at {public}\n");
    }
    if options.lan {
        greeting += &lan::invitation(
            &lan::Addresses::find(),
            address.port(),
            io::stdout().is_terminal(),
        )?;
    }
    // A closed output must not stop the server, so a failure to write is ignored.
    let _ = writeln!(out, "{greeting}Press Ctrl+C to stop.");
    if !options.no_open {
        // Opening a text-mode browser does not return until it quits.
        thread::spawn(move || {
            if webbrowser::open(&url).is_err() {
                terminal::warn(&format!("No browser would open. Go to {url} yourself."));
            }
        });
    }
    Ok(())
}

fn told_to_stop() -> io::Result<impl Future<Output = ()>> {
    let (interrupted, hung_up) = (process::interrupted()?, process::hung_up()?);
    Ok(async move {
        tokio::select! {
            () = interrupted => {}
            () = hung_up => {}
        }
    })
}

/// Returns when the server should stop. After the first signal it waits for the rooms to end their
/// rounds, and after a second signal it stops waiting.
async fn finish_rounds(server: Option<Arc<Server>>, told: impl Future<Output = ()>) {
    told.await;
    if let (Some(server), Ok(told_again)) = (server, process::interrupted()) {
        let say_why = async {
            tokio::time::sleep(Duration::from_secs(3)).await;
            terminal::warn(
                "Waiting for the rounds in rooms to end. Press Ctrl+C again to stop now.",
            );
            told_again.await;
        };
        tokio::select! {
            () = server.drain() => {}
            () = say_why => {}
        }
    }
}

fn listen(options: &Options) -> Result<TcpListener> {
    let usual = if options.lan {
        Ipv4Addr::UNSPECIFIED
    } else {
        Ipv4Addr::LOCALHOST
    };
    let address = options.listening.address(usual);
    let port = address.port();
    match TcpListener::bind(address) {
        // Moving to another port would make the player's save seem gone.
        Err(error) if error.kind() == ErrorKind::AddrInUse => bail!(
            "port {port} is taken. If ChefDash is already running, it is at http://127.0.0.1:{port}/\n\
             Otherwise stop the program that has the port, or choose another with --port \
             (a browser keeps a separate save for each port)."
        ),
        bound => bound.with_context(|| format!("cannot serve on port {port}")),
    }
}
