//! The Web Audio graph. Notes feed one gain node for effects and one for music, and both of those
//! feed a limiter.

use crate::patch::{Note, Wave, hertz};
use wasm_bindgen::JsValue;
use web_sys::{
    AudioBuffer, AudioContext, AudioNode, AudioParam, AudioScheduledSourceNode, BiquadFilterType,
    GainNode, OscillatorType,
};

pub type Fallible<T = ()> = Result<T, JsValue>;

const NOISE_SAMPLES: u32 = 1 << 15;
const NOISE_SAMPLE_RATE_HZ: f32 = 44_100.0;
// The noise comes from a linear congruential generator, with the constants of Numerical Recipes.
const NOISE_MULTIPLIER: i32 = 1_664_525;
const NOISE_INCREMENT: i32 = 1_013_904_223;
/// Converts a patch's level, from 0 to 255, to a gain from 0 to 1.
const GAIN_PER_LEVEL: f32 = 1.0 / 255.0;
/// A gain that is nearly silent, because exponential ramps cannot start at zero or reach it.
const NEAR_SILENT_GAIN: f32 = 0.001;
/// A saw wave's low-pass filter starts this many semitones above the note.
const FILTER_OPEN_SEMITONES: i32 = 42;
/// By the end of the note, the filter has closed to this many semitones above the note.
const FILTER_CLOSED_SEMITONES: i32 = 16;

pub struct Synth {
    pub context: AudioContext,
    pub effects: GainNode,
    pub music: GainNode,
    noise: AudioBuffer,
}

/// Makes a gain node that feeds `into`.
pub fn bus(context: &AudioContext, into: &AudioNode) -> Fallible<GainNode> {
    let bus = context.create_gain()?;
    bus.connect_with_audio_node(into)?;
    Ok(bus)
}

/// Moves a bus's gain without a click.
pub fn fade(bus: &GainNode, gain: f32, now_s: f64) {
    let _ = bus.gain().set_target_at_time(gain, now_s, 0.02);
}

fn set(param: &AudioParam, value: f32, at_s: f64) {
    let _ = param.set_value_at_time(value, at_s);
}

fn ramp(param: &AudioParam, value: f32, by_s: f64) {
    let _ = param.exponential_ramp_to_value_at_time(value, by_s);
}

fn seconds(ms: u32) -> f64 {
    f64::from(ms) / 1000.0
}

impl Synth {
    pub fn new(context: AudioContext, effects_gain: f32, music_gain: f32) -> Fallible<Self> {
        // A compressor with a hard knee, a high ratio and no attack time acts as a limiter. It
        // keeps overlapping notes from clipping. The threshold is in decibels.
        let limiter = context.create_dynamics_compressor()?;
        set(&limiter.threshold(), -9.0, 0.0);
        set(&limiter.knee(), 0.0, 0.0);
        set(&limiter.ratio(), 20.0, 0.0);
        set(&limiter.attack(), 0.0, 0.0);
        limiter.connect_with_audio_node(&context.destination())?;
        let (effects, music) = (bus(&context, &limiter)?, bus(&context, &limiter)?);
        set(&effects.gain(), effects_gain, 0.0);
        set(&music.gain(), music_gain, 0.0);

        let mut samples = vec![0.0; NOISE_SAMPLES as usize];
        let mut state = 1_i32;
        for sample in &mut samples {
            state = state
                .wrapping_mul(NOISE_MULTIPLIER)
                .wrapping_add(NOISE_INCREMENT);
            *sample = state as f32 / i32::MAX as f32;
        }
        let noise = context.create_buffer(1, NOISE_SAMPLES, NOISE_SAMPLE_RATE_HZ)?;
        noise.copy_to_channel(&samples, 0)?;
        Ok(Self {
            context,
            effects,
            music,
            noise,
        })
    }

    /// Schedules `notes` from `at_s` on the audio clock, transposed by `key_semitones`.
    pub fn play(&self, notes: &[Note], key_semitones: i8, at_s: f64, into: &AudioNode) {
        for note in notes {
            let _ = self.play_note(note, key_semitones, at_s + seconds(note.delay_ms), into);
        }
    }

    /// Plays one note through a chain of nodes: a source, a filter for some waves, and an envelope
    /// that feeds `into`. The chain is built from the envelope backwards, because each node needs
    /// the next one to connect to.
    ///
    /// No handle is kept, so the browser frees the nodes once their source has stopped.
    fn play_note(&self, note: &Note, key_semitones: i8, at_s: f64, into: &AudioNode) -> Fallible {
        let (context, patch) = (&self.context, note.patch);
        let pitch = note.pitch + i32::from(patch.shift) + i32::from(key_semitones);

        let envelope = bus(context, into)?;
        let gain = envelope.gain();
        let level = f32::from(patch.level) * GAIN_PER_LEVEL;
        let mut end_s = at_s;
        set(&gain, NEAR_SILENT_GAIN, at_s);
        // Each hit rises to the level and decays. In a held note, the last hit first sinks to half
        // the level.
        for hit in 1..=patch.hits {
            end_s += seconds(patch.attack_ms.into());
            ramp(&gain, level, end_s);
            if hit == patch.hits && note.held_ms > 0 {
                end_s += seconds(note.held_ms);
                ramp(&gain, level * 0.5, end_s);
            }
            end_s += seconds(patch.decay_ms.into());
            ramp(&gain, NEAR_SILENT_GAIN, end_s);
        }

        // Noise has no pitch of its own, so for noise the filter's frequency glides instead of an
        // oscillator's.
        let glide = |frequency: &AudioParam| {
            set(frequency, hertz(pitch + i32::from(patch.bend)), at_s);
            let slide_end_s = at_s + seconds(patch.slide_ms.into());
            ramp(frequency, hertz(pitch), slide_end_s);
        };
        let after_source: AudioNode = if matches!(patch.wave, Wave::Saw | Wave::Noise) {
            let filter = context.create_biquad_filter()?;
            filter.connect_with_audio_node(&envelope)?;
            let cutoff = filter.frequency();
            if patch.wave == Wave::Noise {
                filter.set_type(BiquadFilterType::Bandpass);
                glide(&cutoff);
            } else {
                set(&cutoff, hertz(pitch + FILTER_OPEN_SEMITONES), at_s);
                ramp(&cutoff, hertz(pitch + FILTER_CLOSED_SEMITONES), end_s);
            }
            filter.into()
        } else {
            envelope.into()
        };

        let source: AudioScheduledSourceNode = if patch.wave == Wave::Noise {
            let source = context.create_buffer_source()?;
            source.set_buffer(Some(&self.noise));
            source.set_loop(true);
            source.into()
        } else {
            let source = context.create_oscillator()?;
            source.set_type(match patch.wave {
                Wave::Triangle => OscillatorType::Triangle,
                Wave::Square => OscillatorType::Square,
                Wave::Saw => OscillatorType::Sawtooth,
                Wave::Sine | Wave::Noise => OscillatorType::Sine,
            });
            glide(&source.frequency());
            source.into()
        };
        source.start_with_when(at_s)?;
        source.stop_with_when(end_s)?;
        // Connect the source last, so that it is never heard if scheduling its stop has failed.
        source.connect_with_audio_node(&after_source)?;
        Ok(())
    }
}
