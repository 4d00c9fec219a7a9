//! All the connections of one room.

use super::connection::{PlayerConnection, Received};
use super::socket::{EncodedMessage, Socket};
use crate::refusal::Refusal;
use crate::rooms::room::Recipient;
use chefdash_formats::room::FromRoom;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

/// The most events that one poll reports, which is more than a room has sockets.
const MAX_EVENTS_PER_POLL: usize = 64;

/// Finds the readable sockets of a whole room in one call. The parent module explains why.
struct Poller {
    poll: mio::Poll,
    events: mio::Events,
}

#[derive(Default)]
pub struct Connections {
    all: Vec<PlayerConnection>,
    /// During a round, this says which sockets have something to read.
    poller: Option<Poller>,
}

impl Connections {
    pub fn add(&mut self, seat: u32, socket: Socket) {
        self.all.push(PlayerConnection::new(seat, socket));
    }

    /// Closes the seat's connection, if it has one.
    pub fn close(&mut self, seat: u32, reason: Option<Refusal>) {
        if let Some(index) = self
            .all
            .iter()
            .position(|connection| connection.seat == seat)
        {
            self.all.remove(index).socket.close(reason);
        }
    }

    pub fn seats(&self) -> impl Iterator<Item = u32> {
        self.all.iter().map(|connection| connection.seat)
    }

    /// Hands the messages to the sockets without waiting. With `should_ping_idle`, it also pings the
    /// connections that have been quiet. Returns the seats whose connections have stalled, broken or gone silent.
    pub fn send(&mut self, messages: &[(Recipient, FromRoom)], should_ping_idle: bool) -> Vec<u32> {
        let encoded = Vec::from_iter(
            messages
                .iter()
                .map(|(recipient, message)| (recipient, EncodedMessage::new(message))),
        );
        let mut failed = Vec::new();
        for connection in &mut self.all {
            let seat = connection.seat;
            let for_seat = encoded
                .iter()
                .filter(|(recipient, _)| recipient.includes(seat));
            let written = connection
                .socket
                .write(for_seat.map(|(_, message)| message));
            if written.is_err() || (should_ping_idle && !connection.keep_alive()) {
                failed.push(seat);
            }
        }
        failed
    }

    /// Between rounds, waits for the next thing that any seat sends.
    pub async fn receive(&mut self) -> (u32, Received) {
        if self.poller.take().is_some() {
            for connection in &mut self.all {
                connection.socket.stream.return_to_tokio();
                connection.may_have_input = true;
            }
        }
        std::future::poll_fn(|context| self.poll_receive(context)).await
    }

    /// During a round, finds the sockets that [`Connections::try_receive`] has to read.
    pub fn find_readable(&mut self) {
        // If the process has no free file descriptor for a poller, the sockets stay with Tokio.
        if self.poller.is_none()
            && let Ok(poll) = mio::Poll::new()
        {
            let events = mio::Events::with_capacity(MAX_EVENTS_PER_POLL);
            self.poller = Some(Poller { poll, events });
        }
        let Some(Poller { poll, events }) = &mut self.poller else {
            return;
        };
        // If this call is interrupted, the next one reports what it missed.
        _ = poll.poll(events, Some(Duration::ZERO));
        for connection in &mut self.all {
            let token = mio::Token(connection.seat as usize);
            if !connection.socket.stream.is_with_poller() {
                connection
                    .socket
                    .stream
                    .move_to_poller(poll.registry(), token);
            }
            connection.may_have_input |= events.iter().any(|event| event.token() == token);
        }
    }

    /// Returns something that has already arrived, without waiting.
    pub fn try_receive(&mut self) -> Option<(u32, Received)> {
        match self.poll_receive(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(received) => Some(received),
            Poll::Pending => None,
        }
    }

    fn poll_receive(&mut self, context: &mut Context) -> Poll<(u32, Received)> {
        for connection in self
            .all
            .iter_mut()
            .filter(|connection| connection.may_have_input)
        {
            match connection.poll_receive(context) {
                Poll::Ready(received) => return Poll::Ready((connection.seat, received)),
                Poll::Pending => {
                    // A socket that is with Tokio must always be polled, or it would never wake us.
                    connection.may_have_input = !connection.socket.stream.is_with_poller()
                }
            }
        }
        Poll::Pending
    }
}
