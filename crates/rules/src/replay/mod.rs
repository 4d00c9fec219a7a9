//! A replay: all that fixes a round. It carries no score; the rules compute that.

pub(crate) mod code;
mod json;
mod stage;

use crate::encoding::{self, Cause, Fault, code as frame};
use crate::level::{Level, Stage};
use crate::link::{self, Source};
use crate::round::{Input, Options, Round};
use crate::units::Ms;

pub const FORMAT: u32 = 1;
/// For a file, a link or a code.
pub const MAX_BYTES: usize = 1 << 20;
/// More than fit in a file of [`MAX_BYTES`], so it binds only a code.
pub const MAX_INPUTS: usize = 120_000;
/// In characters.
pub const MAX_PACK_ID: usize = 64;

/// The first thing wrong with a replay.
pub type ReplayError = Fault;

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
    /// Reads a replay file, or text that holds a challenge link or a code.
    pub fn read(bytes: &[u8]) -> Result<Self, ReplayError> {
        match Source::of(&encoding::decode(bytes, MAX_BYTES)?)? {
            Source::Json(tree) => Self::from_tree(&tree),
            Source::Code(code) => Ok(link::Challenge::from_code(&code)?.replay),
        }
    }

    /// The replay's file.
    pub fn to_json(&self) -> String {
        json::write(self).compact() + "\n"
    }

    /// The whole replay in few letters, less the note of a level that it carries.
    pub fn code(&self) -> String {
        let mut out = frame::Writer::default();
        code::write(&mut out, self);
        out.finish(frame::REPLAY)
    }

    /// Reads exactly what [`Self::code`] writes.
    pub fn from_code(code: &str) -> Result<Self, ReplayError> {
        if code.len() > MAX_BYTES {
            return Err(Cause::TooLarge { limit: MAX_BYTES }.into());
        }
        Ok(link::Challenge::from_code(code)?.replay)
    }

    /// Whether it was played on `stage` as that stands now. The note changes no round, and a code
    /// leaves it out, so it is not compared.
    pub fn is_on(&self, stage: &Stage) -> bool {
        let bare = |stage: &Stage| Level {
            note: None,
            ..Level::clone(&stage.level)
        };
        self.stage.pack == stage.pack && bare(&self.stage) == bare(stage)
    }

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
