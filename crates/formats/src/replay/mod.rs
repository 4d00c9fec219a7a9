//! Replays as files and as codes: the format of `docs/reference/replays.md`.

pub(crate) mod code;
pub(crate) mod input_codes;
pub(crate) mod json;
mod stage;

use crate::encoding::source::Source;
use crate::encoding::{Cause, Fault, code as frame};
use chefdash_rules::modes::Mode;
use chefdash_rules::round::{Input, Replay};

/// The limit on a replay's file, link or code.
pub const MAX_BYTES: usize = 1 << 20;
/// The most inputs in a replay. A file of [`MAX_BYTES`] cannot hold this many, so the limit matters
/// only for a code.
pub const MAX_INPUTS: usize = 120_000;
/// The most characters in a pack's id.
pub const MAX_PACK_ID: usize = 64;
/// The most characters in the name on a challenge. One joined emoji can take ten.
pub const MAX_NAME: usize = 400;

/// The oldest format that can hold this replay and play it to the same outcome. The replay's file
/// names that format.
pub fn format_of(replay: &Replay) -> u32 {
    let has_deal = replay
        .inputs
        .iter()
        .any(|(_, input)| matches!(input, Input::Deal(_)));
    let level = &replay.stage.level;
    match replay.stage.mode() {
        _ if has_deal && level.words.is_none() => 2,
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

    /// The replay as a short code. If it carries its level, the level's note is left out.
    fn code(&self) -> String;

    /// Reads a code of any format, with no other text around it.
    fn from_code(code: &str) -> Result<Self, ReplayError>;
}

impl ReplayFile for Replay {
    fn read(bytes: &[u8]) -> Result<Self, ReplayError> {
        match Source::read(bytes, MAX_BYTES)? {
            Source::Json(tree) => json::from_tree(&tree),
            Source::Code(code) => Self::from_code(&code),
        }
    }

    fn to_json(&self) -> String {
        json::write(self).compact() + "\n"
    }

    fn code(&self) -> String {
        let mut out = frame::CodeWriter::default();
        code::write(&mut out, self);
        out.finish(frame::REPLAY)
    }

    fn from_code(code: &str) -> Result<Self, ReplayError> {
        if code.len() > MAX_BYTES {
            return Err(Cause::TooLarge { limit: MAX_BYTES }.into());
        }
        let (_, replay) = code::read_with_name(code)?;
        Ok(replay)
    }
}
