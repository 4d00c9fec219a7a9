//! `chefdash`: serves the game.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::thread;

use anyhow::{Context, Result, bail};
use axum::handler::HandlerWithoutStateExt;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use crate::respond::respond;
use crate::terminal;

/// Interfaces of containers, virtual machines and tunnels, which a phone in the room cannot reach.
const VIRTUAL_INTERFACES: [&str; 8] = [
    "docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun",
];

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
        greeting += &invitation(&lan_addresses(), port, io::stdout().is_terminal())?;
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
        .block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            axum::serve(listener, respond.into_make_service()).await
        })
        .context("the server stopped")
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

/// This machine's addresses, with the one that a phone most likely reaches first.
fn lan_addresses() -> Vec<Ipv4Addr> {
    let mut found: Vec<_> = if_addrs::get_if_addrs()
        .unwrap_or_default()
        .into_iter()
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => {
                let name = &interface.name;
                let is_virtual = VIRTUAL_INTERFACES.iter().any(|s| name.starts_with(s));
                Some((is_virtual, !ip.is_private(), ip))
            }
            _ => None,
        })
        .collect();
    found.sort();
    found.into_iter().map(|(.., ip)| ip).collect()
}

fn invitation(addresses: &[Ipv4Addr], port: u16, in_colour: bool) -> Result<String> {
    let mut urls = addresses.iter().map(|ip| format!("http://{ip}:{port}/"));
    let Some(first) = urls.next() else {
        return Ok("This machine is on no local network, so phones cannot reach it yet.\n".into());
    };
    // Cameras want dark on light, whatever the terminal's own colours are.
    let (ink, reset) = if in_colour {
        ("\x1b[97;40m", "\x1b[0m")
    } else {
        ("", "")
    };
    let code = QrCode::new(&first)?
        .render()
        .dark_color(Dense1x2::Light)
        .light_color(Dense1x2::Dark)
        .build();
    let mut text = format!("On a phone on this network, scan the code or go to {first}\n");
    text.extend(code.lines().map(|row| format!("{ink}{row}{reset}\n")));
    text.extend(urls.map(|url| format!("If that fails, try {url}\n")));
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_printed_code_is_the_first_address_with_its_quiet_zone() {
        let addresses = [Ipv4Addr::new(192, 0, 2, 7), Ipv4Addr::new(192, 0, 2, 8)];
        let text = invitation(&addresses, 7420, false).unwrap();
        let rows: Vec<Vec<char>> = text.lines().map(|row| row.chars().collect()).collect();
        let code = QrCode::new("http://192.0.2.7:7420/").unwrap();
        let (width, margin) = (code.width(), 4);
        for (index, colour) in code.to_colors().into_iter().enumerate() {
            let (x, y) = (index % width + margin, index / width + margin);
            let lit = [['█', '▀'], ['█', '▄']][y % 2].contains(&rows[1 + y / 2][x]);
            assert_eq!(lit, colour == qrcode::Color::Light, "module {x}, {y}");
        }
        assert!(text.ends_with("try http://192.0.2.8:7420/\n"));
    }

    #[test]
    fn a_machine_on_no_network_says_so() {
        let text = invitation(&[], 7420, false).unwrap();
        assert!(text.contains("no local network"));
    }
}
