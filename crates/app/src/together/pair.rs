//! A match on one device, played or watched: its clock, and a session for each chef's kitchen.

use crate::play::{Booking, Rest, SLEEP_MS, Session, TAP_GUARD_MS};
use crate::route::Route;
use crate::store::Command;
use crate::{Effect, Message};
use chefdash_formats::v1::save::Control;
use chefdash_rules::modes::together::{Events, Match, MatchReplay};
use chefdash_rules::units::Ms;

const COUNTDOWN_MS: f64 = 3000.0;
const VERDICT_MS: f64 = 2600.0;

/// Times are on the page's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Round time is the time since `origin`. The countdown lasts until `opens`.
    Cooking {
        origin: f64,
        opens: f64,
    },
    Paused,
    /// The round has ended, and each chef is shown how it went.
    Verdict {
        until: f64,
    },
    Over,
}

pub struct Pair {
    pub game: Match,
    pub sessions: [Session; 2],
    pub step: Step,
    /// What is being watched, and how many of this round's inputs have been played.
    script: Option<(MatchReplay, usize)>,
    now: f64,
    /// When the match last paused without a player having asked.
    interrupted_at: Option<f64>,
    events: Events,
    effects: Vec<(usize, Effect)>,
}

impl Pair {
    /// A match that has begun goes on from a pause.
    pub fn play(game: Match, now: f64) -> Self {
        let mut pair = Self::paused(game, None, now);
        if pair.game.is_over() {
            pair.finish();
        } else if pair.game.now() == Ms(0) && pair.game.tallies().is_empty() {
            pair.resume();
        } else {
            pair.next_round();
        }
        pair
    }

    pub fn watch(replay: MatchReplay, now: f64) -> Self {
        let mut pair = Self::paused(replay.start(), Some((replay, 0)), now);
        pair.resume();
        pair
    }

    fn paused(game: Match, script: Option<(MatchReplay, usize)>, now: f64) -> Self {
        Self {
            sessions: sessions(&game, script.is_some(), now),
            game,
            step: Step::Paused,
            script,
            now,
            interrupted_at: None,
            events: Events::default(),
            effects: Vec::new(),
        }
    }

    pub fn is_watched(&self) -> bool {
        self.script.is_some()
    }

    /// Each effect comes with the chef whose kitchen it is for.
    pub fn update(&mut self, now: f64, chef: usize, message: &Message) -> Vec<(usize, Effect)> {
        if now - self.now > SLEEP_MS || matches!(message, Message::Interrupt) {
            if self.step != Step::Paused {
                self.interrupted_at = Some(now);
            }
            self.pause();
        }
        self.now = self.now.max(now);
        self.tick();
        match (message, self.step) {
            (Message::Resume | Message::Press(Control::Pause), Step::Paused) => self.resume(),
            (Message::Pause | Message::Press(Control::Pause), _) => self.pause(),
            (Message::Leave(_), _) if self.was_just_interrupted() => {}
            (Message::Leave(_), _) => self.finish(),
            (_, Step::Cooking { .. }) => self.hand_on(chef, message),
            _ => {}
        }
        self.copy_kitchens();
        for (chef, events) in std::mem::take(&mut self.events).into_iter().enumerate() {
            let own = self.sessions[chef].take_effects().into_iter();
            self.effects.extend(
                own.chain([Effect::Show(events)])
                    .map(|effect| (chef, effect)),
            );
        }
        self.effects.push((0, Effect::Wake(self.rest())));
        std::mem::take(&mut self.effects)
    }

    /// Whether the pause has only just appeared by itself, under fingers that may still be tapping.
    fn was_just_interrupted(&self) -> bool {
        self.interrupted_at
            .is_some_and(|at| self.now - at < TAP_GUARD_MS)
    }

    fn rest(&self) -> Rest {
        match (self.step, self.sessions.each_ref().map(Session::rest)) {
            (Step::Paused | Step::Over, _) => Rest::UntilInput,
            (Step::Verdict { until }, _) => Rest::For((until - self.now).min(SLEEP_MS / 4.0)),
            (_, [Rest::For(first), Rest::For(second)]) => Rest::For(first.min(second)),
            _ => Rest::Frame,
        }
    }

    fn tick(&mut self) {
        match self.step {
            Step::Cooking { origin, opens } if self.now >= opens => {
                let to = Ms((self.now - origin) as u32);
                let ends = self.follow_script(to);
                let events = self.game.advance(ends.unwrap_or(to));
                self.follow(events);
                if ends.is_some() && !self.game.is_over() {
                    self.finish();
                }
            }
            Step::Verdict { until } if self.now >= until && self.game.is_over() => {
                self.step = Step::Over
            }
            Step::Verdict { until } if self.now >= until => {
                self.next_round();
                self.resume();
            }
            _ => {}
        }
        self.copy_kitchens();
    }

    /// Plays what is due of a replay. Gives the time at which it ends, if that has come.
    fn follow_script(&mut self, to: Ms) -> Option<Ms> {
        let (script, fed) = self.script.as_mut()?;
        let round = self.game.replay().rounds.len();
        let inputs = script
            .rounds
            .get(round - 1)
            .map_or(&[][..], |own| &own[*fed..]);
        let due = Vec::from_iter(inputs.iter().copied().take_while(|own| own.0 <= to));
        *fed += due.len();
        let ends = (round >= script.rounds.len() && script.reached <= to).then_some(script.reached);
        for (at, chef, input) in due {
            let events = self.game.input(at, chef, input);
            self.follow(events);
        }
        ends
    }

    /// The session works out what a touch or a key means, on its copy of the round.
    fn hand_on(&mut self, chef: usize, message: &Message) {
        let session = &mut self.sessions[chef];
        let known = session.round.replay().inputs.len();
        session.handle(message);
        session.take_events();
        if let Some(&(_, input)) = session.round.replay().inputs.get(known) {
            let events = self.game.input(self.game.now(), chef, input);
            self.follow(events);
        }
    }

    fn follow(&mut self, events: Events) {
        for (all, more) in self.events.iter_mut().zip(events) {
            all.extend(more);
        }
        if self.game.round_is_over() && matches!(self.step, Step::Cooking { .. }) {
            self.step = Step::Verdict {
                until: self.now + VERDICT_MS,
            };
            if self.game.is_over() {
                self.keep();
            }
        }
    }

    fn copy_kitchens(&mut self) {
        for (chef, session) in self.sessions.iter_mut().enumerate() {
            session.round = self.game.kitchen(chef);
            if let Step::Cooking { origin, opens } = self.step {
                session.set_clock(self.now, origin, opens);
            }
        }
    }

    fn next_round(&mut self) {
        self.step = Step::Paused;
        if self.game.next_round() {
            self.sessions = sessions(&self.game, self.is_watched(), self.now);
            self.script.iter_mut().for_each(|own| own.1 = 0);
            self.effects
                .extend([0, 1].map(|chef| (chef, Effect::NewShift)));
        }
    }

    fn pause(&mut self) {
        if self.step != Step::Over && !self.game.is_over() {
            self.next_round();
            self.sessions.iter_mut().for_each(Session::pause);
        }
    }

    fn resume(&mut self) {
        let opens = self.now + COUNTDOWN_MS;
        self.step = Step::Cooking {
            origin: opens - f64::from(self.game.now().0),
            opens,
        };
        self.copy_kitchens();
    }

    fn finish(&mut self) {
        if std::mem::replace(&mut self.step, Step::Over) != Step::Over {
            self.keep();
        }
    }

    fn keep(&mut self) {
        let game = self.game.clone();
        if !self.is_watched() && game.replay().rounds.iter().any(|own| !own.is_empty()) {
            let note = Command::Change(Box::new(move |save, at| save.note_match(&game, at)));
            self.effects.push((0, Effect::Store(note)));
        }
    }
}

fn sessions(game: &Match, is_watched: bool, now: f64) -> [Session; 2] {
    [0, 1].map(|chef| {
        let mut session = Session::led(game.kitchen(chef), now);
        if is_watched {
            session.booking = Booking::watch(session.round.replay(), Route::Together);
        }
        session
    })
}
