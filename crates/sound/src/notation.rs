//! Reads tunes that are written as text, with one sign for each step.
//!
//! `C` to `B` are the octave from middle C, and `c` to `b` are the next octave. Before a note, `^`
//! sharpens it, `_` flattens it and `>` lifts it an octave. `-` holds a note, `.` is a rest, and a
//! space is a bar line.

use crate::patch::MIDDLE_C;

/// One note of a tune.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written {
    /// The step at which the note starts, counting from 0.
    pub step: u32,
    /// A MIDI note number.
    pub pitch: i32,
    /// The number of extra steps that the note is held for.
    pub holds: u32,
}

/// How many semitones a note's letter is above C. The letter may be in either case.
pub fn semitones(letter: u8) -> i32 {
    // In ASCII, the low three bits of A to G are 1 to 7 in both cases. Index 0 is unused.
    [0, 9, 11, 0, 2, 4, 5, 7][usize::from(letter & 7)]
}

pub fn read(tune: &str) -> Vec<Written> {
    let mut notes: Vec<Written> = Vec::new();
    let (mut step, mut shift) = (0, 0);
    for sign in tune.bytes() {
        match sign {
            b' ' => {}
            b'^' => shift += 1,
            b'_' => shift -= 1,
            b'>' => shift += 12,
            b'.' => step += 1,
            b'-' => {
                if let Some(last) = notes.last_mut() {
                    last.holds += 1;
                }
                step += 1;
            }
            _ => {
                let octave = 12 * i32::from(sign.is_ascii_lowercase());
                notes.push(Written {
                    step,
                    pitch: MIDDLE_C + octave + semitones(sign) + shift,
                    holds: 0,
                });
                (step, shift) = (step + 1, 0);
            }
        }
    }
    notes
}

/// The pitch of a note of the C major pentatonic scale, counting from middle C. That scale suits
/// every song's chords.
pub fn pentatonic(scale_step: u32) -> i32 {
    MIDDLE_C + 12 * (scale_step / 5) as i32 + [0, 2, 4, 7, 9][scale_step as usize % 5]
}

/// Checks a tune in tests and debug builds. [`read`] itself takes any unknown sign for a note.
pub fn is_well_formed(tune: &str) -> bool {
    let is_note = |sign: char| "abcdefgABCDEFG".contains(sign);
    let signs: Vec<char> = tune.chars().filter(|&sign| sign != ' ').collect();
    let follows = |pair: &[char]| match pair[0] {
        '^' | '_' | '>' => is_note(pair[1]),
        '.' => pair[1] != '-',
        _ => true,
    };
    signs.iter().all(|&s| is_note(s) || "^_>-.".contains(s))
        && signs.windows(2).all(follows)
        && !tune.starts_with('-')
        && !tune.ends_with(['^', '_', '>'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tune_reads_as_steps_pitches_and_holds() {
        let notes = read("C._e- -^G>c");
        let notes: Vec<_> = notes.iter().map(|n| (n.step, n.pitch, n.holds)).collect();
        assert_eq!(notes, [(0, 60, 0), (2, 75, 2), (5, 68, 0), (6, 84, 0)]);
    }

    #[test]
    fn a_mistyped_tune_is_not_well_formed() {
        for tune in ["CH", "C.-", "-C", "C^", "^.C"] {
            assert!(!is_well_formed(tune), "{tune}");
        }
    }
}
