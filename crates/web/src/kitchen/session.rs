//! One go at a round: it maps the browser's clock onto round time, and keeps the save up to date.

use super::{Booking, Purpose};
use crate::screens::results::Report;
use crate::{browser, state};
use chefdash_rules::level::Mode;
use chefdash_rules::progress::{Class, Mark, Progress, Receipt};
use chefdash_rules::round::{Event, FLASH, Input, Phase, Round};
use chefdash_rules::rush::PerkId;
use chefdash_rules::save::{Claim, History};
use chefdash_rules::units::Ms;

const COUNT_MS: f64 = 500.0;
const COUNTS: u32 = 3;
/// The longest wait between ticks while anything moves.
const TICK_MS: f64 = 50.0;
/// A longer gap between ticks means that the device slept.
const SLEEP_MS: f64 = 2000.0;
const KEEP_EVERY_MS: f64 = 500.0;
/// Storage and the music get their turn this long after a tap: its frames are painted by then,
/// and the next tap is not yet due.
const CHORES_AFTER_MS: f64 = 100.0;
const TIME_UP_MS: f64 = 600.0;
/// A tap that was meant for the grid must not pick a perk.
const OFFER_GUARD_MS: f64 = 400.0;
const WATCHED_OFFER_MS: f64 = 1200.0;

/// Times are on the browser's clock.
#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Countdown {
        until: f64,
    },
    /// A first-timer's clock waits for the first tap.
    Waiting,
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
    /// The browser's time when the session last moved.
    pub now: f64,
    begun: bool,
    claim: Option<Claim>,
    receipt: Option<Receipt>,
    keep_at: f64,
    unbanked: bool,
    /// How many of a watched replay's inputs have been played.
    fed: usize,
    events: Vec<Event>,
}

impl Session {
    pub fn new(booking: Booking, now: f64) -> Self {
        let round = Round::new(booking.stage.clone(), booking.options());
        let mut session = Self::paused(booking, round, None, now);
        match session.teaching {
            true => session.go(),
            false => session.count_down(),
        }
        session
    }

    pub fn paused(booking: Booking, round: Round, claim: Option<Claim>, now: f64) -> Self {
        let (before, stage) = (state::progress(), round.stage());
        let first_level = stage.mode() == Mode::Campaign && before.stars_in(&stage.pack) == 0;
        Self {
            teaching: first_level && booking.counts(),
            to_beat: booking
                .counts()
                .then(|| best_so_far(&before, &round))
                .flatten(),
            booking,
            round,
            state: State::Paused,
            now,
            begun: claim.is_some(),
            claim,
            receipt: None,
            keep_at: now,
            unbanked: claim.is_some(),
            fed: 0,
            events: Vec::new(),
        }
    }

    pub fn is_watching(&self) -> bool {
        matches!(self.booking.purpose, Purpose::Watch(_))
    }

    pub fn takes_taps(&self) -> bool {
        matches!(self.state, State::Waiting | State::Running { .. }) && !self.is_watching()
    }

    pub fn is_first_try(&self) -> bool {
        self.claim
            .is_some_and(|claim| state::progress().is_first_try(claim.id))
    }

    /// The perk that a watched replay picks next.
    pub fn coming_pick(&self) -> Option<PerkId> {
        let Purpose::Watch(replay) = &self.booking.purpose else {
            return None;
        };
        replay.inputs[self.fed..]
            .iter()
            .find_map(|own| match own.1 {
                Input::Pick(perk) => Some(perk),
                _ => None,
            })
    }

    /// The number on show in a countdown.
    pub fn count(&self) -> Option<u32> {
        let State::Countdown { until } = self.state else {
            return None;
        };
        Some((((until - self.now) / COUNT_MS).ceil() as u32).clamp(1, COUNTS))
    }

    /// What has happened since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// Moves everything on to `now`.
    pub fn tick(&mut self, now: f64) {
        let moving = matches!(self.state, State::Running { .. } | State::Countdown { .. });
        if moving && now - self.now > SLEEP_MS {
            self.pause();
        }
        self.now = now.max(self.now);
        match self.state {
            State::Countdown { until } if self.now >= until => self.go(),
            State::Running { origin } => self.run_to(Ms((self.now - origin) as u32)),
            State::Choosing { since } if self.now - since >= WATCHED_OFFER_MS => {
                self.run_to(self.round.now())
            }
            State::Ending { until } if self.now >= until => self.state = State::Done(Exit::Results),
            _ => {}
        }
    }

    pub fn rest(&self) -> Rest {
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
            State::Countdown { until } | State::Ending { until } => until,
            State::Choosing { .. } => f64::MAX,
        };
        Rest::For((due - self.now).clamp(1.0, TICK_MS))
    }

    /// Handles the player's input at the moment of the last [`Session::tick`].
    pub fn input(&mut self, input: Input) {
        match self.state {
            _ if self.is_watching() => return,
            State::Waiting => {
                self.start_clock();
                if matches!(self.state, State::Done(_)) {
                    return;
                }
            }
            State::Running { .. } => {}
            State::Choosing { since } if self.now - since >= OFFER_GUARD_MS => {}
            _ => return,
        }
        self.keep_at = self.keep_at.min(self.now + CHORES_AFTER_MS);
        let events = self.round.input(self.round.now(), input);
        self.follow(events);
    }

    pub fn pause(&mut self) {
        if !matches!(
            self.state,
            State::Paused | State::Ending { .. } | State::Done(_)
        ) {
            self.state = State::Paused;
            self.keep();
        }
    }

    pub fn count_down(&mut self) {
        if self.state == State::Paused {
            self.state = State::Countdown {
                until: self.now + COUNT_MS * f64::from(COUNTS),
            };
            self.check_claim();
        }
    }

    /// Ends the round here, keeping what it has earned.
    pub fn leave(&mut self, exit: Exit) {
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

    pub fn do_chores(&mut self) {
        let moving = matches!(self.state, State::Running { .. } | State::Choosing { .. });
        if moving && self.now >= self.keep_at {
            self.keep();
            chefdash_sound::book_ahead();
        }
    }

    /// Gives up the round if another tab has taken it.
    pub fn check_claim(&mut self) {
        if self.claim.is_some_and(|claim| !state::save().holds(claim)) {
            self.give_up();
        }
    }

    pub fn into_report(self) -> Report {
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
        } else if self.round.score().taps > 0 || self.round.now() > Ms(0) {
            // Recorded as it ends: a pause that leads to leaving bought no thinking time.
            self.round.input(self.round.now(), Input::Pause);
        }
        if !matches!(self.state, State::Done(_)) {
            self.state = self.running();
            self.follow(Vec::new());
        }
    }

    fn running(&self) -> State {
        State::Running {
            origin: self.now - f64::from(self.round.now().0),
        }
    }

    fn begin(&mut self) {
        self.begun = true;
        if self.booking.counts() {
            let (stage, options) = (self.round.stage().clone(), *self.round.options());
            match state::save().begin_round(browser::random(), stage, options, browser::today()) {
                Some((claim, round)) => (self.claim, self.round) = (Some(claim), round),
                None => self.state = State::Done(Exit::Back),
            }
            state::refresh();
        }
    }

    fn run_to(&mut self, to: Ms) {
        let mut events = Vec::new();
        if let Purpose::Watch(replay) = &self.booking.purpose {
            let may_pick = matches!(self.state, State::Choosing { .. });
            while let Some(&(at, input)) = replay.inputs.get(self.fed).filter(|own| own.0 <= to) {
                if matches!(input, Input::Pick(_)) && !may_pick {
                    break;
                }
                events.extend(self.round.input(at, input));
                self.fed += 1;
            }
            if let Some(left) = replay
                .left
                .filter(|&left| left <= to && self.fed == replay.inputs.len())
            {
                events.extend(self.round.leave(left));
            }
        }
        events.extend(self.round.advance(to));
        self.follow(events);
    }

    /// Brings the state into line with the round's phase.
    fn follow(&mut self, events: Vec<Event>) {
        let served = events
            .iter()
            .any(|event| matches!(event, Event::Served { .. }));
        self.unbanked |= served;
        self.events.extend(events);
        match (self.round.phase(), self.state) {
            (Phase::Over, _) => {
                let until = self.now
                    + if served {
                        f64::from(FLASH.0)
                    } else {
                        TIME_UP_MS
                    };
                self.state = State::Ending { until };
                self.settle();
            }
            (Phase::Choosing(_), State::Running { .. }) => {
                self.state = State::Choosing { since: self.now }
            }
            (Phase::Cooking | Phase::Flash { .. }, State::Choosing { .. }) => {
                self.state = self.running()
            }
            _ => {}
        }
    }

    fn keep(&mut self) {
        self.keep_at = self.now + KEEP_EVERY_MS;
        let Some(claim) = self.claim else { return };
        let held = match std::mem::take(&mut self.unbanked) {
            true => state::save().bank_round(claim, &self.round),
            false => state::save().keep_round(claim, &self.round),
        };
        if !held {
            self.give_up();
        }
    }

    fn settle(&mut self) {
        self.check_claim();
        if let Some(claim) = self.claim.take() {
            self.receipt = state::save().settle_round(claim, &self.round, browser::today());
            browser::storage::ask_to_persist();
        }
    }

    fn give_up(&mut self) {
        (self.claim, self.state) = (None, State::Done(Exit::Taken));
    }
}

/// The player's best in this round's class.
pub(super) fn best_so_far(progress: &Progress, round: &Round) -> Option<Mark> {
    let (stage, class) = (round.stage(), Class::of(round.options()));
    match stage.mode() {
        Mode::Rush => progress.rush_table(class).next().map(|run| run.mark),
        Mode::Daily => state::save()
            .load::<History>()
            .best(&stage.pack, stage.level.id, class)
            .map(|kept| kept.mark),
        _ => progress.record(&stage.pack, stage.level.id)?.best(class),
    }
}
