//! A replay holds everything that is needed to play a round again. It has no score, because the
//! rules compute that.

use super::{Input, Options, Phase, Round};
use crate::content::level::Level;
use crate::modes::Stage;
use crate::units::Ms;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub stage: Stage,
    pub options: Options,
    /// The inputs, in order of time.
    pub inputs: Vec<(Ms, Input)>,
    /// The round time at which the player left, if they did.
    pub left: Option<Ms>,
}

impl Replay {
    pub fn unplayed(stage: Stage, options: Options) -> Self {
        Self {
            stage,
            options,
            inputs: Vec::new(),
            left: None,
        }
    }

    /// Whether the replay was played on `stage` as it is today. The level's note is not compared,
    /// because it does not affect play and codes leave it out. The order of a name's languages is
    /// not compared either, because many JSON libraries change it.
    pub fn is_on(&self, stage: &Stage) -> bool {
        let bare = |stage: &Stage| {
            let mut level = Level {
                note: None,
                ..Level::clone(&stage.level)
            };
            let recipe_names = level.recipes.iter_mut().flat_map(|recipe| &mut recipe.name);
            for name in recipe_names.chain([&mut level.name]) {
                name.0.sort_unstable();
            }
            level
        };
        self.stage.pack == stage.pack
            && self.stage.weekly_edition == stage.weekly_edition
            && bare(&self.stage) == bare(stage)
    }

    /// The round as it stood at `at`.
    pub fn play_until(&self, at: Ms) -> Round {
        let mut round = self.play_inputs(at);
        round.advance(at);
        round
    }

    /// Plays the whole round. A round without a clock that did not reach its target ends at its
    /// last input.
    pub fn play(&self) -> Round {
        let mut round = self.play_inputs(self.left.unwrap_or(Ms::MAX));
        let last = match round.phase() {
            _ if round.time_left().is_some() => Ms::MAX,
            // A Food Truck's shift only ends when its last flash does.
            Phase::Flash { until, .. } if round.run().is_some() => until,
            _ => round.now(),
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
