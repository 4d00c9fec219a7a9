//! Writes to a terminal that may be gone, about text that may come from anyone.

use serde::Serialize;
use std::io::{self, Write};

/// Spells out what a terminal would obey: control characters, and those that reorder a line.
pub fn plain(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Writes to stderr, if anyone is reading it.
pub fn warn(message: &str) {
    for line in message.split('\n') {
        let _ = writeln!(io::stderr(), "{}", plain(line));
    }
}

pub fn json(out: &mut dyn Write, value: &impl Serialize) -> anyhow::Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string_pretty(value)?)?)
}

/// Whether the only trouble is a reader, such as `head`, that has had enough.
pub fn reader_left(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
