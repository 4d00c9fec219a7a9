//! Base64 with the alphabet that URLs allow (RFC 4648, section 5), written without padding.

use super::{Cause, Fault};
use base64::DecodeError;
use base64::alphabet::URL_SAFE;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

/// The letter for the low six bits of `bits`.
pub(crate) fn letter(bits: u32) -> char {
    char::from(URL_SAFE.as_str().as_bytes()[bits as usize % 64])
}

/// The six bits that a letter stands for.
pub(crate) fn bits(letter: u8) -> Option<u8> {
    Some(URL_SAFE.as_str().find(char::from(letter))? as u8)
}

pub fn encode(bytes: &[u8]) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}

/// White space anywhere, and padding at the end, are skipped.
pub fn decode(text: &str) -> Result<Vec<u8>, Fault> {
    let letters: String = text.split_whitespace().collect();
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(letters.trim_end_matches('='));
    bytes.map_err(|error| match error {
        DecodeError::InvalidLength(_) | DecodeError::InvalidLastSymbol(..) => {
            Cause::CutShort.into()
        }
        DecodeError::InvalidByte(..) | DecodeError::InvalidPadding => Cause::Altered.into(),
    })
}
