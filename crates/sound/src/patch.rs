//! What a sound is made of, and the instruments.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    /// A saw wave through a low-pass filter that closes as the note dies, like a plucked string.
    Saw,
    /// Noise through a band-pass filter at the note's pitch.
    Noise,
}

/// The recipe for a sound: one wave, shaped by one envelope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    pub wave: Wave,
    /// The number of semitones between the written note and this sound.
    pub shift: i8,
    /// The sound starts this many semitones off, and slides to its pitch.
    pub bend: i8,
    pub slide_ms: u8,
    pub attack_ms: u8,
    pub decay_ms: u16,
    /// The peak volume, from 0 to 255.
    pub level: u8,
    /// How many times the envelope repeats. That way a crunch needs no more audio nodes than a
    /// click.
    pub hits: u8,
}

impl Patch {
    pub const fn new(wave: Wave, shift: i8, decay_ms: u16, level: u8) -> Self {
        Self {
            wave,
            shift,
            bend: 0,
            slide_ms: 1,
            attack_ms: 3,
            decay_ms,
            level,
            hits: 1,
        }
    }

    /// Makes the sound start `bend` semitones off, and slide to its pitch in `slide_ms`.
    pub const fn from(mut self, bend: i8, slide_ms: u8) -> Self {
        self.bend = bend;
        self.slide_ms = slide_ms;
        self
    }

    pub const fn swell(mut self, attack_ms: u8) -> Self {
        self.attack_ms = attack_ms;
        self
    }

    pub const fn times(mut self, hits: u8) -> Self {
        self.hits = hits;
        self
    }
}

/// A patch to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    pub patch: Patch,
    /// A MIDI note number, before the patch's shift and the song's key.
    pub pitch: i32,
    pub delay_ms: u32,
    /// How long the note is sustained before it decays.
    pub held_ms: u32,
}

pub const MIDDLE_C: i32 = 60;

pub type Instrument = &'static [Patch];

/// Adds a note to `notes` for each of `patches`, so that they sound together.
pub fn strike(notes: &mut Vec<Note>, patches: &[Patch], pitch: i32, delay_ms: u32, held_ms: u32) {
    for &patch in patches {
        notes.push(Note {
            patch,
            pitch,
            delay_ms,
            held_ms,
        });
    }
}

/// The frequency of a MIDI pitch, up to 10.5 kHz. It uses repeated multiplication to keep `powf`
/// out of the download.
pub fn hertz(pitch: i32) -> f32 {
    const HIGHEST_PITCH: i32 = 124;
    const PITCH_ZERO_HZ: f32 = 8.175_799;
    const SEMITONE_RATIO: f32 = 1.059_463_1;
    (0..pitch.min(HIGHEST_PITCH)).fold(PITCH_ZERO_HZ, |hz, _| hz * SEMITONE_RATIO)
}

/// The gain for a volume setting. It is squared, so that equal steps of a slider sound about equal.
pub fn loudness(pct: u8) -> f32 {
    let share = f32::from(pct.min(100)) / 100.0;
    share * share
}

/// A set of sounds that the player can choose in the wardrobe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Voice {
    #[default]
    Classic,
    Chip,
    Marimba,
    Bells,
}

/// The instruments, in the order of [`Voice`]'s variants.
const VOICES: [Instrument; 4] = [
    &[Patch::new(Wave::Triangle, 0, 300, 60)],
    &[Patch::new(Wave::Square, 0, 200, 36).from(12, 14)],
    &[
        Patch::new(Wave::Sine, 0, 260, 48),
        Patch::new(Wave::Sine, 24, 90, 30),
    ],
    &[
        Patch::new(Wave::Sine, 12, 900, 28),
        Patch::new(Wave::Sine, 31, 500, 13),
    ],
];

impl Voice {
    pub const ALL: [Self; 4] = [Self::Classic, Self::Chip, Self::Marimba, Self::Bells];

    pub(crate) fn instrument(self) -> Instrument {
        VOICES[self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn concert_a_is_440_hertz_and_an_octave_doubles_it() {
        assert!((hertz(69) - 440.0).abs() < 0.05);
        assert!((hertz(81) - 880.0).abs() < 0.1);
    }

    #[test]
    fn any_pitch_is_one_that_a_browser_accepts() {
        for pitch in [i32::MIN, 0, 127, i32::MAX] {
            assert!((8.0..11_025.0).contains(&hertz(pitch)), "{pitch}");
        }
    }

    #[test]
    fn volume_runs_from_silence_to_full_and_no_further() {
        assert_eq!([0, 50, 100, 255].map(loudness), [0.0, 0.25, 1.0, 1.0]);
    }
}
