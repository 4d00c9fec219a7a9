//! Base64 with the alphabet that URLs allow (RFC 4648, section 5), written without padding.

use super::{Cause, Fault};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// The letter for the low six bits of `bits`.
pub(crate) fn letter(bits: u32) -> char {
    char::from(ALPHABET[bits as usize % 64])
}

/// The six bits that a letter stands for.
pub(crate) fn bits(letter: u8) -> Option<u8> {
    match letter {
        b'A'..=b'Z' => Some(letter - b'A'),
        b'a'..=b'z' => Some(letter - b'a' + 26),
        b'0'..=b'9' => Some(letter - b'0' + 52),
        b'-' => Some(62),
        b'_' => Some(63),
        _ => None,
    }
}

pub fn encode(bytes: &[u8]) -> String {
    let mut text = String::new();
    for group in bytes.chunks(3) {
        let byte = |index: usize| group.get(index).copied().unwrap_or(0);
        let word = u32::from_be_bytes([0, byte(0), byte(1), byte(2)]);
        for index in 0..=group.len() {
            text.push(letter(word >> (18 - 6 * index)));
        }
    }
    text
}

/// White space anywhere, and padding at the end, are skipped.
pub fn decode(text: &str) -> Result<Vec<u8>, Fault> {
    let (mut bytes, mut word, mut held) = (Vec::new(), 0u32, 0);
    let text = text.trim_end_matches(|letter: char| letter == '=' || letter.is_whitespace());
    for letter in text.chars().filter(|letter| !letter.is_whitespace()) {
        let bits = u8::try_from(letter).ok().and_then(bits);
        word = word << 6 | u32::from(bits.ok_or(Cause::Altered)?);
        held += 6;
        if held >= 8 {
            held -= 8;
            bytes.push((word >> held) as u8);
        }
    }
    // An encoder leaves at most four bits over, and they are zero.
    if held == 6 || word % (1 << held) != 0 {
        return Err(Cause::CutShort.into());
    }
    Ok(bytes)
}
