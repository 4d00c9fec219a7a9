//! `chefdash health`: asks a server on this machine whether it is ready. A container that is made
//! from scratch has no other program that could ask.

use crate::serve::ListeningOptions;
use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    #[command(flatten)]
    listening: ListeningOptions,
}

pub fn run(options: &Options, out: &mut dyn Write) -> Result<()> {
    let mut address = options.listening.address(Ipv4Addr::LOCALHOST);
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    let line =
        first_line_of_answer(address).with_context(|| format!("no server answers at {address}"))?;
    ensure!(
        line.split(' ').nth(1) == Some("200"),
        "the server is not ready: {}",
        line.trim()
    );
    Ok(writeln!(out, "The server is ready.")?)
}

fn first_line_of_answer(address: SocketAddr) -> std::io::Result<String> {
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(b"GET /readyz HTTP/1.0\r\n\r\n")?;
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line)?;
    Ok(line)
}
