//! ChefDash's effects and music, synthesised with Web Audio.
//!
//! This crate is internal to the game and has no stable API. Before [`unlock`], without Web Audio,
//! or when the browser refuses a call, every function here is silent and returns as usual.

mod cue;
mod ensemble;
mod food;
mod jukebox;
mod notation;
mod patch;
mod songs;
mod synth;

use chefdash_rules::content::pantry::Dish;
use jukebox::with_jukebox;

pub use cue::Cue;
pub use patch::Voice;

/// Starts or resumes the audio. Browsers allow that only in a `pointerup` or `keydown`.
pub fn unlock() {
    with_jukebox(&|jukebox| jukebox.unlock());
}

/// Sets the two volumes, each from 0 (off) to 100. A higher number counts as 100.
pub fn set_volumes(effects_pct: u8, music_pct: u8) {
    with_jukebox(&|jukebox| jukebox.set_volumes(effects_pct, music_pct));
}

/// Picks the instrument of the effects and of the music's lead.
pub fn set_voice(voice: Voice) {
    with_jukebox(&|jukebox| jukebox.voice = voice);
}

pub fn play(cue: Cue) {
    with_jukebox(&|jukebox| jukebox.play(cue));
}

/// Loops the dish's song, from [`unlock`] on. A song that is already playing carries on.
pub fn start_music(dish: Dish) {
    with_jukebox(&|jukebox| jukebox.choose(Some(dish)));
}

/// Schedules the next stretch of music now, while the page is idle, so that the timer has less to
/// do during play.
pub fn schedule_ahead() {
    with_jukebox(&|jukebox| jukebox.schedule(ensemble::IDLE_AHEAD_S));
}

/// Makes the music faster, tighter and busier, until it is told otherwise or stopped.
pub fn set_urgent(urgent: bool) {
    with_jukebox(&|jukebox| jukebox.intensity.urgent = urgent);
}

/// Adds parts to the music for a heat from 0 to 3, until it is told otherwise or stopped.
pub fn set_heat(heat: u8) {
    with_jukebox(&|jukebox| jukebox.intensity.heat = heat);
}

/// Fades the music out, and ends its urgency and heat.
pub fn stop_music() {
    with_jukebox(&|jukebox| {
        jukebox.intensity = ensemble::Intensity::default();
        jukebox.choose(None);
    });
}
