//! Watching a replay: feeding its inputs to the round, at any speed and from any moment.

use super::{PlayEffect, Session, SessionState};
use crate::play::Purpose;
use chefdash_rules::modes::truck::Deal;
use chefdash_rules::round::{Event, Input};
use chefdash_rules::units::Ms;

/// How long each choice of a watched chef is visible.
const CHOICE_MS: f64 = 1200.0;

pub struct Playback {
    /// The speed in percent. At 0 the picture stands still.
    pub speed_pct: u32,
    /// The round time that the playback has reached. While a choice is visible, this runs ahead of
    /// the round.
    clock: f64,
    /// How many of the replay's inputs have been played.
    fed: usize,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            speed_pct: 100,
            clock: 0.0,
            fed: 0,
        }
    }
}

/// Whether playback stops before `input` to show the options, as it does for a Rush perk or a deal.
/// `Deal::Endless` is played at once, because the round is over until then, and a stop would end
/// the playback.
fn is_choice(input: Input) -> bool {
    matches!(input, Input::Pick(_) | Input::Deal(_)) && input != Input::Deal(Deal::Endless)
}

impl Session {
    pub fn is_watching(&self) -> bool {
        matches!(self.request.purpose, Purpose::Watch(_))
    }

    /// What a watched replay picks or deals next.
    pub fn coming_choice(&self) -> Option<Input> {
        let Purpose::Watch(replay) = &self.request.purpose else {
            return None;
        };
        let mut coming = replay.inputs[self.playback.fed..]
            .iter()
            .map(|&(_, input)| input);
        coming.find(|&input| is_choice(input))
    }

    /// Moves the replay on by `elapsed` milliseconds of the page's time.
    pub(super) fn advance_replay(&mut self, elapsed: f64) -> Vec<Event> {
        let (Purpose::Watch(replay), playback) = (&self.request.purpose, &mut self.playback) else {
            return Vec::new();
        };
        playback.clock += elapsed * f64::from(playback.speed_pct) / 100.0;
        let was_choosing = self.round.is_choosing();
        if was_choosing && playback.clock < f64::from(self.round.now().0) + CHOICE_MS {
            return Vec::new();
        }
        let to = if was_choosing {
            self.round.now()
        } else {
            Ms(playback.clock as u32)
        };
        // Playback stops before each choice, so that the viewer sees the options. Once they have
        // been shown for `CHOICE_MS`, exactly one choice is played.
        let (mut events, mut may_choose) = (Vec::new(), was_choosing);
        while let Some(&(at, input)) = replay.inputs.get(playback.fed).filter(|&&(at, _)| at <= to)
        {
            if is_choice(input) && !std::mem::take(&mut may_choose) {
                break;
            }
            events.extend(self.round.input(at, input));
            playback.fed += 1;
        }
        if let Some(left) = replay
            .left
            .filter(|&left| left <= to && playback.fed == replay.inputs.len())
        {
            events.extend(self.round.leave(left));
        }
        events.extend(self.round.advance(to));
        if was_choosing || self.round.is_choosing() {
            playback.clock = self.round.now().0.into();
        }
        events
    }

    pub(crate) fn seek(&mut self, to: Ms) {
        let (Purpose::Watch(replay), false) = (
            &self.request.purpose,
            matches!(self.state, SessionState::Done(_) | SessionState::Paused),
        ) else {
            return;
        };
        let to = to.min(replay.left.unwrap_or(Ms::MAX));
        self.round = replay.play_until(to);
        self.playback.clock = self.round.now().0.into();
        self.playback.fed = replay.inputs.partition_point(|&(at, _)| at <= to);
        self.run_clock();
        self.effects.push(PlayEffect::Redraw);
    }
}
