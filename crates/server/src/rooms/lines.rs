//! The sockets of one room.

use super::line::{Heard, Line};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

/// More than a room has sockets.
const EVENTS: usize = 64;

#[derive(Default)]
pub struct Lines {
    pub all: Vec<Line>,
    /// In a round, it says which sockets have something to read.
    sweeper: Option<(mio::Poll, mio::Events)>,
}

fn token(line: &Line) -> mio::Token {
    mio::Token(line.seat as usize)
}

impl Lines {
    pub fn take(&mut self, seat: u32) -> Option<Line> {
        let index = self.all.iter().position(|own| own.seat == seat)?;
        Some(self.all.remove(index))
    }

    /// Outside a round, waits for what any seat says next.
    pub async fn next(&mut self) -> (u32, Heard) {
        if self.sweeper.take().is_some() {
            for line in &mut self.all {
                line.socket.leave_sweeper();
                line.may_speak = true;
            }
        }
        std::future::poll_fn(|context| self.poll_next(context)).await
    }

    /// In a round, finds the sockets for [`Lines::next_swept`] to read.
    pub fn sweep(&mut self) {
        if self.sweeper.is_none() {
            // With no file to spare for it, the sockets stay with Tokio.
            let poll = mio::Poll::new().ok();
            self.sweeper = poll.map(|own| (own, mio::Events::with_capacity(EVENTS)));
        }
        let Some((poll, events)) = &mut self.sweeper else {
            return;
        };
        // What an interrupted call misses, the next reports.
        _ = poll.poll(events, Some(Duration::ZERO));
        for line in &mut self.all {
            let token = token(line);
            if !line.socket.is_swept() {
                line.socket.join(poll.registry(), token);
            }
            line.may_speak |= events.iter().any(|own| own.token() == token);
        }
    }

    pub fn next_swept(&mut self) -> Option<(u32, Heard)> {
        match self.poll_next(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(next) => Some(next),
            Poll::Pending => None,
        }
    }

    fn poll_next(&mut self, context: &mut Context) -> Poll<(u32, Heard)> {
        for line in self.all.iter_mut().filter(|own| own.may_speak) {
            match line.poll_hear(context) {
                Poll::Ready(heard) => return Poll::Ready((line.seat, heard)),
                Poll::Pending => line.may_speak = !line.socket.is_swept(),
            }
        }
        Poll::Pending
    }
}
