//! What every reader of outside input shares: text as people save it, JSON, codes and faults.

pub mod base64url;
pub(crate) mod code;
mod fault;
pub(crate) mod json;
pub(crate) mod walk;

pub use fault::{Cause, Fault, Kind, MAX_FAULTS, Shape, Syntax, echo};

/// The text of a file of at most `limit` bytes, in UTF-8 or UTF-16 of either byte order, with or
/// without a byte order mark. Every line ends in `\n`.
pub fn decode(bytes: &[u8], limit: usize) -> Result<String, Fault> {
    if bytes.len() > limit {
        return Err(Cause::TooLarge { limit }.into());
    }
    let mut text = Lines::default();
    match utf16_order(bytes) {
        Some(unit) => {
            let (pairs, odd) = bytes.as_chunks();
            for letter in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
                text.push(letter.ok())?;
            }
            if !odd.is_empty() {
                text.push(None)?;
            }
        }
        None => {
            for chunk in bytes.utf8_chunks() {
                for letter in chunk.valid().chars() {
                    text.push(Some(letter))?;
                }
                if !chunk.invalid().is_empty() {
                    text.push(None)?;
                }
            }
        }
    }
    Ok(text.text)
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

#[derive(Default)]
struct Lines {
    text: String,
    after_return: bool,
}

impl Lines {
    /// `None` stands for bytes that are no character.
    fn push(&mut self, letter: Option<char>) -> Result<(), Fault> {
        match letter {
            None | Some('\0') => {
                let line = 1 + self.text.bytes().filter(|&byte| byte == b'\n').count();
                return Err(Cause::NotText { line }.into());
            }
            Some('\u{FEFF}') if self.text.is_empty() => {}
            Some('\n') if self.after_return => {}
            Some('\r') => self.text.push('\n'),
            Some(letter) => self.text.push(letter),
        }
        self.after_return = letter == Some('\r');
        Ok(())
    }
}
