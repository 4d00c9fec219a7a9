//! Level packs as JSON files: the format of `docs/reference/packs.md`.
//!
//! ```
//! use chefdash_formats::PackFile;
//! use chefdash_rules::content::level::Pack;
//!
//! let faults = Pack::read(br#"{"format": 1, "name": "Lunch", "levels": [{
//!     "id": 1, "name": "Noon", "ingredients": ["bun", "chese"],
//!     "recipes": [["bun"]], "target": 3, "time_s": 40}]}"#).unwrap_err();
//! assert_eq!(
//!     faults[0].to_string(),
//!     r#"levels[0].ingredients[1]: unknown ingredient "chese" (the nearest is "cheese")"#,
//! );
//! ```

pub(crate) mod code;
pub mod draft;
mod embedded;
pub(crate) mod read;
mod showcase;
mod tour;
mod twist_codes;
mod word_codes;
pub mod words;
pub(crate) mod write;

pub use crate::encoding::{Cause, Fault, MAX_FAULTS};
pub use chefdash_rules::content::level::MAX_LEVELS;
pub use embedded::EmbeddedPack;
pub use showcase::{SHOWCASE, showcase};
pub use tour::{guest_stops, tour};

use crate::encoding;
use crate::encoding::json::Json;
use crate::encoding::source::Source;
use crate::encoding::walk::Faults;
use chefdash_rules::content::level::{Level, Pack};
use fnv::FnvHasher;
use std::hash::Hasher;
use std::ops::RangeInclusive;

/// The JSON Schema of a pack, for editors to check and complete a pack as it is typed.
///
/// The schema is a plain file, and a test checks that it agrees with the reader. `schemars` cannot
/// derive it, because packs are read without `serde` types so that all their faults are found.
pub const SCHEMA: &str = include_str!("../../pack.schema.json");
pub const MAX_BYTES: usize = 1 << 20;
pub const MIN_INGREDIENTS: usize = 2;
pub const MAX_RECIPES: usize = 32;
pub const MAX_LAYERS: usize = 12;
/// The most characters in the name of a pack, a level or a recipe.
pub const MAX_NAME: usize = 60;
/// The most characters in a level's note.
pub const MAX_NOTE: usize = 240;
/// The most languages that one text can be given in.
pub const MAX_LANGUAGES: usize = 12;

pub const LEVEL_ID: RangeInclusive<u32> = 1..=9999;
pub const TARGET: RangeInclusive<u32> = 1..=500;
pub const TIME_S: RangeInclusive<u32> = 5..=600;

/// How many of the pantry's dishes, with their foods, format 1 knows.
const DISHES_OF_FORMAT_1: usize = 6;
/// The first format that has word levels.
const FORMAT_OF_WORDS: u32 = 3;

/// The oldest format that can hold a level. A pack's file names that format and no later one,
/// because the pack's id is a hash of the file, and players' stars are stored under the id.
pub fn format_of(level: &Level) -> u32 {
    if level.words.is_some() {
        return FORMAT_OF_WORDS;
    }
    let mut dishes = level
        .ingredients
        .iter()
        .map(|food| food.dish)
        .chain([level.dish]);
    let has_new_dish = dishes.any(|dish| dish as usize >= DISHES_OF_FORMAT_1);
    let twists = level.twists.on().map(|twist| twist.first_pack_format);
    twists.fold(1 + u32::from(has_new_dish), u32::max)
}

pub(crate) fn format_of_all(levels: &[Level]) -> u32 {
    levels.iter().map(format_of).fold(1, u32::max)
}

pub trait PackFile: Sized {
    /// Reads a pack's file, or text that holds a pack's link. Returns a pack that can be played, or
    /// all that is wrong with it.
    fn read(bytes: &[u8]) -> Result<Self, Vec<Fault>>;

    /// The pack's file. A draft that breaks the rules is written as it is, so that reading the
    /// result lists its faults.
    fn to_json(&self) -> String;

    /// The id of a player's pack, which is a hash of its file. So a pack has the same id on every
    /// device, and editing a pack changes its id. The prefix keeps it apart from the ids of the
    /// game's own packs.
    fn id(&self) -> String {
        let mut hash = FnvHasher::default();
        hash.write(self.to_json().as_bytes());
        format!("pack-{:016x}", hash.finish())
    }
}

impl PackFile for Pack {
    fn read(bytes: &[u8]) -> Result<Self, Vec<Fault>> {
        match Source::read(bytes, MAX_BYTES)? {
            Source::Json(tree) => from_tree(&tree),
            Source::Code(code) => code::read(&code),
        }
    }

    fn to_json(&self) -> String {
        write::pack(self).layout(MAX_BYTES)
    }
}

pub(crate) fn from_tree(json: &Json) -> Result<Pack, Vec<Fault>> {
    let faults = Faults::default();
    let pack = read::pack(&faults.root(json));
    faults.or(pack)
}
