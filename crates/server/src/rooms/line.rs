//! One player's socket, and its limits.

use super::socket::{Framed, Socket};
use crate::limits::{self, PING_AFTER, SILENCE};
use crate::{Refusal, Result};
use chefdash_formats::room::{FromRoom, ToRoom};
use chefdash_formats::wire;
use governor::DefaultDirectRateLimiter;
use std::io::ErrorKind;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};
use tokio_tungstenite::tungstenite::{Error, Message};

/// How long a socket that is turned away has to read why.
const PARTING: Duration = Duration::from_secs(2);

pub enum Heard {
    Message(Result<ToRoom>),
    /// With what to tell its client, if that may still listen.
    End(Option<Refusal>),
}

pub struct Line {
    pub seat: u32,
    pub socket: Socket,
    /// False while a swept socket is known to have nothing to read.
    pub may_speak: bool,
    rate: DefaultDirectRateLimiter,
    heard: Instant,
    is_pinged: bool,
}

impl From<Refusal> for FromRoom {
    fn from(Refusal { error, message, .. }: Refusal) -> Self {
        Self::Refused(wire::Error {
            error: error.into(),
            message,
        })
    }
}

pub fn text(message: &FromRoom) -> String {
    serde_json::to_string(message).unwrap_or_default()
}

/// `None` for a ping or a pong.
pub fn read(frame: Result<Message, Error>) -> Option<Heard> {
    let bad =
        |cause: String| Refusal::invalid("bad_message", String::from_iter(cause.chars().take(200)));
    Some(match frame {
        Ok(Message::Text(text)) => {
            Heard::Message(serde_json::from_str(&text).map_err(|cause| bad(cause.to_string())))
        }
        Ok(Message::Binary(_) | Message::Frame(_)) => {
            Heard::Message(Err(bad("a message is JSON, as text".into())))
        }
        Ok(Message::Ping(_) | Message::Pong(_)) => return None,
        Err(Error::Capacity(_)) => Heard::End(Some(Refusal::invalid(
            "too_large",
            format!("a message has at most {} bytes", limits::MESSAGE_BYTES),
        ))),
        Err(Error::Io(cause)) if cause.kind() == ErrorKind::QuotaExceeded => {
            Heard::End(Some(Refusal::invalid("flooding", "too many bytes")))
        }
        Ok(Message::Close(_)) | Err(_) => Heard::End(None),
    })
}

/// Says why, and closes. It reads on meanwhile, since a socket that is closed with something unread
/// loses what it was sending.
pub fn turn_away(mut socket: Socket, refusal: Option<Refusal>) {
    let part = async move {
        if let Some(refusal) = refusal {
            socket.send(Message::text(text(&refusal.into()))).await?;
        }
        socket.send(Message::Close(None)).await?;
        while socket.recv().await.is_ok() {}
        Ok::<_, Error>(())
    };
    tokio::spawn(tokio::time::timeout(PARTING, part));
}

impl Line {
    pub fn new(seat: u32, socket: Socket) -> Self {
        Self {
            seat,
            socket,
            may_speak: true,
            rate: limits::messages(),
            heard: Instant::now(),
            is_pinged: false,
        }
    }

    /// False if the socket has stalled, is broken or has long been silent.
    pub fn write<'a>(&mut self, frames: impl Iterator<Item = &'a Framed>, is_look: bool) -> bool {
        let quiet = if is_look {
            self.heard.elapsed()
        } else {
            Duration::ZERO
        };
        let pings = quiet > PING_AFTER && !std::mem::replace(&mut self.is_pinged, true);
        self.socket.write(frames).is_ok()
            && (!pings || self.socket.ping().is_ok())
            && quiet < SILENCE
    }

    pub fn poll_hear(&mut self, context: &mut Context) -> Poll<Heard> {
        loop {
            let frame = ready!(self.socket.poll_recv(context));
            (self.heard, self.is_pinged) = (Instant::now(), false);
            let heard = match self.rate.check() {
                Ok(()) => read(frame),
                Err(_) => Some(Heard::End(Some(Refusal::invalid(
                    "flooding",
                    "too many messages",
                )))),
            };
            if let Some(heard) = heard {
                return Poll::Ready(heard);
            }
        }
    }
}
