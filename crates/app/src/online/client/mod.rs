//! The client of the server's HTTP API. Each operation, such as joining or syncing, is an `async`
//! method of [`Client`], and may make several requests. The client reaches the network and the save
//! only through its [`Transport`], so tests can supply their own.

mod account;
mod gallery;
mod outbox;
mod permits;
mod rooms;
mod sync;

pub use gallery::{proof, remix_of};
pub use permits::NoPermit;
pub use sync::SyncReport;

use crate::request::{HttpRequest, HttpResponse};
use crate::store::{Change, Moment, Save};
use chefdash_formats::save::{Account, Online};
use chefdash_formats::wire::endpoints::{API_ROOT, Endpoint, Method};
use chefdash_formats::wire::{self, ErrorCode};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// The HTTP status with which the server or a proxy refuses a request's body as too large.
pub const CONTENT_TOO_LARGE: u16 = 413;

/// The client's way to the server and to the save.
pub trait Transport {
    /// The server's whole address, under which it has its API.
    fn server(&self) -> String;

    /// The page's origin, such as `https://example.org`.
    fn origin(&self) -> String;

    /// Whether a round is under way.
    fn is_playing(&self) -> bool;

    /// The accounts, as the save has them now.
    fn online(&self) -> Rc<Online>;

    /// Returns `None` if no whole response came in time.
    fn send(&self, request: HttpRequest) -> impl Future<Output = Option<HttpResponse>>;

    /// Runs `change` as a command of the save.
    fn change(&self, change: Change) -> impl Future<Output = ()>;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// The server could not be reached, or could not answer just now. The request may work later.
    Away,
    /// Something between the device and the server answered with this status.
    Proxy(u16),
    /// The server refused the request, and named the reason.
    Refused(wire::Error),
}

impl Failure {
    pub fn is(&self, code: ErrorCode) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.error == code)
    }

    /// Whether a closed server wants its join code, because it was sent none or a wrong one.
    pub fn needs_join_code(&self) -> bool {
        self.is(ErrorCode::NoJoinCode) || self.is(ErrorCode::WrongJoinCode)
    }

    /// Whether the server refuses every request from this device.
    pub fn shuts_out(&self) -> bool {
        self.is(ErrorCode::UnknownToken) || self.is(ErrorCode::Banned)
    }

    /// Whether trying again soon could help.
    pub fn is_temporary(&self) -> bool {
        match self {
            Self::Away => true,
            Self::Proxy(status) => *status != CONTENT_TOO_LARGE,
            Self::Refused(_) => false,
        }
    }
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

pub struct Client<T> {
    pub transport: T,
    /// The rounds, career pieces and works that have been refused in this visit, for example as too
    /// large. Syncs leave them out until [`Client::retry_refused`] is called.
    refused: RefCell<sync::RefusedParts>,
}

impl<T: Transport> Client<T> {
    pub fn new(transport: T) -> Self {
        Self {
            transport,
            refused: RefCell::default(),
        }
    }

    /// Returns `None` if the player has not joined this server.
    pub fn account(&self) -> Option<Account> {
        self.transport
            .online()
            .account(&self.transport.server())
            .cloned()
    }

    /// Calls one route of the API, as the player if they have joined.
    pub async fn call<E: Endpoint>(&self, endpoint: &E, body: &E::Body) -> Result<E::Answer> {
        read_answer::<E>(self.exchange(endpoint, body).await)
    }

    /// Sends a request without a body, and returns the response's body as text, without parsing it.
    pub(super) async fn fetch_text(&self, method: Method, path: &str) -> Result<String> {
        body_of(self.transport.send(self.request(method, path, None)).await)
    }

    /// Sends the same request as [`Client::call`], but returns the raw response, for a caller that
    /// needs the HTTP status.
    async fn exchange<E: Endpoint>(&self, endpoint: &E, body: &E::Body) -> Option<HttpResponse> {
        let request = self.request(E::METHOD, &endpoint.path(), E::write_body(body));
        self.transport.send(request).await
    }

    fn request(&self, method: Method, path: &str, body: Option<String>) -> HttpRequest {
        let (server, online) = (self.transport.server(), self.transport.online());
        HttpRequest {
            method,
            url: [&server, API_ROOT, path].concat(),
            token: online.account(&server).map(|account| account.token.clone()),
            body,
        }
    }

    /// Runs `change` on the save as a store command, and waits for its return value. Returns `None`
    /// if the transport finished without running `change`.
    async fn change<R: 'static>(
        &self,
        change: impl FnOnce(&mut Save, Moment) -> R + 'static,
    ) -> Option<R> {
        let result = Rc::new(Cell::new(None));
        let slot = result.clone();
        self.transport
            .change(Box::new(move |save, at| slot.set(Some(change(save, at)))))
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

/// Parses a response. A success whose body cannot be parsed counts as [`Failure::Away`], because
/// something other than the server, such as a Wi-Fi login page, may have sent it.
fn read_answer<E: Endpoint>(response: Option<HttpResponse>) -> Result<E::Answer> {
    E::read_answer(&body_of(response)?).ok_or(Failure::Away)
}

/// Returns the body of a successful response, or else the kind of failure.
fn body_of(response: Option<HttpResponse>) -> Result<String> {
    use ErrorCode::{NoToken, TooFast, TooSlow, UnknownRoute};
    let HttpResponse { status, body } = response.ok_or(Failure::Away)?;
    if (200..300).contains(&status) {
        return Ok(body);
    }
    // These refusals count as `Away`, so the request is tried again. `NoToken` and `UnknownRoute`
    // are among them because a proxy can cause both, by stripping the `Authorization` header or by
    // routing wrongly. As a final refusal, `UnknownRoute` would make the outbox drop the round.
    let may_be_temporary = |code| matches!(code, TooFast | TooSlow | NoToken | UnknownRoute);
    Err(match (status, serde_json::from_str::<wire::Error>(&body)) {
        (400..500, Ok(refusal)) if !may_be_temporary(refusal.error) => Failure::Refused(refusal),
        // A proxy answers with these while the server is missing, slow or busy.
        (404 | 408 | 429, _) => Failure::Away,
        (400..500, Err(_)) => Failure::Proxy(status),
        _ => Failure::Away,
    })
}
