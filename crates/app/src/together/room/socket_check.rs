//! Finds out why a room's socket does not open.
//!
//! A browser does not tell a page why a WebSocket failed. So after a few failures the same address
//! is asked for over plain HTTP. If the server answers that, only WebSockets are being stopped.

use crate::child::Context;
use crate::request::{HttpRequest, Reply, Request, RequestId};
use chefdash_formats::wire::endpoints::Method;
use chefdash_formats::wire::{Error, ErrorCode};

/// The server is asked each time that this many more sockets in a row have failed to open.
const FAILURES_PER_CHECK: u32 = 3;

#[derive(Default)]
pub(super) struct SocketCheck {
    /// How many sockets have been asked for since one last opened.
    tries: u32,
    pub request: Option<RequestId>,
    /// Whether the server answers, although its sockets do not open.
    pub is_blocked: bool,
}

impl SocketCheck {
    /// Notes that a new socket is about to be opened to `address`.
    pub fn note_try(&mut self, context: &mut Context, address: &str) {
        let is_due = self.tries > 0 && self.tries.is_multiple_of(FAILURES_PER_CHECK);
        if is_due && self.request.is_none() {
            self.request = Some(context.request(Request::Http(HttpRequest {
                method: Method::Get,
                url: address.into(),
                token: None,
                body: None,
            })));
        }
        self.tries += 1;
    }

    pub fn note_opened(&mut self) {
        *self = Self::default();
    }

    pub fn take_reply(&mut self, reply: Reply) {
        self.request = None;
        self.is_blocked = match reply {
            Reply::Http(Some(response)) => serde_json::from_str::<Error>(&response.body)
                .is_ok_and(|refusal| refusal.error == ErrorCode::NoWebSocket),
            _ => false,
        };
    }
}
