//! All the connections of one room.

use super::connection::{PlayerConnection, Received};
use super::socket::{EncodedMessage, Socket};
use crate::refusal::Refusal;
use crate::rooms::room::Recipient;
use chefdash_formats::room::FromRoom;
use std::task::{Context, Poll, Waker};

#[derive(Default)]
pub struct Connections {
    all: Vec<PlayerConnection>,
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
        std::future::poll_fn(|context| self.poll_receive(context)).await
    }

    /// Returns something that has already arrived, without waiting.
    pub fn try_receive(&mut self) -> Option<(u32, Received)> {
        match self.poll_receive(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(received) => Some(received),
            Poll::Pending => None,
        }
    }

    fn poll_receive(&mut self, context: &mut Context) -> Poll<(u32, Received)> {
        for connection in &mut self.all {
            if let Poll::Ready(received) = connection.poll_receive(context) {
                return Poll::Ready((connection.seat, received));
            }
        }
        Poll::Pending
    }
}
