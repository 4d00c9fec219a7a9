//! Reads the preferences for motion, contrast and sound from the settings and the browser.

use crate::platform::window;
use crate::state;
use crate::ui::words::Say;
use crate::ui::{El, icon, icon_button};
use chefdash_sound::Voice;
use chefdash_texts::common::MUTE;

pub const REDUCED_MOTION: &str = "(prefers-reduced-motion: reduce)";
pub const MORE_CONTRAST: &str = "(prefers-contrast: more)";

pub fn media(query: &str) -> Option<web_sys::MediaQueryList> {
    window().match_media(query).ok().flatten()
}

pub fn is_reduced_motion() -> bool {
    state::settings()
        .reduced_motion
        .unwrap_or_else(|| media(REDUCED_MOTION).is_some_and(|query| query.matches()))
}

pub fn is_high_contrast() -> bool {
    state::settings()
        .high_contrast
        .unwrap_or_else(|| media(MORE_CONTRAST).is_some_and(|query| query.matches()))
}

/// Returns the voice of one of the wardrobe's sound sets.
pub fn voice(name: &str) -> Voice {
    match name {
        "chip" => Voice::Chip,
        "marimba" => Voice::Marimba,
        "bells" => Voice::Bells,
        _ => Voice::Classic,
    }
}

pub fn mute_button() -> El {
    icon_button("sound", MUTE.t())
        .bind(|element| {
            let muted = state::settings().muted;
            element.set_bool("aria-pressed", muted);
            element.replace([icon(if muted { "mute" } else { "sound" })]);
        })
        .click(|| state::change_settings(|settings| settings.muted = !settings.muted))
}
