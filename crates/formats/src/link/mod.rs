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

mod find;

pub use find::percent_decode;

use crate::PackFile;
use crate::encoding::code::{self, Reader, Writer};
use crate::encoding::json::Json;
use crate::encoding::{self, Cause, Fault};
use crate::{matches, pack, replay};
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::together::MatchReplay;
use chefdash_rules::round::Replay;

/// What stands between the game's address and a code.
pub const CHALLENGE_ROUTE: &str = "#/challenge/";
pub const IMPORT_ROUTE: &str = "#/import/";
/// For all that is pasted, the text around a link included.
pub const MAX_BYTES: usize = 1 << 20;
/// In characters, of which one joined emoji can take ten.
pub const MAX_NAME: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    /// Empty for a replay that came without one. What is read has no control characters.
    pub name: String,
    pub replay: Replay,
}

fn printable(name: &str) -> String {
    name.chars()
        .filter(|letter| !letter.is_control())
        .take(MAX_NAME)
        .collect()
}

impl Challenge {
    /// What follows [`CHALLENGE_ROUTE`].
    pub fn code(&self) -> String {
        let mut out = Writer::new(replay::format_of(&self.replay));
        out.text(&printable(&self.name));
        replay::code::write(&mut out, &self.replay);
        out.finish(code::CHALLENGE)
    }

    /// Reads text that holds a challenge's link, fragment or code.
    pub fn read(text: &str) -> Result<Self, Fault> {
        Self::from_code(&find::code(text)?)
    }

    pub(crate) fn from_code(code: &str) -> Result<Self, Fault> {
        let mut code = Reader::open(code)?;
        let name = match code.kind {
            code::CHALLENGE => printable(&code.text("name", MAX_NAME)?),
            code::REPLAY => String::new(),
            code::MATCH => return Err(Cause::IsAMatch.into()),
            _ => return Err(Cause::IsAPack.into()),
        };
        let replay = replay::code::read(&mut code)?;
        code.finish()?;
        Ok(Self { name, replay })
    }
}

/// What follows [`IMPORT_ROUTE`].
pub fn pack_code(pack: &Pack) -> String {
    let mut out = Writer::new(pack::format_of_all(&pack.levels));
    pack::code::write_pack(&mut out, pack);
    out.finish(code::PACK)
}

/// Reads text that holds a pack's link, fragment or code.
pub fn read_pack(text: &str) -> Result<Pack, Vec<Fault>> {
    // By way of its file, so that the size limit holds for what the code unpacks to.
    Pack::read(draft(&find::code(text)?)?.to_json().as_bytes())
}

fn draft(code: &str) -> Result<Pack, Fault> {
    let mut code = Reader::open(code)?;
    if code.kind != code::PACK {
        return Err(Cause::IsAReplay.into());
    }
    let draft = pack::code::read_pack(&mut code)?;
    code.finish()?;
    Ok(draft)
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
        Ok(match Source::of(&encoding::decode(bytes, MAX_BYTES)?)? {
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

/// The two forms that replays and packs arrive in.
pub(crate) enum Source {
    Json(Json),
    /// Never empty.
    Code(String),
}

impl Source {
    pub fn of(text: &str) -> Result<Self, Fault> {
        let text = unfenced(text);
        if text.trim_start().starts_with('{') {
            return Json::parse(text).map(Self::Json);
        }
        if crate::export::is_in(text) {
            return Err(Cause::IsASave.into());
        }
        match find::code(text) {
            // Only now, because a link in Markdown has brackets too.
            Err(fault) if fault.cause == Cause::Unrecognised && text.contains(['{', '[']) => {
                Json::parse(text).map(Self::Json)
            }
            found => found.map(Self::Code),
        }
    }
}

/// What stands between the lines of ``` that chat and Markdown put around code. The first line
/// stays, empty, so that the others keep their numbers.
fn unfenced(text: &str) -> &str {
    let fence = |letter| letter == '`';
    match text.trim_start().strip_prefix("```") {
        Some(rest) => {
            let rest = rest.trim_start_matches(fence);
            let rest = rest.strip_prefix("json").unwrap_or(rest);
            rest.trim_end().trim_end_matches(fence)
        }
        None => text,
    }
}
