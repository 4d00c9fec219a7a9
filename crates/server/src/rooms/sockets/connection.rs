//! One seated player's connection, which decodes their messages and limits how many they send.

use super::socket::Socket;
use crate::limits::{CLOSE_AFTER, MESSAGE_BYTES, PING_AFTER, rates};
use crate::refusal::Refusal;
use chefdash_formats::room::ToRoom;
use chefdash_formats::wire::ErrorCode;
use governor::DefaultDirectRateLimiter;
use std::io::ErrorKind;
use std::task::{Context, Poll, ready};
use std::time::Instant;
use tokio_tungstenite::tungstenite::{Error, Message};

/// A parser's error can quote the client's message, so only this much of it is sent back.
const MAX_CAUSE_CHARS: usize = 200;

pub enum Received {
    Message(ToRoom),
    /// Something that is not a message. The connection stays open.
    Unreadable(Refusal),
    /// The connection has to be closed. If there is a refusal, its client may still be listening.
    End(Option<Refusal>),
}

/// Returns `None` for a ping or a pong.
pub fn decode(frame: Result<Message, Error>) -> Option<Received> {
    let unreadable = |cause: &str| {
        let message = String::from_iter(cause.chars().take(MAX_CAUSE_CHARS));
        Received::Unreadable(Refusal::new(ErrorCode::BadMessage, message))
    };
    Some(match frame {
        Ok(Message::Text(text)) => match serde_json::from_str(&text) {
            Ok(message) => Received::Message(message),
            Err(cause) => unreadable(&cause.to_string()),
        },
        Ok(Message::Binary(_) | Message::Frame(_)) => unreadable("a message is JSON, as text"),
        Ok(Message::Ping(_) | Message::Pong(_)) => return None,
        Err(Error::Capacity(_)) => {
            let message = format!("a message has at most {MESSAGE_BYTES} bytes");
            Received::End(Some(Refusal::new(ErrorCode::TooLarge, message)))
        }
        Err(Error::Io(cause)) if cause.kind() == ErrorKind::QuotaExceeded => {
            flooding("too many bytes")
        }
        Ok(Message::Close(_)) | Err(_) => Received::End(None),
    })
}

fn flooding(message: &str) -> Received {
    Received::End(Some(Refusal::new(ErrorCode::Flooding, message)))
}

pub struct PlayerConnection {
    pub seat: u32,
    pub socket: Socket,
    rate: DefaultDirectRateLimiter,
    last_heard: Instant,
    is_pinged: bool,
}

impl PlayerConnection {
    pub fn new(seat: u32, socket: Socket) -> Self {
        Self {
            seat,
            socket,
            rate: rates::socket_messages(),
            last_heard: Instant::now(),
            is_pinged: false,
        }
    }

    /// Pings the client if it has been quiet. Returns `false` if it has been silent for too long.
    pub fn keep_alive(&mut self) -> bool {
        let silence = self.last_heard.elapsed();
        if silence > PING_AFTER && !self.is_pinged {
            self.is_pinged = true;
            if self.socket.ping().is_err() {
                return false;
            }
        }
        silence < CLOSE_AFTER
    }

    pub fn poll_receive(&mut self, context: &mut Context) -> Poll<Received> {
        loop {
            let frame = ready!(self.socket.poll_recv(context));
            self.last_heard = Instant::now();
            self.is_pinged = false;
            if self.rate.check().is_err() {
                return Poll::Ready(flooding("too many messages"));
            }
            if let Some(received) = decode(frame) {
                return Poll::Ready(received);
            }
        }
    }
}
