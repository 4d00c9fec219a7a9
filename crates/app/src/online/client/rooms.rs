//! The requests that come before a room's socket. Rooms need no account, so the player's token is
//! sent only if a closed server asks for it.

use super::{Client, Failure, Result, Transport, body_of};
use crate::request::{HttpRequest, HttpResponse};
use chefdash_formats::wire::endpoints::{CheckRoom, Endpoint, Method};
use chefdash_formats::wire::{ErrorCode, LAN_ROUTE, NewRoom, RoomCode, ServerConfig};

impl<T: Transport> Client<T> {
    /// Opens a room or finds a quick match. The player is waiting, so even a temporary refusal,
    /// such as a rate limit, is returned as [`Failure::Refused`] and not as [`Failure::Away`].
    pub async fn find_room<E: Endpoint<Body = NewRoom, Answer = RoomCode>>(
        &self,
        endpoint: &E,
        join_code: Option<String>,
    ) -> Result<RoomCode> {
        let read = |response: Option<HttpResponse>| {
            let body = response.ok_or(Failure::Away)?.body;
            let refusal = || serde_json::from_str(&body).map_or(Failure::Away, Failure::Refused);
            E::read_answer(&body).ok_or_else(refusal)
        };
        let no_code = NewRoom { join_code: None };
        match read(self.send_without_token(endpoint, &no_code).await) {
            Err(failure) if failure.is(ErrorCode::NoJoinCode) => {
                read(self.exchange(endpoint, &NewRoom { join_code }).await)
            }
            answer => answer,
        }
    }

    /// Whether there is a room with this code, or `None` if the server did not say.
    pub async fn has_room(&self, code: String) -> Option<bool> {
        match body_of(self.send_without_token(&CheckRoom { code }, &()).await) {
            Ok(_) => Some(true),
            Err(failure) => failure.is(ErrorCode::UnknownRoom).then_some(false),
        }
    }

    /// Opens the page's own server to the local network, and returns where phones then reach it.
    pub async fn open_lan(&self, operator_key: String) -> Result<String> {
        let request = HttpRequest {
            method: Method::Post,
            url: LAN_ROUTE.into(),
            token: Some(operator_key),
            body: None,
        };
        let body = body_of(self.transport.send(request).await)?;
        let config = serde_json::from_str::<ServerConfig>(&body).ok();
        config.and_then(|config| config.invite).ok_or(Failure::Away)
    }

    async fn send_without_token<E: Endpoint>(
        &self,
        endpoint: &E,
        body: &E::Body,
    ) -> Option<HttpResponse> {
        let request = HttpRequest {
            token: None,
            ..self.request(E::METHOD, &endpoint.path(), E::write_body(body))
        };
        self.transport.send(request).await
    }
}
