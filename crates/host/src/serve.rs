//! `chefdash`: serves the game.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use axum::handler::HandlerWithoutStateExt;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio_io_timeout::TimeoutStream;

use crate::respond::respond;
use crate::{lan, terminal};

/// How long a client may take to send its next request whole.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a client may take none of an answer. Longer, as a phone's signal comes and goes.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The port to serve on; 0 takes any free one. A browser keeps a separate save for each port
    #[arg(long, value_name = "N", default_value_t = 7420)]
    port: u16,
    /// Also serve the local network, and print a QR code for phones
    #[arg(long)]
    lan: bool,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(options: &Options, out: &mut dyn Write) -> Result<()> {
    let listener = listen(options)?;
    let port = listener.local_addr()?.port();
    let url = format!("http://127.0.0.1:{port}/");

    let mut greeting = format!("ChefDash is at {url}\n");
    if options.lan {
        greeting += &lan::invitation(&lan::Addresses::find(), port, io::stdout().is_terminal())?;
    }
    // Players need the game whether or not anyone reads this.
    let _ = writeln!(out, "{greeting}Press Ctrl+C to stop.");
    if !options.no_open {
        // Opening a text-mode browser does not return until it quits.
        thread::spawn(move || {
            if webbrowser::open(&url).is_err() {
                terminal::warn(&format!("No browser would open. Go to {url} yourself."));
            }
        });
    }

    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?
        .block_on(serve(listener))
        .context("the server stopped")
}

/// `axum::serve` has no timeouts, so idle clients could hold every file that the process may open.
async fn serve(listener: TcpListener) -> io::Result<()> {
    let mut listener = tokio::net::TcpListener::from_std(listener)?;
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(REQUEST_TIMEOUT);
    loop {
        // Axum's `accept` waits and tries again when there is no file to spare.
        let (stream, _) = Listener::accept(&mut listener).await;
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(ANSWER_TIMEOUT));
        let service = TowerToHyperService::new(respond.into_service());
        tokio::spawn(http.serve_connection(TokioIo::new(Box::pin(stream)), service));
    }
}

fn listen(&Options { port, lan, .. }: &Options) -> Result<TcpListener> {
    let host = if lan {
        Ipv4Addr::UNSPECIFIED
    } else {
        Ipv4Addr::LOCALHOST
    };
    match TcpListener::bind((host, port)) {
        // Moving to another port would make the player's save seem gone.
        Err(error) if error.kind() == ErrorKind::AddrInUse => bail!(
            "port {port} is taken. If ChefDash is already running, it is at http://127.0.0.1:{port}/\n\
             Otherwise stop the program that has the port, or choose another with --port \
             (a browser keeps a separate save for each port)."
        ),
        bound => bound.with_context(|| format!("cannot serve on port {port}")),
    }
}
