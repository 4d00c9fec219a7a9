//! The extractors that say who a request is from. Each also counts the request against a rate.

use super::MemoryShare;
use crate::node::Node;
use crate::refusal::{Refusal, Result};
use crate::secrets;
use axum::extract::FromRequestParts;
use axum::http::header;
use axum::http::request::Parts;
use chefdash_formats::wire::ErrorCode;
use ipnet::IpNet;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

/// As an extractor, an account is any player with a token, even one who is banned.
pub use crate::queries::devices::Account;

/// The address at the other end of the connection, as an extension of the request.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

/// A sender who is known only by their address. It holds a salted hash, so no address is stored.
pub struct Address(pub String);

/// A player who is not banned.
pub struct Player(pub Account);

/// The id of the player whose token was sent, or an empty string if no token was sent.
pub struct Visitor(pub String);

/// Reads one entry of `X-Forwarded-For`. Some proxies add a port, or put IPv6 in brackets.
fn forwarded_address(entry: &str) -> Option<IpAddr> {
    let entry = entry.trim();
    match entry.parse::<SocketAddr>() {
        Ok(with_port) => Some(with_port.ip()),
        Err(_) => entry.trim_matches(['[', ']']).parse().ok(),
    }
}

/// Follows `X-Forwarded-For` back from the peer for as long as each address is a trusted proxy.
fn client_address(parts: &Parts, peer: IpAddr, trusted_proxies: &[IpNet]) -> IpAddr {
    let headers = parts.headers.get_all("x-forwarded-for").iter().rev();
    let mut forwarded = headers.flat_map(|header| header.to_str().unwrap_or_default().rsplit(','));
    let mut address = peer.to_canonical();
    while trusted_proxies.iter().any(|proxy| proxy.contains(&address))
        && let Some(previous) = forwarded.next().and_then(forwarded_address)
    {
        address = previous.to_canonical();
    }
    address
}

impl FromRequestParts<Arc<Node>> for Address {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, node: &Arc<Node>) -> Result<Self> {
        let Some(&Peer(peer)) = parts.extensions.get() else {
            return Err(Refusal::internal("a request has no peer"));
        };
        let address = match client_address(parts, peer, &node.config.trusted_proxies) {
            // One household has a whole /64 of IPv6 addresses, so they count as one.
            IpAddr::V6(full) => Ipv6Addr::from_bits(full.to_bits() >> 64 << 64).to_string(),
            IpAddr::V4(address) => address.to_string(),
        };
        node.rates.address.check(&address)?;
        let hash = secrets::hash([node.database.address_salt(), &address].concat());
        MemoryShare::of(&parts.extensions)?.set_sender(&hash);
        Ok(Self(hash))
    }
}

fn bearer_token(parts: &Parts) -> Option<&str> {
    let header = parts.headers.get(header::AUTHORIZATION)?.to_str().ok()?;
    let (scheme, token) = header.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

impl FromRequestParts<Arc<Node>> for Account {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, node: &Arc<Node>) -> Result<Self> {
        let Some(token_hash) = bearer_token(parts).map(secrets::hash) else {
            return Err(Refusal::new(
                ErrorCode::NoToken,
                "send Authorization: Bearer TOKEN",
            ));
        };
        let Some(account) = node.find_account(&token_hash).await? else {
            // A wrong token counts against the rate of its address.
            Address::from_request_parts(parts, node).await?;
            return Err(Refusal::unknown_token());
        };
        node.rates.player.check(&account.id)?;
        node.activity
            .note_request(node.now(), &account.id, account.last_seen);
        MemoryShare::of(&parts.extensions)?.set_sender(&account.id);
        Ok(account)
    }
}

impl FromRequestParts<Arc<Node>> for Player {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, node: &Arc<Node>) -> Result<Self> {
        let account = Account::from_request_parts(parts, node).await?;
        if account.is_banned {
            return Err(Refusal::banned());
        }
        Ok(Self(account))
    }
}

impl FromRequestParts<Arc<Node>> for Visitor {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, node: &Arc<Node>) -> Result<Self> {
        if parts.headers.contains_key(header::AUTHORIZATION) {
            return Ok(Self(Account::from_request_parts(parts, node).await?.id));
        }
        Address::from_request_parts(parts, node).await?;
        Ok(Self(String::new()))
    }
}
