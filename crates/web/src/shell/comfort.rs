//! Applies the settings for language, motion, contrast, labels and sound to the whole page.

use crate::browser::{self, window};
use crate::ui::watch;
use crate::{art, state};
use chefdash_sound::{self as sound, Cue, Voice};
use wasm_bindgen::JsCast;

const REDUCED_MOTION: &str = "(prefers-reduced-motion: reduce)";
const MORE_CONTRAST: &str = "(prefers-contrast: more)";

fn media(query: &str) -> Option<web_sys::MediaQueryList> {
    window().match_media(query).ok().flatten()
}

pub fn is_reduced_motion() -> bool {
    state::settings()
        .reduced_motion
        .unwrap_or_else(|| media(REDUCED_MOTION).is_some_and(|own| own.matches()))
}

pub fn is_high_contrast() -> bool {
    state::settings()
        .high_contrast
        .unwrap_or_else(|| media(MORE_CONTRAST).is_some_and(|own| own.matches()))
}

/// The voice of a sound set in the wardrobe.
pub fn voice(name: &str) -> Voice {
    match name {
        "chip" => Voice::Chip,
        "marimba" => Voice::Marimba,
        "bells" => Voice::Bells,
        _ => Voice::Classic,
    }
}

fn apply() {
    let (root, settings) = (browser::root(), state::settings());
    root.set("lang", state::language().code());
    root.set_flag("data-calm", is_reduced_motion());
    root.set_flag("data-contrast", is_high_contrast());
    root.set_flag("data-labels", settings.labels);
    let volume = |percent| if settings.muted { 0 } else { percent };
    sound::set_volumes(volume(settings.effects_pct), volume(settings.music_pct));
}

pub fn follow_settings() {
    watch(apply);
    for query in [REDUCED_MOTION, MORE_CONTRAST]
        .into_iter()
        .filter_map(media)
    {
        browser::listen(&query, "change", Box::new(|_| apply()));
    }
    watch(|| {
        sound::set_voice(voice(&art::worn("sound", "")));
        if !state::progress().wearing.is_empty() {
            wasm_bindgen_futures::spawn_local(async {
                art::need_sheet("wardrobe").await;
            });
        }
    });
    // A touch's `pointerdown` does not count as a gesture that may start audio.
    for gesture in ["pointerup", "keydown"] {
        browser::on_window(gesture, |_| sound::unlock());
    }
    browser::on_window("click", |event| {
        let target = event
            .target()
            .and_then(|target| target.dyn_into::<web_sys::Element>().ok());
        if target.is_some_and(|own| matches!(own.closest("a,.btn,.chip,.switch"), Ok(Some(_)))) {
            sound::play(Cue::Click);
        }
    });
}
