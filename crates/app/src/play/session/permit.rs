//! Waits for the server's permit. A public board lists only rounds that were played with a permit,
//! so a countdown does not end while one has been asked for.

use super::{PlayEffect, Session, State};
use crate::play::Purpose;
use chefdash_rules::modes::Mode;
use chefdash_rules::round::{Options, Round};

/// After a wait, this many numbers are counted again, so that the round does not start by surprise.
const COUNTS_AFTER_WAIT: f64 = 2.0;

#[derive(Default)]
pub(super) struct PermitWait {
    /// How many countdowns the session has had. Each needs a new permit, because a permit's clock
    /// runs on through a pause.
    countdowns: u32,
    /// Whether the server has been asked, and has not answered yet.
    pub is_pending: bool,
}

impl PermitWait {
    pub fn begin_countdown(&mut self) {
        self.countdowns += 1;
        self.is_pending = false;
    }
}

impl Session {
    /// A number for this countdown, while it leads to the start of a round that a board could list.
    pub fn awaits_permit(&self) -> Option<u32> {
        let is_practice = self.round.stage().mode() == Mode::Daily && !self.saving.is_first_try;
        let is_about_to_start = !self.clock.has_started && self.count().is_some();
        let number = self.id.wrapping_add(self.permit.countdowns);
        (is_about_to_start && self.request.counts() && !is_practice).then_some(number)
    }

    /// Whether the countdown has run out, and only the permit is missing.
    pub fn is_held_for_permit(&self) -> bool {
        self.permit.is_pending
            && matches!(self.state, State::Countdown { until } if self.now >= until)
    }

    pub(crate) fn expect_permit(&mut self, countdown: u32) {
        if self.awaits_permit() == Some(countdown) {
            self.permit.is_pending = true;
        }
    }

    pub(crate) fn stop_waiting_for_permit(&mut self) {
        if self.is_held_for_permit() {
            self.state = State::Countdown {
                until: self.now + self.clock.ms_per_count * COUNTS_AFTER_WAIT,
            };
        }
        self.permit.is_pending = false;
    }

    /// Starts the round over with a permit's seeds, if this countdown is still waiting for them.
    pub(crate) fn reseed(&mut self, countdown: u32, seed: u32, grid_seed: Option<u32>) {
        if self.awaits_permit() == Some(countdown) {
            let options = Options {
                seed,
                grid_seed,
                ..*self.round.options()
            };
            self.round = Round::new(self.round.stage().clone(), options);
            self.stop_waiting_for_permit();
            self.effects.push(PlayEffect::Jumped);
        }
    }

    /// Turns a round that has not begun into one that leaves the save as it is.
    pub(crate) fn become_practice(&mut self) {
        if self.awaits_permit().is_none() {
            return;
        }
        self.request.purpose = match &self.request.purpose {
            Purpose::FirstTry(rival) => Purpose::Versus(rival.clone()),
            _ => Purpose::Trial,
        };
        self.saving.is_first_try = false;
        self.stop_waiting_for_permit();
        self.effects.push(PlayEffect::Jumped);
    }
}
