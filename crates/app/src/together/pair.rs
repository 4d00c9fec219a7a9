//! A match on one device, played or watched: its clock, and a session for each chef's kitchen.

use crate::Effect;
use crate::child::{Child, ChildInput, Context};
use crate::play::{
    NextTick, PlayEffect, PlayMessage, RoundRequest, SLEEP_MS, Session, TAP_GUARD_MS,
};
use crate::request::Request;
use crate::route::Route;
use crate::store::Command;
use chefdash_formats::save::Control;
use chefdash_rules::modes::together::{Events, Kind, Match, MatchReplay};
use chefdash_rules::units::Ms;

const COUNTDOWN_MS: f64 = 3000.0;
/// How long the result of a round is shown before the match goes on.
const VERDICT_MS: f64 = 2600.0;

/// How far a match has got. Every time here is on the page's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PairStep {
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
    pub step: PairStep,
    /// What is being watched, and how many of this round's inputs have been played.
    script: Option<(MatchReplay, usize)>,
    now: f64,
    /// When the match last paused without a player having asked.
    interrupted_at: Option<f64>,
    events: Events,
    effects: Vec<(usize, PlayEffect)>,
    /// Whether the match has ended, and has yet to be noted in the save.
    needs_saving: bool,
}

/// What the page has to show after one message to a match.
pub struct MatchTurn {
    /// Each effect comes with the chef whose kitchen it is for.
    pub effects: Vec<(usize, PlayEffect)>,
    /// After a tap in a duel, this is the other chef. Their kitchen can wait for a frame, so that the
    /// tap is answered sooner. In co-op the kitchens share a ticket, so both answer a tap.
    pub rival: Option<usize>,
}

impl Child for Pair {
    /// Each message comes with the chef who sent it.
    type Message = (usize, PlayMessage);

    fn update(&mut self, context: &mut Context, input: ChildInput<Self::Message>) {
        if let ChildInput::Message((chef, message)) = input {
            let is_tap = matches!(message, PlayMessage::Touch(_) | PlayMessage::Press(_));
            let turn = MatchTurn {
                effects: self.handle(context.now, chef, &message),
                rival: (is_tap && self.game.replay().kind == Kind::Duel).then_some(1 - chef),
            };
            context.emit(Effect::Match(turn));
        }
        if std::mem::take(&mut self.needs_saving) {
            let game = self.game.clone();
            let note = Command::Change(Box::new(move |save, at| save.note_match(&game, at)));
            context.request(Request::Store(note));
        }
    }
}

impl Pair {
    /// Starts a match. One that had begun before a reload goes on from a pause.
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
            step: PairStep::Paused,
            script,
            now,
            interrupted_at: None,
            events: Events::default(),
            effects: Vec::new(),
            needs_saving: false,
        }
    }

    pub fn is_watched(&self) -> bool {
        self.script.is_some()
    }

    /// Whether the chefs are playing a round that is not paused.
    pub fn is_cooking(&self) -> bool {
        !self.is_watched()
            && matches!(
                self.step,
                PairStep::Cooking { .. } | PairStep::Verdict { .. }
            )
    }

    fn handle(&mut self, now: f64, chef: usize, message: &PlayMessage) -> Vec<(usize, PlayEffect)> {
        if now - self.now > SLEEP_MS || matches!(message, PlayMessage::Interrupt) {
            if self.step != PairStep::Paused {
                self.interrupted_at = Some(now);
            }
            self.pause();
        }
        self.now = self.now.max(now);
        self.tick();
        match (message, self.step) {
            (PlayMessage::Resume | PlayMessage::Press(Control::Pause), PairStep::Paused) => {
                self.resume()
            }
            (PlayMessage::Pause | PlayMessage::Press(Control::Pause), _) => self.pause(),
            (PlayMessage::Leave(_), _) if self.was_just_interrupted() => {}
            (PlayMessage::Leave(_), _) => self.finish(),
            (_, PairStep::Cooking { .. }) => self.play_input(chef, message),
            _ => {}
        }
        self.copy_kitchens();
        for (chef, events) in std::mem::take(&mut self.events).into_iter().enumerate() {
            let effects = self.sessions[chef].take_effects().into_iter();
            self.effects.extend(
                effects
                    .chain([PlayEffect::Show(events)])
                    .map(|effect| (chef, effect)),
            );
        }
        self.effects.push((0, PlayEffect::Wake(self.next_tick())));
        std::mem::take(&mut self.effects)
    }

    /// Whether the pause has only just appeared by itself, under fingers that may still be tapping.
    fn was_just_interrupted(&self) -> bool {
        self.interrupted_at
            .is_some_and(|at| self.now - at < TAP_GUARD_MS)
    }

    fn next_tick(&self) -> NextTick {
        match (self.step, self.sessions.each_ref().map(Session::next_tick)) {
            (PairStep::Paused | PairStep::Over, _) => NextTick::Never,
            (PairStep::Verdict { until }, _) => {
                // Ticks must keep coming, because a gap of `SLEEP_MS` would pause the match.
                NextTick::After((until - self.now).min(SLEEP_MS / 4.0))
            }
            (_, [NextTick::After(first), NextTick::After(second)]) => {
                NextTick::After(first.min(second))
            }
            _ => NextTick::Frame,
        }
    }

    fn tick(&mut self) {
        match self.step {
            PairStep::Cooking { origin, opens } if self.now >= opens => {
                let to = Ms((self.now - origin) as u32);
                let ends = self.follow_script(to);
                let events = self.game.advance(ends.unwrap_or(to));
                self.take_in_events(events);
                if ends.is_some() && !self.game.is_over() {
                    self.finish();
                }
            }
            PairStep::Verdict { until } if self.now >= until && self.game.is_over() => {
                self.step = PairStep::Over
            }
            PairStep::Verdict { until } if self.now >= until => {
                self.next_round();
                self.resume();
            }
            _ => {}
        }
        self.copy_kitchens();
    }

    /// Plays the inputs of a watched match up to `to`. Returns the time at which the replay ends,
    /// if that time has come.
    fn follow_script(&mut self, to: Ms) -> Option<Ms> {
        let (script, fed) = self.script.as_mut()?;
        let round = self.game.replay().rounds.len();
        let inputs = script
            .rounds
            .get(round - 1)
            .map_or(&[][..], |inputs| &inputs[*fed..]);
        let due = Vec::from_iter(inputs.iter().copied().take_while(|&(at, ..)| at <= to));
        *fed += due.len();
        let ends = (round >= script.rounds.len() && script.reached <= to).then_some(script.reached);
        for (at, chef, input) in due {
            let events = self.game.input(at, chef, input);
            self.take_in_events(events);
        }
        ends
    }

    /// Passes a touch or a key to a chef's session, which works out the input on its copy of the
    /// round. The match then takes that input.
    fn play_input(&mut self, chef: usize, message: &PlayMessage) {
        let session = &mut self.sessions[chef];
        let known = session.round.replay().inputs.len();
        session.handle(message);
        session.take_events();
        if let Some(&(_, input)) = session.round.replay().inputs.get(known) {
            let events = self.game.input(self.game.now(), chef, input);
            self.take_in_events(events);
        }
    }

    fn take_in_events(&mut self, events: Events) {
        for (all, more) in self.events.iter_mut().zip(events) {
            all.extend(more);
        }
        if self.game.round_is_over() && matches!(self.step, PairStep::Cooking { .. }) {
            self.step = PairStep::Verdict {
                until: self.now + VERDICT_MS,
            };
            if self.game.is_over() {
                self.mark_for_saving();
            }
        }
    }

    fn copy_kitchens(&mut self) {
        for (chef, session) in self.sessions.iter_mut().enumerate() {
            session.round = self.game.kitchen(chef);
            if let PairStep::Cooking { origin, opens } = self.step {
                session.set_clock(self.now, origin, opens);
            }
        }
    }

    fn next_round(&mut self) {
        self.step = PairStep::Paused;
        if self.game.next_round() {
            self.sessions = sessions(&self.game, self.is_watched(), self.now);
            if let Some((_, played)) = &mut self.script {
                *played = 0;
            }
            self.effects
                .extend([0, 1].map(|chef| (chef, PlayEffect::NewShift)));
        }
    }

    fn pause(&mut self) {
        if self.step != PairStep::Over && !self.game.is_over() {
            self.next_round();
            self.sessions.iter_mut().for_each(Session::pause);
        }
    }

    fn resume(&mut self) {
        let opens = self.now + COUNTDOWN_MS;
        self.step = PairStep::Cooking {
            origin: opens - f64::from(self.game.now().0),
            opens,
        };
        self.copy_kitchens();
    }

    fn finish(&mut self) {
        if std::mem::replace(&mut self.step, PairStep::Over) != PairStep::Over {
            self.mark_for_saving();
        }
    }

    fn mark_for_saving(&mut self) {
        let has_taps = self
            .game
            .replay()
            .rounds
            .iter()
            .any(|inputs| !inputs.is_empty());
        self.needs_saving = has_taps && !self.is_watched();
    }
}

fn sessions(game: &Match, is_watched: bool, now: f64) -> [Session; 2] {
    [0, 1].map(|chef| {
        let mut session = Session::on_shared_clock(game.kitchen(chef), now);
        if is_watched {
            session.request = RoundRequest::watch(session.round.replay(), Route::Together);
        }
        session
    })
}
