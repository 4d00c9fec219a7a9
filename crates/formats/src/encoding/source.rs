//! Tells apart the two forms in which replays and packs arrive: a JSON file, and text with a code.

use super::json::Json;
use super::{Cause, Fault, armour, clean_text, find};

pub enum Source {
    Json(Json),
    /// A code, which is never empty.
    Code(String),
}

impl Source {
    /// Reads a file or pasted text of at most `limit` bytes.
    pub fn read(bytes: &[u8], limit: usize) -> Result<Self, Fault> {
        let text = clean_text(bytes, limit)?;
        let text = without_code_fence(&text);
        if text.trim_start().starts_with('{') {
            return Json::parse(text).map(Self::Json);
        }
        if armour::holds_export(text) {
            return Err(Cause::IsASave.into());
        }
        match find::code(text) {
            // Brackets suggest JSON only after no code was found, since a Markdown link has them too.
            Err(fault) if fault.cause == Cause::Unrecognised && text.contains(['{', '[']) => {
                Json::parse(text).map(Self::Json)
            }
            found => found.map(Self::Code),
        }
    }
}

/// Removes the lines of three backticks that chat and Markdown put around code. The first line is
/// left empty, so that the other lines keep their numbers.
fn without_code_fence(text: &str) -> &str {
    match text.trim_start().strip_prefix("```") {
        Some(rest) => {
            let rest = rest.trim_start_matches('`');
            let rest = rest.strip_prefix("json").unwrap_or(rest);
            rest.trim_end().trim_end_matches('`')
        }
        None => text,
    }
}
