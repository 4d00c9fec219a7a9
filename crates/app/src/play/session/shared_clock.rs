//! In a match or a room, each kitchen has its own [`Session`], and the match or the room sets their
//! clocks. Such a session never touches the save.

use super::{Session, SessionState};
use crate::play::{PlayMessage, RoundRequest};
use crate::route::Route;
use crate::store::Saved;
use chefdash_formats::save::Control;
use chefdash_rules::round::Round;
use chefdash_rules::units::Ms;

const MS_PER_COUNT: f64 = 1000.0;

impl Session {
    pub(crate) fn on_shared_clock(round: Round, now: f64) -> Self {
        let request = RoundRequest::trial(round.stage().clone(), Route::Together);
        let mut session = Self::paused(request, round, &Saved::default(), now);
        session.clock.ms_per_count = MS_PER_COUNT;
        session
    }

    /// Round time is the time since `origin`. The session counts down until `opens`.
    pub(crate) fn set_clock(&mut self, now: f64, origin: f64, opens: f64) {
        self.now = now;
        self.state = if now < opens {
            SessionState::Countdown { until: opens }
        } else {
            SessionState::Running { origin }
        };
    }

    /// Moves the round on to `now`. Unlike [`Session::tick`], it does not pause after a long gap.
    pub(crate) fn run_to(&mut self, now: f64, origin: f64) {
        if matches!(
            self.state,
            SessionState::Ending { .. } | SessionState::Done(_)
        ) {
            return self.tick(now);
        }
        self.set_clock(now, origin, origin);
        if now >= origin {
            let events = self.round.advance(Ms((now - origin) as u32));
            self.follow_round(events);
        }
    }

    /// Takes a touch, a key or a tick. Pausing and leaving are for the match or the room to handle.
    pub(crate) fn handle(&mut self, message: &PlayMessage) {
        match *message {
            PlayMessage::Tick => self.save_if_due(),
            PlayMessage::Touch(place) => self.touch(place),
            PlayMessage::Press(Control::Pause | Control::Retry) => {}
            PlayMessage::Press(control) => self.press(control),
            PlayMessage::Release(control) => self.release(control),
            _ => {}
        }
    }
}
