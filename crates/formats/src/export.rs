//! A whole save as one text, which survives mail and shows any damage.
//!
//! ```
//! use chefdash_formats::{export, save::Bundle};
//!
//! let text = export::write(&Bundle::default());
//! let mail = format!("Here it is:\r\n> {}", text.replace('\n', "\r\n> "));
//! assert_eq!(export::read(mail.as_bytes()), Ok(Bundle::default()));
//! ```

use crate::encoding::armour::{CLOSING, OPENING, checksum, is_significant};
use crate::encoding::{self, Fault, base64url};
use crate::link::Pasted;
use crate::save::{Bundle, FIRST_FORMAT, MAX_RECORD_BYTES, Record, Unreadable, migration};
use chefdash_texts::{Words, refusal};

/// This leaves room for the largest save, once it is armoured and then saved as UTF-16.
pub const MAX_BYTES: usize = MAX_RECORD_BYTES;
const LETTERS_PER_LINE: usize = 64;

/// Why a save was not imported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ImportRefusal {
    /// The input is too large, or is not text.
    Unreadable(Fault),
    Empty,
    NotASave,
    IsAPack,
    IsAReplay,
    CutShort,
    Doubled,
    Altered,
    Newer,
    StorageFull,
    /// The browser has closed the game's storage until the page reloads.
    Disconnected,
    /// The save that the import would replace was written by a newer release.
    OverNewer,
}

impl ImportRefusal {
    pub fn describe(&self, words: &Words) -> String {
        let phrase = match self {
            Self::Unreadable(fault) => return fault.describe(words),
            Self::Empty => refusal::EMPTY,
            Self::NotASave => refusal::NOT_A_SAVE,
            Self::IsAPack => refusal::IS_A_PACK,
            Self::IsAReplay => refusal::IS_A_REPLAY,
            Self::CutShort => refusal::CUT_SHORT,
            Self::Doubled => refusal::DOUBLED,
            Self::Altered => refusal::ALTERED,
            Self::Newer => refusal::NEWER,
            Self::StorageFull => refusal::STORAGE_FULL,
            Self::Disconnected => refusal::DISCONNECTED,
            Self::OverNewer => refusal::OVER_NEWER,
        };
        words.get(phrase).into()
    }
}

pub fn write(bundle: &Bundle) -> String {
    seal(Bundle::FORMAT, bundle.write().as_bytes())
}

/// Wraps any bytes as an export, with the marks and the checksum. Tests and fuzzers use it to get
/// past the checksum.
pub fn seal(format: u64, body: &[u8]) -> String {
    let mut text = format!("[ChefDash save {format}]\n");
    // Base64 writes three bytes as four letters.
    for line in [body, &checksum(body)]
        .concat()
        .chunks(LETTERS_PER_LINE / 4 * 3)
    {
        text += &base64url::encode(line);
        text.push('\n');
    }
    text + "[end of save]\n"
}

/// Reads a file or pasted text that holds one export, with any words around it.
pub fn read(bytes: &[u8]) -> Result<Bundle, ImportRefusal> {
    let mut text = encoding::clean_text(bytes, MAX_BYTES).map_err(ImportRefusal::Unreadable)?;
    if text.trim().is_empty() {
        return Err(ImportRefusal::Empty);
    }
    text.retain(is_significant);
    let lower = text.to_ascii_lowercase();
    let Some((before, after)) = lower.split_once(OPENING) else {
        let is_part_of_export =
            lower.contains(CLOSING) || !lower.is_empty() && OPENING.starts_with(&lower);
        return Err(match Pasted::read(bytes) {
            Ok(Pasted::Pack(_)) => ImportRefusal::IsAPack,
            Ok(Pasted::Challenge(_) | Pasted::Match(_)) => ImportRefusal::IsAReplay,
            Err(_) if is_part_of_export => ImportRefusal::CutShort,
            Err(_) => ImportRefusal::NotASave,
        });
    };
    if after.contains(OPENING) {
        return Err(ImportRefusal::Doubled);
    }
    let (format, rest) = after.split_once("]").ok_or(ImportRefusal::CutShort)?;
    // Format 1 has its own reader. The later formats differ only by added fields.
    let parse: fn(&str) -> Result<Bundle, Unreadable> = match format.parse::<u64>() {
        Ok(1) => migration::read_bundle,
        Ok(FIRST_FORMAT..=Bundle::FORMAT) => Bundle::read,
        Ok(newer) if newer > Bundle::FORMAT => return Err(ImportRefusal::Newer),
        _ => return Err(ImportRefusal::Altered),
    };
    let (armour, _) = rest.split_once(CLOSING).ok_or(ImportRefusal::CutShort)?;
    // Base64 is case-sensitive, so the body is cut from `text` at the offsets that were found in
    // `lower`. The 1 is for the `]`.
    let start = before.len() + OPENING.len() + format.len() + 1;
    let sealed = base64url::decode(&text[start..start + armour.len()]).unwrap_or_default();
    let body = sealed
        .split_last_chunk()
        .filter(|(body, sum)| checksum(body) == **sum)
        .and_then(|(body, _)| str::from_utf8(body).ok());
    parse(body.ok_or(ImportRefusal::Altered)?).map_err(|cause| match cause {
        Unreadable::Damaged => ImportRefusal::Altered,
        Unreadable::Newer => ImportRefusal::Newer,
    })
}
