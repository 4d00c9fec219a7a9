//! Writing to the terminal. The terminal may have closed, and the text may have come from anyone.

use serde::Serialize;
use std::io::{self, IsTerminal, Write};

/// Escapes the characters that a terminal would obey: control characters, and those that reorder a
/// line.
pub fn plain(text: &str) -> String {
    let mut shown = String::new();
    for letter in text.chars() {
        if letter.is_control()
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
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

/// Whether the error only means that the reader of the output, such as `head`, has stopped reading.
pub fn reader_left(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// After a double click, Windows closes the program's window as soon as it exits. This waits for
/// Enter, so that an error can be read.
pub fn keep_window_open() {
    let may_be_double_click = cfg!(windows) && std::env::args_os().len() == 1;
    if may_be_double_click && io::stdin().is_terminal() {
        warn("Press Enter to close this window.");
        _ = io::stdin().read_line(&mut String::new());
    }
}
