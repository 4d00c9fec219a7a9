//! Replays as files and as codes: the format of `docs/replays.md`.

pub(crate) mod code;
pub(crate) mod json;
mod stage;

use crate::encoding::{self, Cause, Fault, code as frame};
use crate::link::{self, Source};
use chefdash_rules::modes::Mode;
use chefdash_rules::round::{Input, Replay};

/// For a file, a link or a code.
pub const MAX_BYTES: usize = 1 << 20;
/// More than fit in a file of [`MAX_BYTES`], so it binds only a code.
pub const MAX_INPUTS: usize = 120_000;
/// In characters.
pub const MAX_PACK_ID: usize = 64;

/// The oldest format in which a replay has its outcome.
pub fn format_of(replay: &Replay) -> u32 {
    let has_deal = replay
        .inputs
        .iter()
        .any(|own| matches!(own.1, Input::Deal(_)));
    let level = &replay.stage.level;
    match replay.stage.mode() {
        _ if has_deal => 2,
        Mode::Campaign | Mode::Rush => 1,
        // Format 1's Daily has no twist on any date.
        Mode::Daily => 1 + u32::from(level.twists.on().next().is_some()),
        Mode::Truck => 2,
        Mode::Tour | Mode::Custom => crate::pack::format_of(level),
    }
}

/// The first thing wrong with a replay.
pub type ReplayError = Fault;

pub trait ReplayFile: Sized {
    /// Reads a replay file, or text that holds a challenge link or a code.
    fn read(bytes: &[u8]) -> Result<Self, ReplayError>;

    /// The replay's file.
    fn to_json(&self) -> String;

    /// The whole replay in few letters, less the note of a level that it carries.
    fn code(&self) -> String;

    /// Reads exactly what [`Self::code`] writes.
    fn from_code(code: &str) -> Result<Self, ReplayError>;
}

impl ReplayFile for Replay {
    fn read(bytes: &[u8]) -> Result<Self, ReplayError> {
        match Source::of(&encoding::decode(bytes, MAX_BYTES)?)? {
            Source::Json(tree) => json::from_tree(&tree),
            Source::Code(code) => Ok(link::Challenge::from_code(&code)?.replay),
        }
    }

    fn to_json(&self) -> String {
        json::write(self).compact() + "\n"
    }

    fn code(&self) -> String {
        let mut out = frame::Writer::new(format_of(self));
        code::write(&mut out, self);
        out.finish(frame::REPLAY)
    }

    fn from_code(code: &str) -> Result<Self, ReplayError> {
        if code.len() > MAX_BYTES {
            return Err(Cause::TooLarge { limit: MAX_BYTES }.into());
        }
        Ok(link::Challenge::from_code(code)?.replay)
    }
}
