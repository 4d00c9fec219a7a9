//! The work that the app asks the page to do: storage, HTTP, sockets and timers. The page answers
//! each [`Request`] with a [`Message::Reply`](crate::Message::Reply) that carries the request's id.

use crate::store::{self, Command};
use chefdash_formats::wire::endpoints::Method;

/// The part of the app that made a request, and that gets its reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Page,
    Solo,
    Match,
    Room,
    Editor,
    ServerSearch,
    Online,
}

/// No two requests of one app have the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RequestId {
    pub(crate) owner: Owner,
    pub(crate) number: u32,
}

pub enum Request {
    /// Runs a command on the [`Store`](store::Store). Commands must run in the order that they come.
    Store(Command),
    Http(HttpRequest),
    /// Waits for this many milliseconds. A timer is never cancelled: its owner ignores the reply
    /// if it has lost interest.
    Timer(f64),
    /// Waits until a millisecond of work would not hold up a frame or a tap.
    SpareTime,
    /// Opens a WebSocket to this HTTP address. It has a reply for everything that happens on the
    /// socket, until [`Effect::CloseSocket`](crate::Effect::CloseSocket).
    Socket(String),
}

pub enum Reply {
    Stored(Box<store::CommandResult>),
    /// The response is `None` if no whole one came in time.
    Http(Option<HttpResponse>),
    /// The wait of a [`Request::Timer`] or a [`Request::SpareTime`] is over.
    TimeUp,
    SocketOpened,
    SocketText(String),
    SocketClosed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HttpRequest {
    pub method: Method,
    /// A whole address, or one that is relative to the page.
    pub url: String,
    /// The bearer token, if the request is made as a player.
    pub token: Option<String>,
    pub body: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HttpResponse {
    pub status: u16,
    pub body: String,
}
