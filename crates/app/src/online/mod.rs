//! The server's client, with no browser. Nothing here is ever waited for by a round.

mod account;
mod gallery;
mod no_ticket;
mod rounds;

pub use gallery::{proof, remix_of};
pub use no_ticket::NoTicket;
pub use rounds::Stretches;

use crate::store::{Change, Moment, Save};
use chefdash_formats::v2::save::{Account, Online};
use chefdash_formats::wire;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::Cell;
use std::rc::Rc;

pub struct Request<'a> {
    pub method: &'a str,
    /// Under `api/v1/`.
    pub path: &'a str,
    pub token: Option<&'a str>,
    pub body: Option<String>,
}

/// The client's way to the server and to the save.
pub trait Link {
    fn server(&self) -> String;

    /// The status and the body. `None` if no whole answer came in time.
    fn send(&self, request: Request<'_>) -> impl Future<Output = Option<(u16, String)>>;

    /// Runs it as a command of the save.
    fn change(&self, change: Change) -> impl Future<Output = ()>;

    fn online(&self) -> Rc<Online>;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// It may work later.
    Away,
    Refused(wire::Error),
}

impl Failure {
    pub fn is(&self, name: &str) -> bool {
        matches!(self, Self::Refused(own) if own.error == name)
    }

    /// Whether the server will have nothing from this device.
    pub fn shuts_out(&self) -> bool {
        self.is("unknown_token") || self.is("banned")
    }
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

pub struct Client<L>(pub L);

impl<L: Link> Client<L> {
    /// `None` if the player has not joined this server.
    pub fn account(&self) -> Option<Account> {
        self.0
            .online()
            .account
            .clone()
            .filter(|own| own.server == self.0.server())
    }

    /// The answer's body.
    pub async fn text(&self, method: &str, path: &str, body: Option<String>) -> Result<String> {
        let account = self.account();
        let token = account.as_ref().map(|own| own.token.as_str());
        let (status, text) = self
            .0
            .send(Request {
                method,
                path,
                token,
                body,
            })
            .await
            .ok_or(Failure::Away)?;
        if (200..300).contains(&status) {
            return Ok(text);
        }
        // What a proxy or a captive portal says is no refusal of the server's.
        Err(match serde_json::from_str::<wire::Error>(&text) {
            Ok(own)
                if status < 500
                    && !["too_fast", "too_slow", "no_token", "unknown_route"]
                        .contains(&&*own.error) =>
            {
                Failure::Refused(own)
            }
            _ => Failure::Away,
        })
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        read(&self.text("GET", path, None).await?)
    }

    pub async fn send<T: DeserializeOwned>(
        &self,
        method: &str,
        path: &str,
        body: &impl Serialize,
    ) -> Result<T> {
        read(
            &self
                .text(method, path, serde_json::to_string(body).ok())
                .await?,
        )
    }

    /// For a request with no body, whose answer says nothing more.
    pub async fn order(&self, method: &str, path: &str) -> Result {
        self.text(method, path, None).await.map(drop)
    }

    async fn change<T: 'static>(
        &self,
        change: impl FnOnce(&mut Save, Moment) -> T + 'static,
    ) -> Option<T> {
        let result = Rc::new(Cell::new(None));
        let own = result.clone();
        self.0
            .change(Box::new(move |save, at| own.set(Some(change(save, at)))))
            .await;
        result.take()
    }
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(if text.is_empty() { "null" } else { text }).map_err(|_| Failure::Away)
}
