//! Shows short messages for a moment, or has a screen reader speak them.

use super::{El, dialog, el};
use crate::platform;
use crate::ui::page;

/// A screen reader needs this long to notice an `aria-live` region that has just appeared.
const NOTICE_REGION_MS: i32 = 200;

/// Says `text` through a screen reader, cutting off what it was saying.
pub fn announce(text: &str) {
    speak(region("#announcer", ".unseen"), text);
}

/// Says `text` when the screen reader is next free.
pub fn mention(text: &str) {
    speak(region("#mentioner", ".unseen"), text);
}

/// Says the name of the screen or dialog that the player has just reached from a dialog. Orca says
/// nothing of the new focus when the old one has gone out of reach.
pub fn mention_screen_name() {
    platform::after(NOTICE_REGION_MS, || {
        let dialog_name = dialog::top().and_then(|dialog| dialog.0.get_attribute("aria-label"));
        mention(&dialog_name.unwrap_or_else(|| platform::document().title()));
    });
}

/// Shows `text` for a few seconds.
pub fn toast(text: &str) {
    speak(region("#toast", ".toast"), text);
}

/// Empties the regions that screen readers speak. Orca would otherwise say their old texts again
/// when a dialog closes.
pub fn clear_announcements() {
    for region in page::body().find_all("#announcer,#mentioner,dialog>.unseen") {
        region.clear();
    }
}

/// Finds the page's region, or the topmost dialog's, because a screen reader cannot reach behind it.
fn region(on_page: &str, in_dialog: &str) -> Option<El> {
    match dialog::top() {
        Some(dialog) => dialog.find(&[":scope>", in_dialog].concat()),
        None => page::body().find(on_page),
    }
}

/// Puts `text` in a region. It makes a new element each time, so that a repeated text is animated
/// again.
fn speak(region: Option<El>, text: &str) {
    if let Some(region) = region {
        // Orca skips a text that is the same as the last, such as the second "patty, W" of a double
        // burger. A space that cannot be seen or heard makes it differ.
        let is_repeat = region.get("data-last-text").as_deref() == Some(text);
        let spoken = [text, if is_repeat { "\u{a0}" } else { "" }].concat();
        region.replace([el("p").text(&spoken)]);
        // The attribute outlasts `clear_announcements`, as Orca's memory does.
        region.set("data-last-text", &spoken);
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

/// Creates the regions that take the page's place while a dialog is open.
pub fn dialog_regions() -> [El; 2] {
    ["div.unseen", "div.toast"].map(|spec| el(spec).attr("aria-live", "polite"))
}
