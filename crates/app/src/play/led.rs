//! A session whose clock belongs to a match or a room. It never touches the save.

use super::{Booking, Session, State};
use crate::Message;
use crate::route::Route;
use crate::store::Saved;
use chefdash_formats::v1::save::Control;
use chefdash_rules::round::Round;
use chefdash_rules::units::Ms;

impl Session {
    pub(crate) fn led(round: Round, now: f64) -> Self {
        let booking = Booking::trial(round.stage().clone(), Route::Together);
        let mut session = Self::paused(booking, round, &Saved::default(), now);
        session.count_ms = 1000.0;
        session
    }

    /// Round time is the time since `origin`, and nothing is taken before `opens`.
    pub(crate) fn set_clock(&mut self, now: f64, origin: f64, opens: f64) {
        self.now = now;
        self.state = match now < opens {
            true => State::Countdown { until: opens },
            false => State::Running { origin },
        };
    }

    /// Moves its own round on, however long ago it last moved.
    pub(crate) fn run_to(&mut self, now: f64, origin: f64) {
        if matches!(self.state, State::Ending { .. } | State::Done(_)) {
            return self.tick(now);
        }
        self.set_clock(now, origin, origin);
        if now >= origin {
            let events = self.round.advance(Ms((now - origin) as u32));
            self.follow(events);
        }
    }

    /// Takes what a player's hands do, short of pausing and leaving.
    pub(crate) fn handle(&mut self, message: &Message) {
        match *message {
            Message::Tick => self.do_chores(),
            Message::Touch(place) => self.touch(place),
            Message::Press(Control::Pause | Control::Retry) => {}
            Message::Press(control) => self.press(control),
            Message::Release(control) => self.release(control),
            _ => {}
        }
    }
}
