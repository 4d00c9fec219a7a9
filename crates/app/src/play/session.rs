//! One go at a round: it maps the page's clock onto round time, and has the save kept up to date.

use super::controls::Fingers;
use super::playback::Playback;
use super::ticket::TicketRequest;
use super::{Booking, Report};
use crate::Effect;
use crate::store::{Answer, Command, Saved};
use chefdash_career::progress::{Mark, Progress, Receipt};
use chefdash_formats::v1::save::Claim;
use chefdash_rules::modes::Mode;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::round::{Event, FLASH, Input, Phase, Replay, Round};
use chefdash_rules::units::Ms;
use std::rc::Rc;

const COUNT_MS: f64 = 500.0;
const COUNTS: u32 = 3;
/// The longest wait between ticks while anything moves.
const TICK_MS: f64 = 50.0;
/// A longer gap between ticks means that the device slept.
pub(crate) const SLEEP_MS: f64 = 2000.0;
const KEEP_EVERY_MS: f64 = 500.0;
/// Storage and the music get their turn this long after a tap: its frames are painted by then,
/// and the next tap is not yet due.
const CHORES_AFTER_MS: f64 = 100.0;
const TIME_UP_MS: f64 = 600.0;
/// How long a screen that appears by itself ignores input. A player takes about this long to stop
/// tapping, and a tap that was meant for the grid must not choose anything.
pub const TAP_GUARD_MS: f64 = 800.0;
const KNOCKOUT_MS: f64 = 2400.0;
/// A lesson ends by itself after this, on a normal clock.
const LESSON: Ms = Ms(6000);

/// Times are on the page's clock.
#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Countdown {
        until: f64,
    },
    /// A first-timer's clock waits for the first tap.
    Waiting,
    /// The clock waits while a twist or an attack is shown for the first time. A tap ends it.
    Learning {
        lesson: &'static str,
        until: f64,
    },
    /// Round time is the time since `origin`.
    Running {
        origin: f64,
    },
    Choosing {
        since: f64,
    },
    Paused,
    /// The round is over and settled, and its last moment is on show.
    Ending {
        until: f64,
    },
    Done(Exit),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Results,
    Again,
    /// Left before it began, or a replay was stopped.
    Back,
    /// Another tab went on with the round, or ended it.
    Taken,
}

/// How long a session can go without a tick.
pub enum Rest {
    /// Something on show follows the clock smoothly.
    Frame,
    For(f64),
    UntilInput,
}

pub struct Session {
    pub booking: Booking,
    pub round: Round,
    pub state: State,
    /// It is the player's first level, which explains itself.
    pub teaching: bool,
    pub to_beat: Option<Mark>,
    /// The page's time when the session last moved.
    pub now: f64,
    /// How long each number of a countdown is on show.
    pub(super) count_ms: f64,
    pub(super) begun: bool,
    /// A random number, for the round's id.
    pub(super) luck: u32,
    /// It is, or is about to be, the Daily try that counts.
    pub(super) counts_for_day: bool,
    pub(super) ticket: TicketRequest,
    /// When the round last paused without the player having asked.
    interrupted_at: Option<f64>,
    claim: Option<Claim>,
    receipt: Option<Receipt>,
    keep_at: f64,
    unbanked: bool,
    /// As it was when the session began, with the lessons that have been shown since.
    progress: Rc<Progress>,
    shown: Vec<&'static str>,
    /// The countdown is the start of a shift, and follows no pause.
    new_shift: bool,
    pub playback: Playback,
    events: Vec<Event>,
    pub(super) effects: Vec<Effect>,
    pub(super) fingers: Fingers,
}

impl Session {
    pub(crate) fn new(booking: Booking, saved: &Saved, luck: [u32; 3], now: f64) -> Self {
        let round = Round::new(
            booking.stage.clone(),
            booking.options(saved, [luck[0], luck[1]]),
        );
        let untried = saved
            .progress
            .calendar
            .first_try(Day(round.level().id))
            .is_none();
        let mut session = Self {
            luck: luck[2],
            counts_for_day: untried && booking.counts() && round.stage().mode() == Mode::Daily,
            ..Self::paused(booking, round, saved, now)
        };
        match session.teaching {
            true => session.go(),
            false => session.count_down(),
        }
        session
    }

    pub(crate) fn resumed(claim: Claim, round: Round, saved: &Saved, now: f64) -> Self {
        Self {
            begun: true,
            claim: Some(claim),
            counts_for_day: saved.progress.is_first_try(claim.id),
            unbanked: true,
            ..Self::paused(Booking::of(&round), round, saved, now)
        }
    }

    pub(crate) fn resumed_challenge(
        booking: Booking,
        round: Round,
        saved: &Saved,
        now: f64,
    ) -> Self {
        Self {
            begun: true,
            ..Self::paused(booking, round, saved, now)
        }
    }

    pub(super) fn paused(booking: Booking, round: Round, saved: &Saved, now: f64) -> Self {
        let (progress, stage) = (&saved.progress, round.stage());
        let first_level = stage.mode() == Mode::Campaign && progress.stars_in(&stage.pack) == 0;
        Self {
            teaching: first_level && booking.counts(),
            to_beat: saved
                .history
                .to_beat(progress, &round)
                .filter(|_| booking.counts()),
            booking,
            round,
            state: State::Paused,
            now,
            count_ms: COUNT_MS,
            begun: false,
            luck: 0,
            counts_for_day: false,
            ticket: TicketRequest::default(),
            interrupted_at: None,
            claim: None,
            receipt: None,
            keep_at: now,
            unbanked: false,
            progress: saved.progress.clone(),
            shown: Vec::new(),
            new_shift: false,
            playback: Playback::default(),
            events: Vec::new(),
            effects: Vec::new(),
            fingers: Fingers::default(),
        }
    }

    /// Whether it is a Food Truck run that the device keeps, so that it can be put aside.
    pub fn is_kept_run(&self) -> bool {
        let is_kept = self.claim.is_some() || self.booking.is_truck_challenge();
        let has_served = self.round.score().orders() > 0;
        is_kept && has_served && self.round.run().is_some() && !self.round.is_over()
    }

    /// Whether it is such a run, and has cleared a shift.
    pub(crate) fn has_truck_progress(&self) -> bool {
        self.is_kept_run() && self.round.run().is_some_and(|run| run.cleared > 0)
    }

    /// Whether the pause has only just appeared by itself, under a finger that may still be tapping.
    pub(crate) fn was_just_interrupted(&self) -> bool {
        self.state == State::Paused
            && self
                .interrupted_at
                .is_some_and(|at| self.now - at < TAP_GUARD_MS)
    }

    /// The day and the orders so far, while it is a Daily's first try and under way.
    pub(crate) fn first_try(&self) -> Option<(Day, u32)> {
        let standing = (Day(self.round.level().id), self.round.score().orders());
        (self.counts_for_day && self.claim.is_some()).then_some(standing)
    }

    /// The number on show in a countdown.
    pub fn count(&self) -> Option<u32> {
        let State::Countdown { until } = self.state else {
            return None;
        };
        Some((((until - self.now) / self.count_ms).ceil() as u32).clamp(1, COUNTS))
    }

    /// What has happened since this was last called.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Moves everything on to `now`.
    pub(crate) fn tick(&mut self, now: f64) {
        let moving = matches!(self.state, State::Running { .. } | State::Countdown { .. });
        if moving && now - self.now > SLEEP_MS {
            self.interrupt(now);
        }
        let elapsed = (now - self.now).max(0.0);
        self.now = now.max(self.now);
        match self.state {
            State::Countdown { until } if self.now >= until && !self.ticket.is_pending => self.go(),
            State::Running { .. } | State::Choosing { .. } if self.is_watching() => {
                let events = self.watch_on(elapsed);
                self.follow(events);
            }
            State::Running { origin } => {
                let events = self.round.advance(Ms((self.now - origin) as u32));
                self.follow(events);
            }
            State::Learning { until, .. } if self.now >= until => {
                self.state = self.running();
                self.follow(Vec::new());
            }
            State::Ending { until } if self.now >= until => self.state = State::Done(Exit::Results),
            _ => {}
        }
    }

    pub(crate) fn rest(&self) -> Rest {
        let round = &self.round;
        let glides = self.is_watching() || round.fuse().is_some() || round.pan().is_some();
        let due = match self.state {
            State::Paused | State::Waiting | State::Done(_) => return Rest::UntilInput,
            State::Running { .. } if glides => return Rest::Frame,
            State::Running { origin } => {
                let second = round.time_left().map(|left| (left.0 + 999) % 1000 + 1);
                let second = second.map(|wait| round.now() + Ms(wait));
                let next = round.next_event().into_iter().chain(second).min();
                next.map_or(f64::MAX, |at| origin + f64::from(at.0))
            }
            State::Countdown { .. } if self.is_held_for_ticket() => f64::MAX,
            State::Countdown { until }
            | State::Learning { until, .. }
            | State::Ending { until } => until,
            State::Choosing { .. } => f64::MAX,
        };
        Rest::For((due - self.now).clamp(1.0, TICK_MS))
    }

    /// Handles the player's input at the moment of the last [`Session::tick`].
    pub(crate) fn input(&mut self, input: Input) {
        match self.state {
            _ if self.is_watching() => return,
            State::Waiting => self.start_clock(),
            State::Learning { .. } => {
                self.state = self.running();
                // Nothing cooks while the clock stands, so this tap could only be too early.
                if self.round.pan().is_some_and(|pan| !pan.ready) {
                    return self.follow(Vec::new());
                }
            }
            State::Running { .. } => {}
            State::Choosing { since } if self.now - since >= TAP_GUARD_MS => {}
            _ => return,
        }
        self.keep_at = self.keep_at.min(self.now + CHORES_AFTER_MS);
        let events = self.round.input(self.round.now(), input);
        self.follow(events);
    }

    pub(crate) fn pause(&mut self) {
        // A key that is let go while the page is away never says so.
        self.fingers.held = 0;
        if !matches!(
            self.state,
            State::Paused | State::Ending { .. } | State::Done(_)
        ) {
            self.state = State::Paused;
            self.keep();
        }
    }

    /// Pauses without the player having asked.
    pub(crate) fn interrupt(&mut self, now: f64) {
        if self.state != State::Paused && !self.is_watching() {
            self.interrupted_at = Some(now);
        }
        self.pause();
    }

    pub(crate) fn count_down(&mut self) {
        self.interrupted_at = None;
        if self.state == State::Paused && self.round.phase() == Phase::Shopping {
            // The clock stands still in the shop, so there is nothing to count down to.
            self.state = self.running();
            self.follow(Vec::new());
        } else if self.state == State::Paused {
            self.state = State::Countdown {
                until: self.now + COUNT_MS * f64::from(COUNTS),
            };
            self.want_ticket();
            self.keep();
        }
    }

    /// Ends the round here, keeping what it has earned.
    pub(crate) fn leave(&mut self, exit: Exit) {
        let played = (self.begun || self.teaching) && !self.is_watching();
        if played && !self.round.is_over() {
            self.round.leave(self.round.now());
            self.settle();
        }
        if !matches!(self.state, State::Done(_)) {
            self.state = State::Done(if exit == Exit::Results && !played {
                Exit::Back
            } else {
                exit
            });
        }
    }

    pub(crate) fn do_chores(&mut self) {
        let moving = matches!(self.state, State::Running { .. } | State::Choosing { .. });
        if moving && self.now >= self.keep_at {
            self.keep();
            self.effects.push(Effect::Lull);
        }
    }

    /// Gives up the round if another tab has taken it.
    pub(crate) fn check_claim(&mut self, saved: &Saved) {
        if self.claim.is_some() && self.claim != saved.in_hand.as_ref().map(|own| own.claim) {
            self.give_up();
        }
    }

    /// Takes in what came of one of its commands.
    pub(crate) fn hear(&mut self, answer: &Answer) {
        match answer {
            Answer::Refused => self.give_up(),
            Answer::Settled(receipt) => self.receipt = Some(receipt.clone()),
            // Another tab has spent an upgrade meanwhile, so the taps so far count without it.
            Answer::Begun(options) if options != self.round.options() && !self.round.is_over() => {
                let replay = Replay {
                    options: *options,
                    ..self.round.replay().clone()
                };
                self.round = replay.play_until(self.round.now());
                self.follow(Vec::new());
            }
            _ => {}
        }
    }

    pub(crate) fn into_report(self) -> Report {
        Report::new(self.booking, self.round, self.receipt, self.to_beat)
    }

    /// The countdown is over.
    fn go(&mut self) {
        if self.teaching && self.round.score().taps == 0 {
            self.state = State::Waiting;
        } else {
            self.start_clock();
        }
    }

    /// Nothing is spent, and no try is used up, before this.
    fn start_clock(&mut self) {
        if !self.begun {
            self.begin();
        } else if !std::mem::take(&mut self.new_shift)
            && (self.round.score().taps > 0 || self.round.now() > Ms(0))
        {
            // Recorded as it ends: a pause that leads to leaving bought no thinking time.
            self.round.input(self.round.now(), Input::Pause);
        }
        self.state = self.running();
        self.follow(Vec::new());
    }

    pub(super) fn running(&self) -> State {
        State::Running {
            origin: self.now - f64::from(self.round.now().0),
        }
    }

    fn begin(&mut self) {
        self.begun = true;
        if self.booking.counts() {
            let (stage, options) = (self.round.stage().clone(), *self.round.options());
            self.claim = Some(Claim::first(self.luck));
            self.effects.push(Effect::Store(Command::Begin(
                Claim::first(self.luck),
                stage,
                options,
            )));
        }
    }

    /// Brings the state into line with the round's phase.
    pub(super) fn follow(&mut self, events: Vec<Event>) {
        let served = events
            .iter()
            .any(|event| matches!(event, Event::Served { .. }));
        self.unbanked |= served || events.contains(&Event::Offer);
        self.events.extend(events);
        match (self.round.phase(), self.state) {
            (Phase::Over, _) => {
                let until = self.now
                    + match served {
                        _ if self.round.is_knockout() => KNOCKOUT_MS,
                        true => f64::from(FLASH.0),
                        false => TIME_UP_MS,
                    };
                self.state = State::Ending { until };
                self.settle();
            }
            (Phase::Choosing(_) | Phase::Shopping, State::Running { .. }) => {
                self.state = State::Choosing { since: self.now }
            }
            (Phase::Cooking | Phase::Flash { .. }, State::Choosing { .. }) => {
                self.state = self.running();
                if self.round.run().is_some() {
                    self.begin_shift();
                }
            }
            (Phase::Cooking, State::Running { .. }) if self.booking.counts() => {
                self.look_for_lesson()
            }
            _ => {}
        }
    }

    fn begin_shift(&mut self) {
        self.effects.push(Effect::NewShift);
        if !self.is_watching() {
            (self.state, self.new_shift) = (State::Paused, true);
            self.count_down();
        }
    }

    fn look_for_lesson(&mut self) {
        let Some(lesson) = self.round.lessons().find(|own| !self.shown.contains(own)) else {
            return;
        };
        self.shown.push(lesson);
        if !self.progress.knows(lesson) {
            let length = self
                .round
                .options()
                .assists
                .stretch(LESSON)
                .unwrap_or(Ms::MAX);
            self.state = State::Learning {
                lesson,
                until: self.now + f64::from(length.0),
            };
            self.effects.push(Effect::Store(Command::Learn(lesson)));
        }
    }

    fn keep(&mut self) {
        self.keep_at = self.now + KEEP_EVERY_MS;
        self.keep_truck_challenge();
        let Some(claim) = self.claim else { return };
        let (round, bank) = (
            self.round.clone().into(),
            std::mem::take(&mut self.unbanked),
        );
        self.effects
            .push(Effect::Store(Command::Keep { claim, round, bank }));
    }

    fn keep_truck_challenge(&mut self) {
        if self.booking.is_truck_challenge() && self.round.score().orders() > 0 {
            let keep = Command::KeepChallenge(self.booking.clone(), self.round.clone().into());
            self.effects.push(Effect::Store(keep));
        }
    }

    fn settle(&mut self) {
        self.keep_truck_challenge();
        if let Some(claim) = self.claim.take() {
            let settle = Command::Settle(claim, self.round.clone().into());
            self.effects.push(Effect::Store(settle));
        }
    }

    fn give_up(&mut self) {
        (self.claim, self.state) = (None, State::Done(Exit::Taken));
    }
}
