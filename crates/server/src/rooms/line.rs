//! One player's socket, and its limits.

use crate::limits::{self, PING_AFTER, SILENCE};
use crate::{Refusal, Result};
use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use chefdash_formats::room::{FromRoom, ToRoom};
use chefdash_formats::wire;
use futures_util::{SinkExt, Stream, StreamExt};
use governor::DefaultDirectRateLimiter;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};
use tokio_tungstenite::tungstenite;

/// How long a socket that is turned away has to read why.
const PARTING: Duration = Duration::from_secs(2);

pub enum Heard {
    Message(Result<ToRoom>),
    /// With what to tell its client, if that may still listen.
    End(Option<Refusal>),
}

pub struct Line {
    pub seat: u32,
    pub socket: WebSocket,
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

pub fn text(message: &FromRoom) -> Utf8Bytes {
    serde_json::to_string(message).unwrap_or_default().into()
}

/// `None` for a ping or a pong.
pub fn read(frame: Option<Result<Message, axum::Error>>) -> Option<Heard> {
    let bad =
        |cause: String| Refusal::invalid("bad_message", String::from_iter(cause.chars().take(200)));
    Some(match frame {
        Some(Ok(Message::Text(text))) => {
            Heard::Message(serde_json::from_str(&text).map_err(|cause| bad(cause.to_string())))
        }
        Some(Ok(Message::Binary(_))) => {
            Heard::Message(Err(bad("a message is JSON, as text".into())))
        }
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => return None,
        Some(Ok(Message::Close(_))) | None => Heard::End(None),
        Some(Err(cause)) => {
            let is_large = matches!(
                cause.into_inner().downcast_ref(),
                Some(tungstenite::Error::Capacity(_))
            );
            Heard::End(is_large.then(|| {
                Refusal::invalid(
                    "too_large",
                    format!("a message has at most {} bytes", limits::MESSAGE_BYTES),
                )
            }))
        }
    })
}

/// Says why, and closes. It reads on meanwhile, since a socket that is closed with something unread
/// loses what it was sending.
pub fn turn_away(mut socket: WebSocket, refusal: Option<Refusal>) {
    let part = async move {
        if let Some(refusal) = refusal {
            socket.send(Message::Text(text(&refusal.into()))).await?;
        }
        socket.send(Message::Close(None)).await?;
        while socket.recv().await.transpose()?.is_some() {}
        Ok::<_, axum::Error>(())
    };
    tokio::spawn(tokio::time::timeout(PARTING, part));
}

impl Line {
    pub fn new(seat: u32, socket: WebSocket) -> Self {
        Self {
            seat,
            socket,
            rate: limits::messages(),
            heard: Instant::now(),
            is_pinged: false,
        }
    }

    /// What the socket does not take now stays in its buffer until the next call. False if that is
    /// full, or the socket is broken or has long been silent.
    pub fn write(
        &mut self,
        context: &mut Context,
        texts: impl Iterator<Item = Utf8Bytes>,
        is_look: bool,
    ) -> bool {
        let quiet = if is_look {
            self.heard.elapsed()
        } else {
            Duration::ZERO
        };
        let pings = quiet > PING_AFTER && !std::mem::replace(&mut self.is_pinged, true);
        let mut all = texts
            .map(Message::Text)
            .chain(pings.then(|| Message::Ping(Default::default())));
        all.all(|own| self.socket.start_send_unpin(own).is_ok())
            && !matches!(self.socket.poll_flush_unpin(context), Poll::Ready(Err(_)))
            && quiet < SILENCE
    }
}

impl Stream for Line {
    type Item = (u32, Heard);

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Self::Item>> {
        loop {
            let frame = ready!(self.socket.poll_next_unpin(context));
            (self.heard, self.is_pinged) = (Instant::now(), false);
            let heard = match self.rate.check() {
                Ok(()) => read(frame),
                Err(_) => Some(Heard::End(Some(Refusal::invalid(
                    "flooding",
                    "too many messages",
                )))),
            };
            if let Some(heard) = heard {
                return Poll::Ready(Some((self.seat, heard)));
            }
        }
    }
}
