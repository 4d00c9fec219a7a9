//! Codes: a string of bits in base64url letters, framed so that damage shows.
//!
//! A code is a letter for its kind, a digit for its format, its whole length in four letters, the
//! bits, and a checksum in six letters. Every format keeps that frame.

use super::{Cause, FORMATS, Fault, base64url};
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

pub const REPLAY: u8 = b'R';
pub const CHALLENGE: u8 = b'C';
pub const PACK: u8 = b'P';
pub const MATCH: u8 = b'M';
const HEADER_LETTERS: usize = 6;
const CHECKSUM_LETTERS: usize = 6;

/// The letters of English and Spanish names, with the commonest first so that they take the fewest
/// bits. This order is part of the format, and must not change.
const COMMON_CHARACTERS: &str =
    " aeonirltscudmphgCSPTbyMfvkBDLzwAFRHGENVOJjxqíóáéñú'-.,!&WIKQUYZ0123456789";

/// The CRC-32 of a code, at five bits to a letter. That avoids `-` and `_`, which chat apps leave
/// out at the end of a link.
fn checksum(letters: &[u8]) -> [u8; CHECKSUM_LETTERS] {
    let crc = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC).checksum(letters);
    std::array::from_fn(|index| base64url::letter((crc >> (5 * index)) % 32) as u8)
}

/// Whether `text` starts as a code does.
pub fn starts(text: &[u8]) -> bool {
    matches!(text, [REPLAY | CHALLENGE | PACK | MATCH, b'0'..=b'9', ..])
}

/// The length that is written in the code at the start of `text`.
pub fn length(text: &[u8]) -> Result<usize, Fault> {
    let mut length = 0;
    for &letter in text.get(2..HEADER_LETTERS).ok_or(Cause::CutShort)? {
        length = length << 6 | usize::from(base64url::bits(letter).ok_or(Cause::Altered)?);
    }
    Ok(length)
}

/// Writes a code in format 2, or in format 3 if it has a word level.
#[derive(Default)]
pub struct CodeWriter {
    pub has_words: bool,
    letters: String,
    /// The bits that do not fill a letter yet. A letter holds six.
    pending_bits: u32,
    pending_count: u32,
}

impl CodeWriter {
    /// Writes one bit. Returns `on`, so that a caller can write a condition and branch on it at
    /// once.
    pub fn flag(&mut self, on: bool) -> bool {
        self.pending_bits = self.pending_bits << 1 | u32::from(on);
        self.pending_count += 1;
        if self.pending_count == 6 {
            self.letters.push(base64url::letter(self.pending_bits));
            (self.pending_bits, self.pending_count) = (0, 0);
        }
        on
    }

    pub fn bits(&mut self, value: u32, width: u32) {
        for bit in (0..width).rev() {
            self.flag(value >> bit & 1 == 1);
        }
    }

    /// Writes a number in exponential Golomb coding. A value below 2^`width` takes `width + 1`
    /// bits, and each doubling takes two more.
    pub fn number(&mut self, mut value: u32, mut width: u32) {
        while self.flag(u64::from(value) >> width != 0) {
            value -= 1 << width;
            width += 1;
        }
        self.bits(value, width);
    }

    pub fn count(&mut self, count: usize) {
        self.number(count as u32, 3);
    }

    pub fn optional(&mut self, value: Option<u32>, width: u32) {
        self.flag(value.is_some());
        if let Some(value) = value {
            self.number(value, width);
        }
    }

    /// Writes the length, and then a number for each character. A common character's number is its
    /// position in [`COMMON_CHARACTERS`]. Any other's is its code point plus that string's length
    /// in bytes.
    pub fn text(&mut self, text: &str) {
        self.count(text.chars().count());
        for letter in text.chars() {
            let rank = COMMON_CHARACTERS
                .chars()
                .position(|common| common == letter);
            self.number(
                rank.unwrap_or(COMMON_CHARACTERS.len() + letter as usize) as u32,
                3,
            );
        }
    }

    /// Pads the last letter with zeros, and adds the header and the checksum.
    pub fn finish(mut self, kind: u8) -> String {
        while self.pending_count > 0 {
            self.flag(false);
        }
        let mut code = Self::default();
        code.letters
            .extend([kind, b'2' + u8::from(self.has_words)].map(char::from));
        // The length takes four letters of six bits each.
        code.bits(
            (HEADER_LETTERS + self.letters.len() + CHECKSUM_LETTERS) as u32,
            24,
        );
        let mut code = code.letters + &self.letters;
        code.extend(checksum(code.as_bytes()).map(char::from));
        code
    }
}

/// Reads the bits of a code whose checksum is right. Bits that make no sense therefore mean that
/// the code was altered on purpose.
pub struct Reader<'a> {
    pub kind: u8,
    pub format: u32,
    letters: &'a [u8],
    /// The index of the next bit to read. Each letter holds six bits, with the highest first.
    at: usize,
}

impl<'a> Reader<'a> {
    pub fn open(code: &'a str) -> Result<Self, Fault> {
        let code = code.as_bytes();
        if !starts(code) {
            return Err(Cause::Unrecognised.into());
        }
        let length = length(code)?;
        let cause = match code.split_last_chunk::<CHECKSUM_LETTERS>() {
            _ if code.len() < length => Cause::CutShort,
            _ if code.len() > length => Cause::TextFollows,
            Some((signed, sum)) if signed.len() >= HEADER_LETTERS && checksum(signed) == *sum => {
                let format = u32::from(code[1] - b'0');
                if FORMATS.contains(&format) {
                    return Ok(Self {
                        kind: code[0],
                        format,
                        letters: &signed[HEADER_LETTERS..],
                        at: 0,
                    });
                }
                Cause::NewerCode
            }
            _ => Cause::Altered,
        };
        Err(cause.into())
    }

    pub fn flag(&mut self) -> Result<bool, Fault> {
        let letter = self.letters.get(self.at / 6).copied();
        let bits = letter.and_then(base64url::bits).ok_or(Cause::Altered)?;
        let on = bits >> (5 - self.at % 6) & 1 == 1;
        self.at += 1;
        Ok(on)
    }

    pub fn bits(&mut self, width: u32) -> Result<u32, Fault> {
        let mut value = 0;
        for _ in 0..width {
            value = value << 1 | u32::from(self.flag()?);
        }
        Ok(value)
    }

    /// Reads what [`CodeWriter::number`] wrote with the same `width`.
    pub fn number(&mut self, mut width: u32) -> Result<u32, Fault> {
        let mut base = 0;
        while self.flag()? {
            if width == 32 {
                return Err(Cause::Altered.into());
            }
            base += 1 << width;
            width += 1;
        }
        Ok(self.bits(width)?.checked_add(base).ok_or(Cause::Altered)?)
    }

    /// Reads a count. A count above `max` is refused, before any memory is set aside for the items.
    pub fn count(&mut self, name: &str, max: usize) -> Result<usize, Fault> {
        match self.number(3)? as usize {
            found if found > max => Err(Fault::at(name, Cause::TooMany { found, max })),
            count => Ok(count),
        }
    }

    pub fn optional(&mut self, width: u32) -> Result<Option<u32>, Fault> {
        Ok(if self.flag()? {
            Some(self.number(width)?)
        } else {
            None
        })
    }

    pub fn text(&mut self, name: &str, max: usize) -> Result<String, Fault> {
        let found = self.number(3)? as usize;
        if found > max {
            return Err(Fault::at(name, Cause::TooLong { found, max }));
        }
        let mut text = String::new();
        for _ in 0..found {
            let rank = self.number(3)?;
            let letter = match rank.checked_sub(COMMON_CHARACTERS.len() as u32) {
                Some(rare) => char::from_u32(rare),
                None => COMMON_CHARACTERS.chars().nth(rank as usize),
            };
            text.push(letter.ok_or(Cause::Altered)?);
        }
        Ok(text)
    }

    /// Checks that no whole letter is left unread.
    pub fn finish(self) -> Result<(), Fault> {
        if self.at.div_ceil(6) == self.letters.len() {
            Ok(())
        } else {
            Err(Cause::Altered.into())
        }
    }
}
