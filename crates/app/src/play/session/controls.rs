//! What keys, pad buttons and touches do in the kitchen.

use super::{Exit, PlayEffect, Session, SessionState};
use chefdash_formats::save::Control;
use chefdash_rules::round::{Input, KEYS_IN_ROW, Phase, Round};

/// The [`Control::Place`] for the tile at `index`, which is the key in the same row and column.
pub fn key_place(round: &Round, index: usize) -> usize {
    index / round.columns() * KEYS_IN_ROW + index % round.columns()
}

/// Which keys are down, and when the player last tapped.
#[derive(Default)]
pub(super) struct PressState {
    /// One bit for each place whose key is down. The assist that acts on release reads it.
    pub held: u32,
    last_tap_at: Option<f64>,
}

impl Session {
    /// Whether keys and pad buttons stand for the grid now, and not for moves through a menu.
    pub fn takes_taps(&self) -> bool {
        let is_playing = matches!(
            self.state,
            SessionState::Waiting
                | SessionState::ShowingLesson { .. }
                | SessionState::Running { .. }
        );
        is_playing && !self.is_watching()
    }

    /// Whether pressing this control would do anything now.
    pub fn has_use_for(&self, control: Control) -> bool {
        match control {
            Control::Place(place) => {
                let picks = matches!(
                    (self.state, self.round.phase()),
                    (SessionState::Choosing { .. }, Phase::Choosing(_))
                );
                // While a Rush offers its three perks, the first three places pick them.
                self.takes_taps() || place < 3 && picks
            }
            _ => true,
        }
    }

    pub(crate) fn press(&mut self, control: Control) {
        match (control, self.round.phase()) {
            _ if !self.has_use_for(control) => {}
            (Control::Place(place), Phase::Choosing(offer)) => {
                self.input(Input::Pick(offer[place]))
            }
            (Control::Place(place), _) if self.round.options().assists.on_release => {
                self.presses.held |= 1 << place;
            }
            (Control::Place(place), _) => self.tap_place(place),
            (Control::Pause, _) if self.state == SessionState::Paused => self.count_down(),
            (Control::Pause, _) => self.pause(),
            // Retry is ignored in a round's last moment, because the player may still be pressing
            // keys that were meant for the grid.
            (Control::Retry, Phase::Over) => {}
            (Control::Retry, _) => self.leave(Exit::Again),
            (Control::RepeatOrder, _) if self.round.ticket_faded() => self.input(Input::Peek),
            (Control::RepeatOrder, _) if self.takes_taps() => {
                self.effects.push(PlayEffect::SayOrder)
            }
            (Control::RepeatOrder, _) => {}
            (Control::SayTime, _) => self.effects.push(PlayEffect::SayTime),
        }
    }

    pub(crate) fn release(&mut self, control: Control) {
        if let Control::Place(place) = control
            && self.presses.held >> place & 1 == 1
        {
            self.presses.held &= !(1 << place);
            self.tap_place(place);
        }
    }

    fn tap_place(&mut self, wanted: usize) {
        let mut tiles = 0..self.round.grid().len();
        if let Some(index) = tiles.find(|&index| key_place(&self.round, index) == wanted) {
            self.touch(index);
        }
    }

    pub(crate) fn touch(&mut self, index: usize) {
        let window = f64::from(self.round.options().assists.repeat_ms.0);
        let is_repeat = self
            .presses
            .last_tap_at
            .is_some_and(|at| self.now - at < window);
        if let Some(tile) = self.round.grid().get(index).filter(|_| !is_repeat) {
            let inputs_before = self.round.replay().inputs.len();
            self.input(tile.tap());
            if self.round.replay().inputs.len() > inputs_before {
                // Only a tap that the round accepted makes the next one count as a repeat.
                self.presses.last_tap_at = Some(self.now);
            }
        }
    }
}
