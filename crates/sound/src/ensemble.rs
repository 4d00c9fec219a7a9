//! Turns a song into notes, a step at a time, and keeps its time.

use crate::notation::{self, semitones};
use crate::patch::Wave::{Noise, Saw, Sine, Triangle};
use crate::patch::{MIDDLE_C, Note, Patch, Voice, strike};
use crate::songs::Song;

/// How far ahead notes are scheduled. The timer can then be a quarter of a second late without a
/// gap in the music.
pub const AHEAD_S: f64 = 0.35;
/// How far ahead notes are scheduled when the page has time to spare.
pub const IDLE_AHEAD_S: f64 = 0.95;
/// When a song starts, or goes on after a stall, its next step is due this much later.
const START_DELAY_S: f64 = 0.04;

/// The saw wave adds overtones that a phone's speaker can play.
const BASS: [Patch; 2] = [
    Patch::new(Triangle, -24, 240, 48),
    Patch::new(Saw, -24, 200, 26),
];
const BACKING: Patch = Patch::new(Triangle, -12, 220, 24);
const HAT: Patch = Patch::new(Noise, 62, 50, 36);
/// The drums, by their letter in a groove: kick, snare, hi-hat, jingle, tom and woodblock.
const DRUMS: [(u8, Patch); 6] = [
    (b'k', Patch::new(Sine, -26, 190, 80).from(22, 45)),
    (b's', Patch::new(Noise, 36, 150, 115)),
    (b'h', HAT),
    (b'j', Patch::new(Noise, 58, 45, 50).times(2)),
    (b't', Patch::new(Sine, -15, 320, 62).from(9, 70)),
    (b'w', Patch::new(Sine, 21, 55, 34).from(5, 8)),
];

/// How hard the band plays.
#[derive(Clone, Copy, Default)]
pub struct Intensity {
    /// Whether the clock is running out.
    pub urgent: bool,
    /// The kitchen's heat, from 0 to 3. Its steps add hi-hats, then busier drums and bass, and then
    /// the tune an octave higher.
    pub heat: u8,
}

/// Plays through one song, and remembers which step comes next.
pub struct Ensemble {
    song: &'static Song,
    step: usize,
    /// The time at which the next step is due, on the audio clock.
    due_s: f64,
}

impl Ensemble {
    pub fn new(song: &'static Song) -> Self {
        Self {
            song,
            step: 0,
            // This time is always in the past, so the first call of `next` starts the song.
            due_s: -1.0,
        }
    }

    /// Returns the next step's time and notes, if it is due within `ahead_s`. After a stall, the
    /// song goes on from where it stopped instead of rushing through what it missed.
    pub fn next(
        &mut self,
        now_s: f64,
        ahead_s: f64,
        intensity: Intensity,
        voice: Voice,
    ) -> Option<(f64, Vec<Note>)> {
        if self.due_s < now_s {
            self.due_s = now_s + START_DELAY_S;
        }
        if self.due_s > now_s + ahead_s {
            return None;
        }
        let (at_s, song, urgent) = (self.due_s, self.song, intensity.urgent);
        let step_ms = u32::from(song.step_ms) * if urgent { 4 } else { 5 } / 5;
        let notes = arrange(song, self.step, step_ms, intensity, voice);
        let swing_ms = if urgent { 0 } else { u32::from(song.swing_ms) };
        // Swing lengthens the even steps, and shortens the odd steps by as much.
        let gap_ms = [step_ms + swing_ms, step_ms - swing_ms][self.step % 2];
        self.due_s += f64::from(gap_ms) / 1000.0;
        self.step = (self.step + 1) % song.steps();
        Some((at_s, notes))
    }
}

/// The character at `place` in a part of a song, or a rest if the part is shorter.
fn sign(part: &str, place: usize) -> u8 {
    part.as_bytes().get(place).copied().unwrap_or(b'.')
}

/// The pitch of the degree of `chord` that `sign` names, from `1` for the root to `8` for its
/// octave. Any other sign, such as a rest, gives `None`. The root lies in the octave that starts at
/// the E above middle C.
fn degree(chord: u8, sign: u8) -> Option<i32> {
    let third = 3 + i32::from(chord.is_ascii_uppercase());
    let semitones_above_root = [0, 2, third, 5, 7, 9, 10, 12];
    // E is 4 semitones above C. Adding 8 modulo 12 subtracts those 4 without going negative.
    let root = MIDDLE_C + 4 + (semitones(chord) + 8) % 12;
    Some(root + semitones_above_root.get(usize::from(sign.wrapping_sub(b'1')))?)
}

/// The notes that start at one step of a song: the lead, the bass, the backing and the drums.
fn arrange(
    song: &Song,
    step: usize,
    step_ms: u32,
    Intensity { urgent, heat }: Intensity,
    voice: Voice,
) -> Vec<Note> {
    let is_busy = urgent || heat >= 2;
    let mut notes = Vec::new();
    let (chord, beat) = (sign(song.chords, step / song.metre()), step % song.metre());
    let [bass, backing, calm_drums, urgent_drums] = song.groove;
    let held_ms = if urgent { 0 } else { step_ms / 3 };

    let lead = match voice {
        Voice::Classic => song.instrument,
        _ => voice.instrument(),
    };
    for written in notation::read(song.lead) {
        if written.step as usize == step {
            let (pitch, held_ms) = (written.pitch, held_ms + written.holds * step_ms * 3 / 4);
            strike(&mut notes, lead, pitch, 0, held_ms);
            if heat >= 3 {
                strike(&mut notes, &[BACKING], pitch + 24, 0, 0);
            }
            if song.duet {
                // To stay in C major, the third below E, A and B is 4 semitones. Below other notes
                // it is 3.
                let third = 3 + i32::from(matches!(pitch % 12, 4 | 9 | 11));
                strike(&mut notes, lead, pitch - third, 8, held_ms / 2);
            }
        }
    }

    // Busy music fills the bass's rests with the chord's octave.
    let pulse = if is_busy { b'8' } else { b'.' };
    if let Some(pitch) = degree(chord, sign(bass, beat)).or(degree(chord, pulse)) {
        strike(&mut notes, &BASS, pitch, 0, held_ms);
    }

    let backing = match sign(backing, beat) {
        b'&' => *b"35",
        single => [single, b'.'],
    };
    for &sign in &backing {
        if let Some(pitch) = degree(chord, sign) {
            strike(&mut notes, &[BACKING], pitch, 0, 0);
        }
    }

    let drum = sign(if is_busy { urgent_drums } else { calm_drums }, beat);
    if let Some(&(_, patch)) = DRUMS.iter().find(|(name, _)| *name == drum) {
        strike(&mut notes, &[patch], MIDDLE_C, 0, 0);
    }
    if urgent || heat >= 1 {
        strike(&mut notes, &[HAT], MIDDLE_C, step_ms / 2, 0);
    }
    notes
}

#[cfg(test)]
mod tests {
    use chefdash_rules::content::pantry::Dish;

    use super::*;

    /// Returns the steps of two loops of a song, played with a timer that is never late.
    fn perform(dish: Dish, intensity: Intensity, voice: Voice) -> Vec<(f64, Vec<Note>)> {
        let song = Song::of(dish);
        let (mut ensemble, mut now_s, mut steps) = (Ensemble::new(song), 0.0, Vec::new());
        while steps.len() < 2 * song.steps() {
            match ensemble.next(now_s, AHEAD_S, intensity, voice) {
                Some(step) => steps.push(step),
                None => now_s += 0.1,
            }
        }
        steps
    }

    fn notes(steps: &[(f64, Vec<Note>)]) -> Vec<Note> {
        steps.iter().flat_map(|(_, notes)| notes.clone()).collect()
    }

    #[test]
    fn urgent_music_is_faster_and_busier() {
        for dish in Dish::ALL {
            let [calm, urgent] = [false, true]
                .map(|urgent| perform(dish, Intensity { urgent, heat: 0 }, Voice::Classic));
            assert!(urgent.last().unwrap().0 < 0.85 * calm.last().unwrap().0);
            assert!(notes(&urgent).len() > notes(&calm).len());
        }
    }

    #[test]
    fn each_step_of_heat_adds_notes_at_the_same_tempo() {
        for dish in Dish::ALL {
            let takes = [0, 1, 2, 3].map(|heat| {
                perform(
                    dish,
                    Intensity {
                        urgent: false,
                        heat,
                    },
                    Voice::Classic,
                )
            });
            for pair in takes.windows(2) {
                assert!(notes(&pair[1]).len() > notes(&pair[0]).len(), "{dish:?}");
                assert_eq!(pair[1].last().unwrap().0, pair[0].last().unwrap().0);
            }
        }
    }

    #[test]
    fn a_song_loops_without_a_seam() {
        for dish in Dish::ALL {
            let (song, steps) = (
                Song::of(dish),
                perform(dish, Intensity::default(), Voice::Classic),
            );
            let (first, second) = steps.split_at(song.steps());
            assert_eq!(notes(first), notes(second));
            let length_s = song.steps() as f64 * f64::from(song.step_ms) / 1000.0;
            assert!((second[0].0 - first[0].0 - length_s).abs() < 1e-6);
        }
    }

    #[test]
    fn every_voice_changes_every_song() {
        for dish in Dish::ALL {
            let takes = Voice::ALL.map(|voice| notes(&perform(dish, Intensity::default(), voice)));
            assert!((1..takes.len()).all(|take| !takes[..take].contains(&takes[take])));
        }
    }

    #[test]
    fn a_late_timer_brings_no_burst_and_nothing_in_the_past() {
        let mut ensemble = Ensemble::new(Song::of(Dish::Pancakes));
        for now_s in [0.0, 60.0] {
            let steps: Vec<_> = std::iter::from_fn(|| {
                ensemble.next(now_s, AHEAD_S, Intensity::default(), Voice::Classic)
            })
            .collect();
            assert_eq!(steps.len(), 3);
            assert!(steps.iter().all(|(at_s, _)| *at_s > now_s));
        }
    }

    #[test]
    fn a_small_letter_is_a_minor_chord() {
        let triad = |chord| b"135".map(|sign| degree(chord, sign).unwrap());
        assert_eq!(triad(b'C'), [72, 76, 79]);
        assert_eq!(triad(b'a'), [69, 72, 76]);
    }
}
