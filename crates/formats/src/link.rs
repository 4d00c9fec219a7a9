//! Links that hold a challenge, a pack or a match in their fragment, which no server sees or keeps.
//!
//! ```
//! use chefdash_formats::link::Challenge;
//! use chefdash_rules::{modes::campaign, round::{Options, Round}};
//!
//! let replay = Round::new(campaign::stage(3), Options::seeded(7)).replay().clone();
//! let sent = Challenge { name: "Rosa".into(), replay };
//! let mail = format!("Beat this: <https://example.org/#/challenge/{}>", sent.code());
//! assert_eq!(Challenge::read(&mail), Ok(sent));
//! ```

pub use crate::encoding::find::{MAX_BYTES, percent_decode};
pub use crate::replay::MAX_NAME;

use crate::encoding::code::{self, CodeWriter};
use crate::encoding::json::Json;
use crate::encoding::source::Source;
use crate::encoding::{Cause, Fault, find};
use crate::{matches, pack, replay};
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::together::MatchReplay;
use chefdash_rules::round::Replay;

/// What stands between the game's address and a code.
pub const CHALLENGE_ROUTE: &str = "#/challenge/";
pub const IMPORT_ROUTE: &str = "#/import/";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    /// The challenger's name, with no control characters. It is empty for a replay that came
    /// without one.
    pub name: String,
    pub replay: Replay,
}

impl Challenge {
    /// The code that follows [`CHALLENGE_ROUTE`] in the link.
    pub fn code(&self) -> String {
        let mut out = CodeWriter::default();
        out.text(&replay::code::printable(&self.name));
        replay::code::write(&mut out, &self.replay);
        out.finish(code::CHALLENGE)
    }

    /// Reads text that holds a challenge's link, fragment or code.
    pub fn read(text: &str) -> Result<Self, Fault> {
        Self::from_code(&find::code(text)?)
    }

    fn from_code(code: &str) -> Result<Self, Fault> {
        let (name, replay) = replay::code::read_with_name(code)?;
        Ok(Self { name, replay })
    }
}

/// The code that follows [`IMPORT_ROUTE`] in a pack's link.
pub fn pack_code(pack: &Pack) -> String {
    pack::code::write(pack)
}

/// Reads text that holds a pack's link, fragment or code.
pub fn read_pack(text: &str) -> Result<Pack, Vec<Fault>> {
    pack::code::read(&find::code(text)?)
}

/// Whatever a player pastes or opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pasted {
    Challenge(Challenge),
    Pack(Pack),
    Match(MatchReplay),
}

impl Pasted {
    /// Reads any link, code or file. A replay is a challenge with no name.
    pub fn read(bytes: &[u8]) -> Result<Self, Vec<Fault>> {
        let has = |json: &Json, names: [&str; 3]| names.iter().any(|name| json.get(name).is_some());
        Ok(match Source::read(bytes, MAX_BYTES)? {
            Source::Code(code) if code.as_bytes()[0] == code::PACK => Self::Pack(read_pack(&code)?),
            Source::Code(code) if code.as_bytes()[0] == code::MATCH => {
                Self::Match(matches::read(&code)?)
            }
            Source::Code(code) => Self::Challenge(Challenge::from_code(&code)?),
            Source::Json(json)
                if has(&json, ["taps", "seed", "pack"]) && json.get("levels").is_none() =>
            {
                Self::Challenge(Challenge {
                    name: String::new(),
                    replay: replay::json::from_tree(&json)?,
                })
            }
            Source::Json(json) if has(&json, ["levels", "name", "$schema"]) => {
                Self::Pack(pack::from_tree(&json)?)
            }
            Source::Json(_) => return Err(vec![Cause::Unrecognised.into()]),
        })
    }
}
