//! Shows short messages for a moment, or has a screen reader speak them.

use super::{El, dialog, el};
use crate::ui::page;

/// Says `text` through a screen reader, cutting off what it was saying.
pub fn announce(text: &str) {
    speak("#announcer", text);
}

/// Says `text` when the screen reader is next free.
pub fn mention(text: &str) {
    speak("#mentioner", text);
}

/// Shows `text` for a few seconds, in the topmost dialog if one is open.
pub fn toast(text: &str) {
    let in_dialog = dialog::top().is_some();
    speak(
        if in_dialog {
            "dialog:last-of-type > .toast"
        } else {
            "#toast"
        },
        text,
    );
}

/// Puts `text` in a region. It makes a new element each time, so that the same text is spoken or
/// animated again.
fn speak(region: &str, text: &str) {
    if let Some(region) = page::body().find(region) {
        region.replace([el("p").text(text)]);
    }
}

/// Creates the regions that the messages go to. They have to be on the page before the first
/// message.
pub fn regions() -> [El; 3] {
    [
        el("div.unseen")
            .attr("id", "announcer")
            .attr("aria-live", "assertive"),
        el("div.unseen")
            .attr("id", "mentioner")
            .attr("aria-live", "polite"),
        el("div.toast").attr("id", "toast").attr("role", "status"),
    ]
}
