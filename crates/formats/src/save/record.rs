//! How a part of the save is stored: as a JSON object whose first field is its `format`.

use chefdash_career::progress::Career;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::hash::Hasher;
use std::ops::RangeInclusive;

/// The first format in which a save was made of records.
pub const FIRST_FORMAT: u64 = 2;
/// A longer record counts as damaged, because no export could hold it.
pub const MAX_RECORD_BYTES: usize = 32 << 20;

/// Why a stored text was not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Damaged,
    /// A later release wrote it.
    Newer,
}

pub trait Record: Serialize + DeserializeOwned {
    /// The format that the record is written in. Raise it when the record gains a field or a kind
    /// of value, because an older release would drop the field and take the value for damage.
    const FORMAT: u64 = FIRST_FORMAT;

    /// Whether the record's values are ones that the game could have written.
    fn is_valid(&self) -> bool {
        true
    }

    fn read(text: &str) -> Result<Self, Unreadable> {
        read_record(text)
    }

    fn write(&self) -> String {
        // A record is a struct of plain data with at least one field, so it always serialises.
        let json = serde_json::to_string(self).unwrap_or_default();
        // Drop the opening brace, so that `format` can go in front of the other fields.
        let fields = json.get(1..).unwrap_or_default();
        format!("{{\"format\":{},{fields}", Self::FORMAT)
    }
}

impl Record for Career {
    const FORMAT: u64 = 3;

    fn is_valid(&self) -> bool {
        self.progress().is_sound()
    }
}

/// Reads a record whose older formats differ from today's only by lacking some fields.
pub(super) fn read_record<R: Record>(text: &str) -> Result<R, Unreadable> {
    let record: R = parse(text, FIRST_FORMAT..=R::FORMAT, MAX_RECORD_BYTES)?;
    Some(record).filter(R::is_valid).ok_or(Unreadable::Damaged)
}

/// Parses a stored text of at most `limit` bytes, if it is in one of `formats`.
pub(super) fn parse<T: DeserializeOwned>(
    text: &str,
    formats: RangeInclusive<u64>,
    limit: usize,
) -> Result<T, Unreadable> {
    if text.len() > limit {
        return Err(Unreadable::Damaged);
    }
    match format_of(text) {
        Some(format) if format > *formats.end() => Err(Unreadable::Newer),
        Some(format) if formats.contains(&format) => {
            serde_json::from_str(text.trim_start_matches('\u{feff}')).or(Err(Unreadable::Damaged))
        }
        _ => Err(Unreadable::Damaged),
    }
}

/// The format that a stored text says it has.
pub fn format_of(text: &str) -> Option<u64> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }
    let header: Header = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
    Some(header.format)
}

/// A short number that tells texts apart: the 64-bit FNV-1a hash of their bytes.
pub fn fingerprint(text: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish()
}
