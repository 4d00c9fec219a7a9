//! A replay: all that fixes a round. It carries no score; the rules compute that.

use crate::level::Stage;
use crate::round::{Input, Options, Round};
use crate::units::Ms;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub stage: Stage,
    pub options: Options,
    /// In order of time.
    pub inputs: Vec<(Ms, Input)>,
    /// The round time at which the player left, if they did.
    pub left: Option<Ms>,
}

impl Replay {
    /// The round as it stood at `at`.
    pub fn play_until(&self, at: Ms) -> Round {
        let mut round = self.play_inputs(at);
        round.advance(at);
        round
    }

    /// The whole round. One with no clock that stops short ends at its last input.
    pub fn play(&self) -> Round {
        let mut round = self.play_inputs(self.left.unwrap_or(Ms::MAX));
        let last = if round.time_left().is_some() {
            Ms::MAX
        } else {
            round.now()
        };
        round.leave(self.left.unwrap_or(last));
        round
    }

    fn play_inputs(&self, until: Ms) -> Round {
        let mut round = Round::new(self.stage.clone(), self.options);
        for &(at, input) in self.inputs.iter().take_while(|&&(at, _)| at <= until) {
            round.input(at, input);
        }
        round
    }
}
