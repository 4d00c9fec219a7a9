//! The server's ticket for a round. A public board lists only rounds that were played with one, so
//! the countdown waits for a ticket that has been asked for.

use super::{Purpose, Session, State};
use crate::Effect;
use chefdash_rules::modes::Mode;
use chefdash_rules::round::{Options, Round};

/// After a wait, this many numbers are counted again, so that the round does not start by surprise.
const COUNTS_AFTER_WAIT: f64 = 2.0;

#[derive(Default)]
pub(super) struct TicketRequest {
    /// How many countdowns the session has had. Each asks anew, because a ticket's clock runs on
    /// through a pause.
    countdowns: u32,
    /// The page has asked the server, and has no answer yet.
    pub is_pending: bool,
}

impl Session {
    /// The number of this countdown, while it leads to the start of a round that a board could list.
    pub fn awaits_ticket(&self) -> Option<u32> {
        let counts = self.booking.counts()
            && (self.counts_for_day || self.round.stage().mode() != Mode::Daily);
        let number = self.luck.wrapping_add(self.ticket.countdowns);
        (counts && !self.begun && self.count().is_some()).then_some(number)
    }

    /// Whether the countdown has run out, and only the ticket is missing.
    pub fn is_held_for_ticket(&self) -> bool {
        self.ticket.is_pending
            && matches!(self.state, State::Countdown { until } if self.now >= until)
    }

    /// Call it as a countdown begins.
    pub(super) fn want_ticket(&mut self) {
        self.ticket.countdowns += 1;
        self.ticket.is_pending = false;
        if let Some(number) = self.awaits_ticket() {
            self.effects.push(Effect::WantTicket(number));
        }
    }

    pub(crate) fn expect_ticket(&mut self, number: u32) {
        if self.awaits_ticket() == Some(number) {
            self.ticket.is_pending = true;
        }
    }

    pub(crate) fn stop_waiting_for_ticket(&mut self) {
        if self.is_held_for_ticket() {
            self.state = State::Countdown {
                until: self.now + self.count_ms * COUNTS_AFTER_WAIT,
            };
        }
        self.ticket.is_pending = false;
    }

    pub(crate) fn reseed(&mut self, number: u32, seed: u32, grid_seed: Option<u32>) {
        if self.awaits_ticket() == Some(number) {
            let options = Options {
                seed,
                grid_seed,
                ..*self.round.options()
            };
            self.round = Round::new(self.round.stage().clone(), options);
            self.stop_waiting_for_ticket();
            self.effects.push(Effect::Jumped);
        }
    }

    /// Makes a round that has not begun one that leaves the save as it is.
    pub(crate) fn become_practice(&mut self) {
        if self.awaits_ticket().is_none() {
            return;
        }
        self.booking.purpose = match &self.booking.purpose {
            Purpose::FirstTry(rival) => Purpose::Versus(rival.clone()),
            _ => Purpose::Trial,
        };
        self.counts_for_day = false;
        self.stop_waiting_for_ticket();
        self.effects.push(Effect::Jumped);
    }
}
