//! The server's client, with no browser. A round waits for nothing here but its ticket.

mod account;
mod gallery;
mod no_ticket;
mod rounds;
mod sync;

pub use gallery::{proof, remix_of};
pub use no_ticket::NoTicket;
pub use rounds::Stretches;
pub use sync::SyncReport;

use crate::store::{Change, Moment, Save};
use chefdash_formats::v2::save::{Account, Online};
use chefdash_formats::wire;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::{Cell, RefCell};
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
    /// The server's whole address, under which it has `api/v1/`.
    fn server(&self) -> String;

    /// The page's origin, such as `https://example.org`.
    fn origin(&self) -> String;

    /// Whether a round is under way.
    fn is_playing(&self) -> bool;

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
    /// Something between the device and the server answered with this status.
    Proxy(u16),
    Refused(wire::Error),
}

impl Failure {
    pub fn is(&self, name: &str) -> bool {
        matches!(self, Self::Refused(own) if own.error.name() == name)
    }

    /// Whether the server refuses every request from this device.
    pub fn shuts_out(&self) -> bool {
        self.is("unknown_token") || self.is("banned")
    }
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

pub struct Client<L> {
    pub link: L,
    refused: RefCell<sync::RefusedParts>,
}

impl<L: Link> Client<L> {
    pub fn new(link: L) -> Self {
        Self {
            link,
            refused: RefCell::default(),
        }
    }

    /// `None` if the player has not joined this server.
    pub fn account(&self) -> Option<Account> {
        self.link.online().account(&self.link.server()).cloned()
    }

    /// The answer's body.
    pub async fn text(&self, method: &str, path: &str, body: Option<String>) -> Result<String> {
        let answer = self.exchange(method, path, body).await;
        answer.ok_or(Failure::Away).and_then(body_of)
    }

    /// The answer's status and body. `None` if no whole answer came in time.
    async fn exchange(
        &self,
        method: &str,
        path: &str,
        body: Option<String>,
    ) -> Option<(u16, String)> {
        let online = self.link.online();
        let account = online.account(&self.link.server());
        let request = Request {
            method,
            path,
            token: account.map(|account| account.token.as_str()),
            body,
        };
        self.link.send(request).await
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
        self.link
            .change(Box::new(move |save, at| own.set(Some(change(save, at)))))
            .await;
        result.take()
    }

    async fn change_account(&self, mut change: impl FnMut(&mut Account) + 'static) {
        if let Some(Account { token, .. }) = self.account() {
            self.change(move |save, _| save.change_account(&token, &mut change))
                .await;
        }
    }
}

fn body_of((status, text): (u16, String)) -> Result<String> {
    /// The server says these of a request that may well work later.
    const TEMPORARY_ERRORS: [&str; 4] = ["too_fast", "too_slow", "no_token", "unknown_route"];
    match (status, serde_json::from_str::<wire::Error>(&text)) {
        (200..300, _) => Ok(text),
        (400..500, Ok(refusal)) if !TEMPORARY_ERRORS.contains(&refusal.error.name()) => {
            Err(Failure::Refused(refusal))
        }
        // A proxy says these while the server is missing, slow or busy.
        (404 | 408 | 429, _) => Err(Failure::Away),
        (400..500, Err(_)) => Err(Failure::Proxy(status)),
        _ => Err(Failure::Away),
    }
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(if text.is_empty() { "null" } else { text }).map_err(|_| Failure::Away)
}
