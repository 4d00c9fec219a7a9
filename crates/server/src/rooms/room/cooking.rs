//! One chef's round in a room, played as its inputs arrive.

use crate::refusal::{Refusal, Result};
use chefdash_formats::ReplayFile;
use chefdash_formats::room::{MAX_TAPS, Tap};
use chefdash_formats::wire::ErrorCode;
use chefdash_rules::round::{Replay, Round};
use chefdash_rules::units::Ms;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Cooking {
    /// The round is played only up to its last input, because more inputs may be on their way.
    pub round: Round,
    /// For a ghost or a simulated player, the whole replay that it follows and the time when that
    /// ends.
    script: Option<(Replay, Ms)>,
    pub done: bool,
}

impl Cooking {
    pub fn live(round: Round) -> Self {
        Self {
            round,
            script: None,
            done: false,
        }
    }

    pub fn scripted(whole: &Round) -> Self {
        Self {
            script: Some((whole.replay().clone(), whole.now())),
            ..Self::live(Round::new(whole.stage().clone(), *whole.options()))
        }
    }

    pub fn finish(&mut self) {
        match &self.script {
            Some((replay, _)) => self.round = replay.play(),
            None => _ = self.round.advance(Ms::MAX),
        }
        self.done = true;
    }

    /// The round time at which the round's clock runs out, unless an input changes that.
    pub fn ends(&self) -> Ms {
        self.round.now()
            + self
                .round
                .time_left()
                .filter(|_| !self.round.is_over())
                .unwrap_or_default()
    }

    /// The round time at which the script next does something.
    pub fn next_move(&self) -> Option<Ms> {
        let (replay, ends) = self.script.as_ref().filter(|_| !self.done)?;
        let next = replay.inputs.get(self.round.replay().inputs.len());
        Some(next.map_or(*ends, |(at, _)| *at))
    }

    /// Plays the script up to `clock`. Returns `false` if nothing was due.
    pub fn follow_script(&mut self, clock: i64) -> bool {
        let is_due = self.next_move().is_some_and(|at| i64::from(at.0) <= clock);
        match &self.script {
            Some((_, ends)) if is_due && i64::from(ends.0) <= clock => self.finish(),
            Some((replay, _)) if is_due => self.round = replay.play_until(Ms(clock as u32)),
            _ => {}
        }
        is_due
    }

    /// Plays the taps that are new, and stops at the first one that is refused. `from` is the index
    /// of the first tap among all of the round's inputs. A new tap's time has to be within
    /// `window`.
    pub fn take_taps(
        &mut self,
        from: usize,
        taps: &[Tap],
        window: RangeInclusive<i64>,
    ) -> Result<()> {
        if taps.len() > MAX_TAPS {
            return Err(Refusal::new(
                ErrorCode::TooLarge,
                format!("a message has at most {MAX_TAPS} taps"),
            ));
        }
        // These taps were sent before their client heard that an earlier tap was refused.
        if from > self.round.replay().inputs.len() {
            return Ok(());
        }
        for (index, &tap) in (from..).zip(taps) {
            let Tap(tap_time, _) = tap;
            let (inputs, at) = (&self.round.replay().inputs, i64::from(tap_time.0));
            let (error, message) = match inputs.get(index).map(Tap::of) {
                // The room has played this tap already, and the client has sent it again.
                Some(known) if known == Some(tap) => continue,
                Some(_) => (
                    ErrorCode::RewrittenPast,
                    "another tap was sent in this one's place",
                ),
                None if inputs.last().is_some_and(|last| tap_time < last.0) => (
                    ErrorCode::RewrittenPast,
                    "a tap is earlier than the one before it",
                ),
                None if at > *window.end() => (
                    ErrorCode::FromTheFuture,
                    "a tap is ahead of the room's clock",
                ),
                None if at < *window.start() || self.done => (
                    ErrorCode::TooLate,
                    "a tap came over twelve seconds late, or after the round",
                ),
                None if self.play(tap) => continue,
                None => (
                    ErrorCode::BadTap,
                    "the kitchen takes no such tap at that moment",
                ),
            };
            return Err(Refusal::new(error, message));
        }
        Ok(())
    }

    /// Plays one tap. Returns `false` if the rules did not accept it.
    fn play(&mut self, tap: Tap) -> bool {
        let known = self.round.replay().inputs.len();
        if let Some(input) = tap.input() {
            self.round.input(tap.0, input);
        }
        let is_taken = self.round.replay().inputs.len() > known;
        if !is_taken {
            // The refused tap has moved the round's clock. The round is wound back, so that it can
            // still take earlier taps that are on their way.
            self.round = at_last_input(self.round.replay());
        }
        is_taken
    }
}

fn at_last_input(replay: &Replay) -> Round {
    replay.play_until(replay.inputs.last().map_or(Ms(0), |(at, _)| *at))
}

/// A [`Cooking`] as it is stored. `replay` is the code of the whole script if there is one, and
/// otherwise of the round so far.
#[derive(Serialize, Deserialize)]
struct Stored {
    replay: String,
    scripted: bool,
    done: bool,
}

impl From<Cooking> for Stored {
    fn from(
        Cooking {
            round,
            script,
            done,
        }: Cooking,
    ) -> Self {
        Self {
            replay: script
                .as_ref()
                .map_or(round.replay(), |(script, _)| script)
                .code(),
            scripted: script.is_some(),
            done,
        }
    }
}

impl TryFrom<Stored> for Cooking {
    type Error = chefdash_formats::encoding::Fault;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let replay = Replay::from_code(&stored.replay)?;
        let mut cooking = if stored.scripted {
            Self::scripted(&replay.play())
        } else {
            Self::live(at_last_input(&replay))
        };
        if stored.done {
            cooking.finish();
        }
        Ok(cooking)
    }
}
