//! Passing messages: spoken by screen readers, or shown for a moment.

use super::{El, el};
use crate::browser;

/// Says `text` through a screen reader, cutting off what it was saying.
pub fn announce(text: &str) {
    speak("#announcer", text);
}

/// Says `text` when the screen reader is next free.
pub fn mention(text: &str) {
    speak("#mentioner", text);
}

/// Shows `text` for a few seconds. An open dialog covers it: say things there in the dialog.
pub fn toast(text: &str) {
    speak("#toast", text);
}

/// A new element each time, so that the same words are spoken, or animated, again.
fn speak(region: &str, text: &str) {
    if let Some(region) = browser::body().find(region) {
        region.replace([el("p").text(text)]);
    }
}

/// The regions that the messages go to. They have to be on the page before they change.
pub fn regions() -> [El; 3] {
    [
        el("div.unseen")
            .attr("id", "announcer")
            .attr("aria-live", "assertive"),
        el("div.unseen")
            .attr("id", "mentioner")
            .attr("aria-live", "polite"),
        el("div").attr("id", "toast").attr("role", "status"),
    ]
}
