//! Waits for the server's permit. A public board lists only rounds that were played with a permit,
//! so a countdown does not end while a request for one is unanswered.

use super::{PlayEffect, Session, SessionState};
use crate::play::Purpose;
use chefdash_rules::modes::Mode;
use chefdash_rules::round::{Options, Round};

/// After a wait, the countdown restarts from this number, so that the round does not start by
/// surprise.
const COUNT_AFTER_WAIT: f64 = 2.0;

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
    /// Returns an id for the current countdown, if it leads to the start of a round that a board
    /// could list.
    pub fn countdown_needing_permit(&self) -> Option<u32> {
        let is_practice = self.round.stage().mode() == Mode::Daily && !self.saving.is_first_try;
        let is_about_to_start = !self.clock.has_started && self.countdown_number().is_some();
        // The session's id is random, so this also differs from the countdowns of other sessions.
        let countdown_id = self.id.wrapping_add(self.permit.countdowns);
        (is_about_to_start && self.request.changes_save() && !is_practice).then_some(countdown_id)
    }

    /// Whether the countdown has run out, and only the permit is missing.
    pub fn is_held_for_permit(&self) -> bool {
        self.permit.is_pending
            && matches!(self.state, SessionState::Countdown { until } if self.now >= until)
    }

    pub(crate) fn mark_permit_requested(&mut self, countdown_id: u32) {
        if self.countdown_needing_permit() == Some(countdown_id) {
            self.permit.is_pending = true;
        }
    }

    pub(crate) fn stop_waiting_for_permit(&mut self) {
        if self.is_held_for_permit() {
            self.state = SessionState::Countdown {
                until: self.now + self.clock.ms_per_count * COUNT_AFTER_WAIT,
            };
        }
        self.permit.is_pending = false;
    }

    /// Starts the round over with a permit's seeds, if this countdown is still waiting for them.
    pub(crate) fn reseed(&mut self, countdown_id: u32, seed: u32, grid_seed: Option<u32>) {
        if self.countdown_needing_permit() == Some(countdown_id) {
            let options = Options {
                seed,
                grid_seed,
                ..*self.round.options()
            };
            self.round = Round::new(self.round.stage().clone(), options);
            self.stop_waiting_for_permit();
            self.effects.push(PlayEffect::Redraw);
        }
    }

    /// Turns a round that has not begun into practice, which does not change the save.
    pub(crate) fn become_practice(&mut self) {
        if self.countdown_needing_permit().is_none() {
            return;
        }
        self.request.purpose = match &self.request.purpose {
            Purpose::FirstTry(rival) => Purpose::Versus(rival.clone()),
            _ => Purpose::Trial,
        };
        self.saving.is_first_try = false;
        self.stop_waiting_for_permit();
        self.effects.push(PlayEffect::Redraw);
    }
}
