//! Who a request is from. Each of these also counts it against their rate.

use super::Memory;
use crate::batch::{self, Job, Queue};
use crate::database::{self, Write};
use crate::players::secrets;
use crate::{Refusal, Result, Server};
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

/// The other end of the connection, as an extension of the request.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

/// Someone known only by where they are. It holds a salted hash, so that no address is ever stored.
pub struct Address(pub String);

/// A player, who may be banned.
pub struct Account {
    pub id: String,
    pub name: String,
    pub device: String,
    pub banned: bool,
}

/// A player who is not banned.
pub struct Player(pub Account);

/// A player's id, or nobody's for a request with no token.
pub struct Visitor(pub String);

/// Finds whose a token is, by its hash.
pub struct Token(String);

impl Job for Token {
    type Answer = Option<Account>;

    fn queue(server: &Server) -> &Queue<Self> {
        &server.tokens
    }

    async fn run(server: &Server, tokens: &[Self]) -> Result<Vec<Self::Answer>> {
        let found: Vec<(i64, String, String, String, i64)> = database::for_each(
            &mut *server.database.read().await?,
            "token TEXT",
            Vec::from_iter(tokens.iter().map(|own| [&own.0])),
            "SELECT n, p.id, p.name, d.id, p.banned FROM batch CROSS JOIN devices d CROSS JOIN players p
             WHERE d.token = batch.token AND p.id = d.player",
        )
        .await?;
        let accounts = found.into_iter().map(|(n, id, name, device, banned)| {
            (
                n,
                Account {
                    id,
                    name,
                    device,
                    banned: banned == 1,
                },
            )
        });
        Ok(database::by_number(tokens.len(), accounts))
    }
}

pub fn banned() -> Refusal {
    Refusal::forbidden("banned", "the operator has banned this player")
}

pub fn unknown_token() -> Refusal {
    Refusal::new(
        StatusCode::UNAUTHORIZED,
        "unknown_token",
        "this device has been removed, or never joined",
    )
}

impl Account {
    /// A transaction in which nothing else changes what is this player's.
    pub async fn write(&self, server: &Server) -> Result<Write> {
        let mut write = server.database.write().await?;
        crate::players::lock(&mut write, &self.id)
            .await?
            .then_some(write)
            .ok_or_else(unknown_token)
    }
}

impl FromRequestParts<Arc<Server>> for Address {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self> {
        let Peer(peer) = parts
            .extensions
            .get()
            .ok_or_else(|| Refusal::internal("a request has no peer"))?;
        let lines = parts.headers.get_all("x-forwarded-for").iter().rev();
        let mut forwarded = lines.flat_map(|line| line.to_str().unwrap_or_default().rsplit(','));
        let mut address = peer.to_canonical();
        while server
            .config
            .trusted_proxies
            .iter()
            .any(|proxy| proxy.contains(&address))
            && let Some(Ok(before)) = forwarded.next().map(|own| own.trim().parse::<IpAddr>())
        {
            address = before.to_canonical();
        }
        // One household has a whole /64.
        let address = match address {
            IpAddr::V6(full) => Ipv6Addr::from_bits(full.to_bits() >> 64 << 64).to_string(),
            IpAddr::V4(address) => address.to_string(),
        };
        server.rates.address.check(&address)?;
        let address = secrets::hash([server.database.address_salt(), &address].concat());
        Memory::of(&parts.extensions)?.set_sender(&address);
        Ok(Self(address))
    }
}

impl FromRequestParts<Arc<Server>> for Account {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self> {
        let line = parts
            .headers
            .get(header::AUTHORIZATION)
            .and_then(|own| own.to_str().ok()?.split_once(' '));
        let Some((_, token)) = line.filter(|own| own.0.eq_ignore_ascii_case("bearer")) else {
            return Err(Refusal::new(
                StatusCode::UNAUTHORIZED,
                "no_token",
                "send Authorization: Bearer TOKEN",
            ));
        };
        let Some(account) = batch::ask(server, Token(secrets::hash(token.trim()))).await? else {
            Address::from_request_parts(parts, server).await?;
            return Err(unknown_token());
        };
        server.rates.player.check(&account.id)?;
        Memory::of(&parts.extensions)?.set_sender(&account.id);
        Ok(account)
    }
}

impl FromRequestParts<Arc<Server>> for Player {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self> {
        match Account::from_request_parts(parts, server).await? {
            account if account.banned => Err(banned()),
            account => Ok(Self(account)),
        }
    }
}

impl FromRequestParts<Arc<Server>> for Visitor {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self> {
        Ok(Self(
            match parts.headers.contains_key(header::AUTHORIZATION) {
                true => Account::from_request_parts(parts, server).await?.id,
                false => Address::from_request_parts(parts, server)
                    .await
                    .map(|_| String::new())?,
            },
        ))
    }
}
