//! Applies the settings for language, motion, contrast, labels and sound to the whole page.

use crate::platform::{self};
use crate::state;
use crate::ui::{page, watch};
use crate::widgets::art;
use crate::widgets::comfort::{
    MORE_CONTRAST, REDUCED_MOTION, is_high_contrast, is_reduced_motion, media, voice,
};
use chefdash_sound::{self as sound, Cue};
use wasm_bindgen::JsCast;

fn apply() {
    let (root, settings) = (page::root(), state::settings());
    root.set("lang", state::language());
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
        platform::listen(&query, "change", Box::new(|_| apply()));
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
        platform::on_window(gesture, |_| sound::unlock());
    }
    platform::on_window("click", |event| {
        let target = event
            .target()
            .and_then(|target| target.dyn_into::<web_sys::Element>().ok());
        if target
            .is_some_and(|target| matches!(target.closest("a,.btn,.chip,.switch"), Ok(Some(_))))
        {
            sound::play(Cue::Click);
        }
    });
}
