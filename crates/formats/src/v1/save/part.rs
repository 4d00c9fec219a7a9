//! The parts of a save, and the text that each is stored as.

use super::{History, InHand, Library, Notes, Settings};
use chefdash_career::progress::Progress;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The format of every part. A part that gains a field needs a new number and a migration, or an
/// older release would drop that field when it writes.
pub const FORMAT: u32 = 1;
/// A stored part longer than this is damaged. It is more than a browser stores.
pub const MAX_PART_BYTES: usize = 8 << 20;

/// Something stored under a key of its own, as a JSON object that starts with its `format`.
pub trait Part: Clone + Default + PartialEq + Serialize + DeserializeOwned {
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

impl Part for Notes {
    const KEY: &'static str = "chefdash.notes";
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

/// Checks the format of a stored text, and returns the text without a byte order mark.
pub fn current(text: &str) -> Result<&str, Unreadable> {
    let text = text.trim_start_matches('\u{feff}');
    if text.len() > MAX_PART_BYTES {
        return Err(Unreadable::Damaged);
    }
    match serde_json::from_str(text) {
        Ok(Header { format }) if format == u64::from(FORMAT) => Ok(text),
        Ok(Header { format }) if format > u64::from(FORMAT) => Err(Unreadable::Newer),
        _ => Err(Unreadable::Damaged),
    }
}

pub fn read<P: Part>(text: &str) -> Result<P, Unreadable> {
    serde_json::from_str(current(text)?)
        .ok()
        .filter(P::is_sound)
        .ok_or(Unreadable::Damaged)
}

pub fn write<P: Part>(part: &P) -> String {
    // Parts are structs of plain data with at least one field, which always serialise.
    let fields = serde_json::to_string(part).unwrap_or_default();
    format!(
        "{{\"format\":{FORMAT},{}",
        fields.get(1..).unwrap_or_default()
    )
}
