//! Prepares outside text for a reader.
//!
//! Every reader takes UTF-8. A file in UTF-16 is converted before it gets here: by `encoding_rs` in
//! the binary, and by the browser in the page.

use super::{Cause, Fault};

/// Checks that `bytes` are UTF-8 text of at most `limit` bytes. The result has no byte order mark,
/// and every line of it ends in `\n`.
pub fn clean_text(bytes: &[u8], limit: usize) -> Result<String, Fault> {
    if bytes.len() > limit {
        return Err(Cause::TooLarge { limit }.into());
    }
    let text = str::from_utf8(bytes).map_err(|error| not_text_at(bytes, error.valid_up_to()))?;
    if let Some(offset) = text.find('\0') {
        return Err(not_text_at(bytes, offset));
    }
    let text = text.trim_start_matches('\u{FEFF}');
    Ok(with_plain_line_ends(text))
}

fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The fault of a file that stops being text at this offset. It names the line.
fn not_text_at(bytes: &[u8], offset: usize) -> Fault {
    let before = String::from_utf8_lossy(&bytes[..offset]);
    let line = with_plain_line_ends(&before).split('\n').count();
    Cause::NotText { line }.into()
}
