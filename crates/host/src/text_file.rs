//! Reads a file that a person has saved, for one of the game's readers.

use std::io::{self, Read};

/// Returns the file as UTF-8, whether it was saved as that or as UTF-16 with a byte order mark. A
/// file that is longer than `limit`, or is not text, is returned as it is, for the reader to refuse.
pub fn read(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    // One byte past the limit is enough for the reader to refuse the file, however much follows.
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    if is_damaged || bytes.len() > limit {
        return Ok(bytes);
    }
    Ok(text.into_owned().into_bytes())
}
