//! Maps the page's clock onto round time, through countdowns, pauses and choices.

use super::{Exit, PlayEffect, Session, SessionState};
use chefdash_rules::round::{Event, FLASH, Input, Phase};
use chefdash_rules::units::Ms;

/// A countdown starts from this number.
const COUNT_FROM: u32 = 3;
const MS_PER_COUNT: f64 = 500.0;
/// The longest wait between ticks while anything moves.
const TICK_MS: f64 = 50.0;
/// A longer gap between ticks means that the device slept.
pub const SLEEP_MS: f64 = 2000.0;
/// How long the kitchen stays visible after the clock runs out, and after a boss is knocked out.
const TIME_UP_MS: f64 = 600.0;
const KNOCKOUT_MS: f64 = 2800.0;
/// How long a screen that appears by itself ignores input. A player takes about this long to stop
/// tapping, and a tap that was meant for the grid must not choose anything.
pub const TAP_GUARD_MS: f64 = 800.0;

/// When a session needs its next tick.
pub enum NextTick {
    /// It needs one in every frame, because something visible follows the clock smoothly.
    Frame,
    /// It needs one after this many milliseconds.
    After(f64),
    /// It needs none, because nothing moves until the player does something.
    Never,
}

pub(super) struct Clock {
    /// How long each number of a countdown is visible.
    pub ms_per_count: f64,
    /// Whether the round's clock has ever run. Nothing is spent, and no try is used up, before then.
    pub has_started: bool,
    /// When the round last paused without the player having asked.
    interrupted_at: Option<f64>,
    /// Whether this countdown leads into a Food Truck shift, rather than out of a pause.
    starts_shift: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            ms_per_count: MS_PER_COUNT,
            has_started: false,
            interrupted_at: None,
            starts_shift: false,
        }
    }
}

impl Session {
    /// The number that is visible in a countdown.
    pub fn countdown_number(&self) -> Option<u32> {
        let SessionState::Countdown { until } = self.state else {
            return None;
        };
        let counts_left = ((until - self.now) / self.clock.ms_per_count).ceil();
        Some((counts_left as u32).clamp(1, COUNT_FROM))
    }

    /// Whether the pause has only just appeared by itself, under a finger that may still be tapping.
    pub(crate) fn was_just_interrupted(&self) -> bool {
        let is_recent = |at: f64| self.now - at < TAP_GUARD_MS;
        self.state == SessionState::Paused && self.clock.interrupted_at.is_some_and(is_recent)
    }

    /// Moves everything on to `now`.
    pub(crate) fn tick(&mut self, now: f64) {
        let is_moving = matches!(
            self.state,
            SessionState::Running { .. } | SessionState::Countdown { .. }
        );
        if is_moving && now - self.now > SLEEP_MS {
            self.interrupt(now);
        }
        let elapsed = (now - self.now).max(0.0);
        self.now = now.max(self.now);
        match self.state {
            SessionState::Countdown { until } if self.now >= until && !self.permit.is_pending => {
                self.end_countdown();
            }
            SessionState::Running { .. } | SessionState::Choosing { .. } if self.is_watching() => {
                let events = self.advance_replay(elapsed);
                self.follow_round(events);
            }
            SessionState::Running { origin } => {
                let events = self.round.advance(Ms((self.now - origin) as u32));
                self.follow_round(events);
            }
            SessionState::ShowingLesson { until, .. } if self.now >= until => self.run_clock(),
            SessionState::Ending { until } if self.now >= until => {
                self.state = SessionState::Done(Exit::Results)
            }
            _ => {}
        }
    }

    pub(crate) fn next_tick(&self) -> NextTick {
        let round = &self.round;
        let moves_smoothly =
            self.is_watching() || round.vip_timer().is_some() || round.pan().is_some();
        let due = match self.state {
            SessionState::Paused | SessionState::Waiting | SessionState::Done(_) => {
                return NextTick::Never;
            }
            SessionState::Running { .. } if moves_smoothly => return NextTick::Frame,
            SessionState::Running { origin } => {
                // The clock that is visible changes whenever the time left passes a whole second.
                let until_next_second = round.time_left().map(|left| (left.0 + 999) % 1000 + 1);
                let next_second = until_next_second.map(|wait| round.now() + Ms(wait));
                let next = round.next_event().into_iter().chain(next_second).min();
                next.map_or(f64::MAX, |at| origin + f64::from(at.0))
            }
            SessionState::Countdown { .. } if self.is_held_for_permit() => f64::MAX,
            SessionState::Countdown { until }
            | SessionState::ShowingLesson { until, .. }
            | SessionState::Ending { until } => until,
            SessionState::Choosing { .. } => f64::MAX,
        };
        NextTick::After((due - self.now).clamp(1.0, TICK_MS))
    }

    /// Handles the player's input at the moment of the last [`Session::tick`].
    pub(crate) fn input(&mut self, input: Input) {
        match self.state {
            _ if self.is_watching() => return,
            SessionState::Waiting => self.start_clock(),
            SessionState::ShowingLesson { .. } => {
                self.state = self.running_state();
                // Nothing cooks while the clock stands still, so this tap could only be too early.
                if self.round.pan().is_some_and(|pan| !pan.ready) {
                    return self.follow_round(Vec::new());
                }
            }
            SessionState::Running { .. } => {}
            SessionState::Choosing { since } if self.now - since >= TAP_GUARD_MS => {}
            _ => return,
        }
        self.saving.note_input(self.now);
        let events = self.round.input(self.round.now(), input);
        self.follow_round(events);
    }

    pub(crate) fn pause(&mut self) {
        // The page is not told of a key that is let go while it lacks the focus.
        self.presses.held = 0;
        if !matches!(
            self.state,
            SessionState::Paused | SessionState::Ending { .. } | SessionState::Done(_)
        ) {
            self.state = SessionState::Paused;
            self.save();
        }
    }

    /// Pauses without the player having asked.
    pub(crate) fn interrupt(&mut self, now: f64) {
        if self.state != SessionState::Paused && !self.is_watching() {
            self.clock.interrupted_at = Some(now);
        }
        self.pause();
    }

    /// Ends a pause.
    pub(crate) fn count_down(&mut self) {
        self.clock.interrupted_at = None;
        if self.state != SessionState::Paused {
            return;
        }
        // The clock stands still in the shop, so there is nothing to count down to.
        if self.round.phase() == Phase::Shopping {
            return self.run_clock();
        }
        self.state = SessionState::Countdown {
            until: self.now + MS_PER_COUNT * f64::from(COUNT_FROM),
        };
        self.permit.begin_countdown();
        self.save();
    }

    pub(super) fn end_countdown(&mut self) {
        if self.is_tutorial && self.round.score().taps == 0 {
            self.state = SessionState::Waiting;
        } else {
            self.start_clock();
        }
    }

    fn start_clock(&mut self) {
        let starts_shift = std::mem::take(&mut self.clock.starts_shift);
        let is_under_way = self.round.score().taps > 0 || self.round.now() > Ms(0);
        if !self.clock.has_started {
            self.clock.has_started = true;
            self.claim_round();
        } else if is_under_way && !starts_shift {
            // The replay records a pause only when play resumes. A player who leaves from the pause
            // has gained nothing by it.
            self.round.input(self.round.now(), Input::Pause);
        }
        self.run_clock();
    }

    /// Lets round time go on from where it stands.
    pub(super) fn run_clock(&mut self) {
        self.state = self.running_state();
        self.follow_round(Vec::new());
    }

    fn running_state(&self) -> SessionState {
        SessionState::Running {
            origin: self.now - f64::from(self.round.now().0),
        }
    }

    /// Notes the round's latest events, and brings the session's state into line with its phase.
    pub(super) fn follow_round(&mut self, events: Vec<Event>) {
        let has_served = events
            .iter()
            .any(|event| matches!(event, Event::Served { .. }));
        self.saving.has_unpaid_serves |= has_served || events.contains(&Event::Offer);
        self.events.extend(events);
        match (self.round.phase(), self.state) {
            (Phase::Over, _) => {
                let last_moment_ms = if self.round.is_knockout() {
                    KNOCKOUT_MS
                } else if has_served {
                    f64::from(FLASH.0)
                } else {
                    TIME_UP_MS
                };
                self.state = SessionState::Ending {
                    until: self.now + last_moment_ms,
                };
                self.settle();
            }
            (Phase::Choosing(_) | Phase::Shopping, SessionState::Running { .. }) => {
                self.state = SessionState::Choosing { since: self.now };
            }
            (Phase::Cooking | Phase::Flash { .. }, SessionState::Choosing { .. }) => {
                self.state = self.running_state();
                if self.round.run().is_some() {
                    self.begin_shift();
                }
            }
            (Phase::Cooking, SessionState::Running { .. }) if self.request.changes_save() => {
                self.teach_if_due()
            }
            _ => {}
        }
    }

    fn begin_shift(&mut self) {
        self.effects.push(PlayEffect::NewShift);
        if !self.is_watching() {
            self.state = SessionState::Paused;
            self.clock.starts_shift = true;
            self.count_down();
        }
    }
}
