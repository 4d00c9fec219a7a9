//! The parts of a save, and the text that each is stored as.

use super::{History, InHand, Library, Settings};
use chefdash_career::progress::Progress;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A stored part longer than this is damaged. It is more than a browser stores.
pub const MAX_PART_BYTES: usize = 8 << 20;

/// Something stored under a key of its own, as a JSON object that starts with its `format`.
pub trait Part: DeserializeOwned {
    const KEY: &'static str;

    /// Whether its values are ones that the game could have written.
    fn is_sound(&self) -> bool {
        true
    }
}

impl Part for Progress {
    const KEY: &'static str = "chefdash.progress";

    fn is_sound(&self) -> bool {
        Self::is_sound(self)
    }
}

impl Part for Settings {
    const KEY: &'static str = "chefdash.settings";

    fn is_sound(&self) -> bool {
        Self::is_sound(self)
    }
}

impl Part for InHand {
    const KEY: &'static str = "chefdash.round";
}

impl Part for History {
    const KEY: &'static str = "chefdash.history";
}

impl Part for Library {
    const KEY: &'static str = "chefdash.packs";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Damaged,
    Newer,
}

#[derive(Deserialize)]
struct Header {
    format: u64,
}

/// The format that a stored text says it has.
pub fn format_of(text: &str) -> Option<u64> {
    let header: Header = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
    Some(header.format)
}

pub fn read<P: Part>(text: &str) -> Result<P, Unreadable> {
    read_as(1..=1, MAX_PART_BYTES, text, P::is_sound)
}

pub(crate) fn read_as<T: DeserializeOwned>(
    formats: std::ops::RangeInclusive<u64>,
    limit: usize,
    text: &str,
    is_sound: fn(&T) -> bool,
) -> Result<T, Unreadable> {
    match Some(text)
        .filter(|text| text.len() <= limit)
        .and_then(format_of)
    {
        Some(found) if found > *formats.end() => Err(Unreadable::Newer),
        Some(found) if formats.contains(&found) => {
            let read = serde_json::from_str(text.trim_start_matches('\u{feff}'));
            read.ok().filter(is_sound).ok_or(Unreadable::Damaged)
        }
        _ => Err(Unreadable::Damaged),
    }
}

pub(crate) fn write_as(format: u64, part: &impl Serialize) -> String {
    // Parts are structs of plain data with at least one field, which always serialise.
    let fields = serde_json::to_string(part).unwrap_or_default();
    format!(
        "{{\"format\":{format},{}",
        fields.get(1..).unwrap_or_default()
    )
}
