//! A [`Session`] runs one round for the app, from its countdown to its end. Each file here does one
//! job for it.

mod clock;
mod controls;
mod lessons;
mod permit;
mod playback;
mod saving;
mod shared_clock;

pub(crate) use clock::SLEEP_MS;
pub use clock::{NextTick, TAP_GUARD_MS};
pub use controls::key_place;

use super::{PlayEffect, RoundReport, RoundRequest};
use crate::store::Saved;
use chefdash_career::crowns::Crown;
use chefdash_career::progress::Mark;
use chefdash_formats::save::Claim;
use chefdash_rules::modes::Mode;
use chefdash_rules::modes::daily::Day;
use chefdash_rules::round::{Event, Round};
use clock::Clock;
use controls::PressState;
use lessons::Lessons;
use permit::PermitWait;
use playback::Playback;
use saving::Saving;

/// Every time here is on the page's clock, in milliseconds.
#[derive(Clone, Copy, PartialEq)]
pub enum SessionState {
    Countdown {
        until: f64,
    },
    /// In a new player's first level, the clock waits for the first tap.
    Waiting,
    /// The clock waits while a twist or an attack is shown for the first time. A tap ends the lesson.
    ShowingLesson {
        lesson: &'static str,
        until: f64,
    },
    /// Round time is the time since `origin`.
    Running {
        origin: f64,
    },
    /// The clock waits while the player picks a Rush perk or shops for the Food Truck.
    Choosing {
        since: f64,
    },
    Paused,
    /// The round is over and settled, and its last moment is visible.
    Ending {
        until: f64,
    },
    Done(Exit),
}

/// Where the player goes when a session is over.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Results,
    Again,
    /// The player left before the round began, or stopped a replay.
    Back,
    /// Another tab went on with the round, or ended it.
    ResumedElsewhere,
}

pub struct Session {
    pub request: RoundRequest,
    pub round: Round,
    pub state: SessionState,
    /// Whether this is the player's first level, which explains itself.
    pub is_tutorial: bool,
    /// The player's best on this level before the session, if the round's result will be saved.
    pub to_beat: Option<Mark>,
    /// The level's crown, if the player has yet to win it and the round's result will be saved.
    pub crown: Option<Crown>,
    /// The page's time at the session's last update.
    pub now: f64,
    pub playback: Playback,
    /// A random number that becomes the round's id. It is 0 in a resumed session.
    pub(crate) id: u32,
    clock: Clock,
    saving: Saving,
    lessons: Lessons,
    permit: PermitWait,
    presses: PressState,
    events: Vec<Event>,
    effects: Vec<PlayEffect>,
}

impl Session {
    /// Starts a round. The `seeds` and the `id` are random numbers.
    pub(crate) fn new(
        request: RoundRequest,
        saved: &Saved,
        seeds: [u32; 2],
        id: u32,
        now: f64,
    ) -> Self {
        let round = Round::new(request.stage.clone(), request.options(saved, seeds));
        let is_daily = request.changes_save() && round.stage().mode() == Mode::Daily;
        let is_untried = saved
            .progress
            .calendar
            .first_try(Day(round.level().id))
            .is_none();
        let mut session = Self::paused(request, round, saved, now);
        session.id = id;
        session.saving.is_first_try = is_daily && is_untried;
        if session.is_tutorial {
            session.end_countdown();
        } else {
            session.count_down();
        }
        session
    }

    /// Resumes the save's current round. The session starts paused.
    pub(crate) fn resumed(claim: Claim, round: Round, saved: &Saved, now: f64) -> Self {
        let mut session = Self::paused(RoundRequest::of(&round), round, saved, now);
        session.clock.has_started = true;
        session.saving.take_over(claim, saved);
        session
    }

    /// Resumes a Food Truck challenge that is stored on this device. The session starts paused.
    pub(crate) fn resumed_challenge(
        request: RoundRequest,
        round: Round,
        saved: &Saved,
        now: f64,
    ) -> Self {
        let mut session = Self::paused(request, round, saved, now);
        session.clock.has_started = true;
        session
    }

    fn paused(request: RoundRequest, round: Round, saved: &Saved, now: f64) -> Self {
        let (progress, stage) = (&saved.progress, round.stage());
        let is_first_level = stage.mode() == Mode::Campaign && progress.stars_in(&stage.pack) == 0;
        let to_beat = saved.history.to_beat(progress, &round);
        let record = progress.record(&stage.pack, stage.level.id);
        let can_win_crown = request.changes_save() && !record.is_some_and(|record| record.crown);
        Self {
            crown: Crown::of(stage, round.options().upgrades).filter(|_| can_win_crown),
            is_tutorial: is_first_level && request.changes_save(),
            to_beat: to_beat.filter(|_| request.changes_save()),
            request,
            round,
            state: SessionState::Paused,
            now,
            playback: Playback::default(),
            id: 0,
            clock: Clock::default(),
            saving: Saving::new(now),
            lessons: Lessons::new(progress.clone()),
            permit: PermitWait::default(),
            presses: PressState::default(),
            events: Vec::new(),
            effects: Vec::new(),
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        matches!(self.state, SessionState::Done(_))
    }

    /// Returns what has happened in the round since this was last called.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub(crate) fn take_effects(&mut self) -> Vec<PlayEffect> {
        std::mem::take(&mut self.effects)
    }

    /// Ends the round here, keeping what it has earned.
    pub(crate) fn leave(&mut self, exit: Exit) {
        let was_played = (self.clock.has_started || self.is_tutorial) && !self.is_watching();
        if was_played && !self.round.is_over() {
            self.round.leave(self.round.now());
            self.settle();
        }
        if !self.is_done() {
            let has_no_results = exit == Exit::Results && !was_played;
            self.state = SessionState::Done(if has_no_results { Exit::Back } else { exit });
        }
    }

    pub(crate) fn into_report(self) -> RoundReport {
        RoundReport::new(self.request, self.round, self.saving.receipt, self.to_beat)
    }
}
