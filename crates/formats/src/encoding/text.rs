//! A file's bytes as text.
//!
//! The decoders are the standard library's. `encoding_rs` reaches all of its own through one type,
//! which would link its legacy tables into the page.

use super::{Cause, Fault};

/// The text of a file of at most `limit` bytes, in UTF-8 or UTF-16 of either byte order, with or
/// without a byte order mark. Every line ends in `\n`.
pub fn decode(bytes: &[u8], limit: usize) -> Result<String, Fault> {
    if bytes.len() > limit {
        return Err(Cause::TooLarge { limit }.into());
    }
    let text = characters(bytes).replace("\r\n", "\n").replace('\r', "\n");
    if let Some((before, _)) = text.split_once('\0') {
        let line = before.split('\n').count();
        return Err(Cause::NotText { line }.into());
    }
    Ok(text.trim_start_matches('\u{FEFF}').into())
}

/// Bytes that are no character become a NUL, which no text has either.
fn characters(bytes: &[u8]) -> String {
    let mark = |rest: &[u8]| if rest.is_empty() { "" } else { "\0" };
    let Some(unit) = utf16_order(bytes) else {
        let chunks = bytes.utf8_chunks();
        return chunks
            .flat_map(|chunk| [chunk.valid(), mark(chunk.invalid())])
            .collect();
    };
    let (pairs, odd) = bytes.as_chunks();
    let letters = char::decode_utf16(pairs.iter().copied().map(unit));
    String::from_iter(letters.map(|letter| letter.unwrap_or('\0'))) + mark(odd)
}

/// With no mark, UTF-16 shows in the zero bytes of its ASCII, which UTF-8 text never has.
fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    let start = &bytes[..bytes.len().min(64)];
    let zeros = |side: usize| {
        start
            .iter()
            .skip(side)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    match bytes {
        [0xFF, 0xFE, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => Some(u16::from_be_bytes),
        _ if zeros(1) > zeros(0) + 1 => Some(u16::from_le_bytes),
        _ if zeros(0) > zeros(1) + 1 => Some(u16::from_be_bytes),
        _ => None,
    }
}
