//! What the player has asked to hear, and the timer that keeps the music coming.

use crate::cue::Cue;
use crate::ensemble::{AHEAD_S, Ensemble, Intensity};
use crate::patch::{Voice, loudness};
use crate::songs::Song;
use crate::synth::{Fallible, Synth, bus, fade};
use chefdash_rules::content::pantry::Dish;
use std::cell::RefCell;
use std::mem;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{AudioContext, AudioContextState, GainNode};

const TIMER_MS: i32 = 100;
/// The music stays under the effects at equal volumes.
const MUSIC_GAIN: f32 = 0.45;
/// Effects start this much later, so that the audio thread gets a note before its attack has
/// passed.
const EFFECT_DELAY_S: f64 = 0.005;

struct Audio {
    synth: Synth,
    /// Schedules the music that is due. Calling it is always harmless, so it also serves to catch a
    /// refused `resume`.
    on_timer: Closure<dyn FnMut(JsValue)>,
}

struct Playing {
    ensemble: Ensemble,
    /// A gain node for this song alone. Fading it silences the notes that are already scheduled.
    bus: GainNode,
    timer: i32,
}

pub struct Jukebox {
    pub voice: Voice,
    pub intensity: Intensity,
    effects_pct: u8,
    music_pct: u8,
    dish: Option<Dish>,
    /// The musical key of the last song, in semitones from C. It is kept so that the fanfare after
    /// a round is in tune.
    key: i8,
    unlocked: bool,
    /// Whether an audio context has been asked for. That is done only once, because browsers limit
    /// how many a page may make.
    context_requested: bool,
    /// Whether an effect has been asked for since the audio context was made.
    has_had_cue: bool,
    audio: Option<Audio>,
    playing: Option<Playing>,
}

thread_local! {
    static JUKEBOX: RefCell<Jukebox> = const {
        RefCell::new(Jukebox {
            voice: Voice::Classic,
            intensity: Intensity { urgent: false, heat: 0 },
            effects_pct: 100,
            music_pct: 100,
            dish: None,
            key: 0,
            unlocked: false,
            context_requested: false,
            has_had_cue: false,
            audio: None,
            playing: None,
        })
    };
}

/// Runs `change` on the jukebox. It takes a `dyn`, so that the page holds only one copy of this
/// function.
pub fn with_jukebox(change: &dyn Fn(&mut Jukebox)) {
    let _ = JUKEBOX.try_with(|cell| cell.try_borrow_mut().map(|mut state| change(&mut state)));
}

impl Jukebox {
    pub fn unlock(&mut self) {
        // Outside a browser, as in native tests, the audio stays locked so that Web Audio is never
        // called.
        self.unlocked = cfg!(target_family = "wasm");
        let _ = self.wake();
    }

    pub fn set_volumes(&mut self, effects_pct: u8, music_pct: u8) {
        (self.effects_pct, self.music_pct) = (effects_pct, music_pct);
        if let Some(Audio { synth, .. }) = &self.audio {
            let now_s = synth.context.current_time();
            fade(&synth.effects, loudness(effects_pct), now_s);
            fade(&synth.music, MUSIC_GAIN * loudness(music_pct), now_s);
        }
        if music_pct == 0 {
            self.stop();
        }
        let _ = self.wake();
    }

    pub fn choose(&mut self, dish: Option<Dish>) {
        if mem::replace(&mut self.dish, dish) != dish {
            self.stop();
            let _ = self.start();
        }
    }

    pub fn play(&mut self, cue: Cue) {
        let Some(Audio { synth, .. }) = &self.audio else {
            return;
        };
        // Effects that are scheduled on a stopped clock would all sound at once when it resumes, so
        // they are dropped. The first one is the exception, because the click that unlocks the
        // audio comes before the clock starts.
        let first = !mem::replace(&mut self.has_had_cue, true);
        if self.effects_pct > 0 && (first || synth.context.state() == AudioContextState::Running) {
            let at_s = synth.context.current_time() + EFFECT_DELAY_S;
            synth.play(&cue.notes(self.voice), self.key, at_s, &synth.effects);
        }
    }

    /// Makes or resumes the audio context, and starts any chosen song. It does nothing until the
    /// audio is unlocked, or while both volumes are 0.
    fn wake(&mut self) -> Fallible {
        if !self.unlocked || (self.effects_pct == 0 && self.music_pct == 0) {
            return Ok(());
        }
        if !mem::replace(&mut self.context_requested, true) {
            let music_gain = MUSIC_GAIN * loudness(self.music_pct);
            self.audio = Some(Audio {
                synth: Synth::new(AudioContext::new()?, loudness(self.effects_pct), music_gain)?,
                on_timer: Closure::new(|_| with_jukebox(&|jukebox| jukebox.schedule(AHEAD_S))),
            });
        }
        // Test for "not running", because iOS has an extra state, "interrupted", besides
        // "suspended".
        if let Some(Audio { synth, on_timer }) = &self.audio
            && synth.context.state() != AudioContextState::Running
        {
            let _ = synth.context.resume()?.catch(on_timer);
        }
        self.start()
    }

    fn start(&mut self) -> Fallible {
        if self.playing.is_none()
            && self.music_pct > 0
            && let (Some(dish), Some(Audio { synth, on_timer })) = (self.dish, &self.audio)
            && let Some(window) = web_sys::window()
        {
            let song = Song::of(dish);
            self.key = song.key;
            self.playing = Some(Playing {
                ensemble: Ensemble::new(song),
                bus: bus(&synth.context, &synth.music)?,
                timer: window.set_interval_with_callback_and_timeout_and_arguments_0(
                    on_timer.as_ref().unchecked_ref(),
                    TIMER_MS,
                )?,
            });
        }
        Ok(())
    }

    fn stop(&mut self) {
        if let (Some(playing), Some(audio)) = (self.playing.take(), &self.audio)
            && let Some(window) = web_sys::window()
        {
            window.clear_interval_with_handle(playing.timer);
            fade(&playing.bus, 0.0, audio.synth.context.current_time());
        }
    }

    pub fn schedule(&mut self, ahead_s: f64) {
        if let (Some(playing), Some(Audio { synth, .. })) = (&mut self.playing, &self.audio) {
            let now_s = synth.context.current_time();
            while let Some((at_s, notes)) =
                playing
                    .ensemble
                    .next(now_s, ahead_s, self.intensity, self.voice)
            {
                synth.play(&notes, self.key, at_s, &playing.bus);
            }
        }
    }
}
