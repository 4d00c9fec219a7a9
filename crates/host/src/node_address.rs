//! The address at which other nodes reach this one, when `--node-address` does not say.

use crate::lan;
use axum::http::Uri;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs, UdpSocket};

/// Returns the address that the server listens on. If it listens on every address, this picks the
/// one that leads to the database, or else the likeliest on the local network, or else localhost.
pub fn find(listening: SocketAddr, database_url: &str) -> SocketAddr {
    if !listening.ip().is_unspecified() {
        return listening;
    }
    let ip = address_towards(database_url, listening.ip())
        .filter(|ip| !ip.is_loopback())
        .or_else(|| lan::Addresses::find().likeliest().map(IpAddr::V4))
        .unwrap_or(Ipv4Addr::LOCALHOST.into());
    SocketAddr::new(ip, listening.port())
}

/// The address from which this machine reaches PostgreSQL. All nodes reach PostgreSQL, so they can
/// probably reach this address too.
fn address_towards(database_url: &str, listening: IpAddr) -> Option<IpAddr> {
    if chefdash_server::sqlite_path(database_url).is_some() {
        return None;
    }
    let url: Uri = database_url.parse().ok()?;
    let host = url.host()?.trim_matches(['[', ']']);
    let mut addresses = (host, url.port_u16().unwrap_or(5432))
        .to_socket_addrs()
        .ok()?;
    let database = addresses.find(|address| address.is_ipv4() == listening.is_ipv4())?;
    // Connecting a UDP socket picks a route, and sends nothing.
    let socket = UdpSocket::bind((listening, 0)).ok()?;
    socket.connect(database).ok()?;
    Some(socket.local_addr().ok()?.ip())
}
