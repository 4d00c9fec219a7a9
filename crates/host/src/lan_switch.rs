//! The route behind the lobby's button, which opens a running server to the local network.
//!
//! Behind a proxy every visitor comes from 127.0.0.1, so an address cannot show who the operator
//! is. The route needs a key instead, which only the address that `chefdash` opens and prints has.

use crate::{lan, online, terminal};
use axum::http::header::{AUTHORIZATION, CACHE_CONTROL};
use axum::http::{HeaderMap, HeaderName};
use axum::routing::{get, post};
use axum::{Json, Router};
use chefdash_formats::wire::{ErrorCode, LAN_ROUTE, ServerConfig};
use chefdash_server::{Refusal, hash_secret};
use std::sync::Arc;
use tokio::net::TcpListener;
use tokio::sync::{Mutex, mpsc};

/// The parameter of the page's address that holds the key. `boot.js` reads it and removes it.
pub const KEY_PARAMETER: &str = "lan-key";

struct LanSwitch {
    /// Hashes are compared, so that the time that a comparison takes says nothing about the key.
    authorization_hash: String,
    port: u16,
    listeners: mpsc::UnboundedSender<TcpListener>,
    /// Where phones reach the game, once the server is open to them.
    invite: Mutex<Option<String>>,
}

/// Returns the route, and an `online.json` that follows it. New listeners are sent to `listeners`.
pub fn routes(key: &str, port: u16, listeners: mpsc::UnboundedSender<TcpListener>) -> Router {
    let switch = Arc::new(LanSwitch {
        authorization_hash: hash_secret(format!("Bearer {key}")),
        port,
        listeners,
        invite: Mutex::default(),
    });
    let show_config = {
        let switch = switch.clone();
        async move || switch.config().await
    };
    let open = async move |headers: HeaderMap| {
        switch.check_key(&headers)?;
        switch.open().await?;
        Ok::<_, Refusal>(switch.config().await)
    };
    Router::new()
        .route(
            &format!("/{}", online::SERVER_CONFIG_FILE),
            get(show_config),
        )
        .route(&format!("/{LAN_ROUTE}"), post(open))
}

impl LanSwitch {
    async fn config(&self) -> ([(HeaderName, &'static str); 1], Json<ServerConfig>) {
        let invite = self.invite.lock().await.clone();
        let config = ServerConfig {
            server: Some("./".into()),
            can_open_lan: invite.is_none(),
            invite,
        };
        ([(CACHE_CONTROL, "no-cache")], Json(config))
    }

    fn check_key(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        if headers.get(AUTHORIZATION).map(hash_secret).as_ref() == Some(&self.authorization_hash) {
            return Ok(());
        }
        let message = "this needs the key from the address that chefdash printed as it started";
        Err(Refusal::new(ErrorCode::Private, message))
    }

    /// Listens on each address that the machine has on a local network. Linux does not allow a
    /// listener on every address beside the one on 127.0.0.1.
    async fn open(&self) -> Result<(), Refusal> {
        let mut invite = self.invite.lock().await;
        if invite.is_some() {
            return Ok(());
        }
        let mut cause = "this machine is on no local network".to_owned();
        for &ip in lan::Addresses::find().local() {
            let url = format!("http://{ip}:{}/", self.port);
            match TcpListener::bind((ip, self.port)).await {
                Ok(listener) => {
                    // This fails only if the server is stopping.
                    _ = self.listeners.send(listener);
                    terminal::warn(&format!("The local network can now reach it at {url}"));
                    invite.get_or_insert(url);
                }
                Err(error) => {
                    cause = format!("cannot serve {url}: {error}");
                    terminal::warn(&cause);
                }
            }
        }
        if invite.is_none() {
            return Err(Refusal::new(ErrorCode::NoLocalNetwork, cause));
        }
        Ok(())
    }
}
