//! The sound effects. Each is a short noise (its texture) under a short tune on the player's chosen
//! instrument.

use crate::food::{self, BUBBLES, KNOCK, OOZE, POP, RATTLE, SEAR, SIZZLE, THUD, WHOOSH, ZING};
use crate::notation::{self, pentatonic};
use crate::patch::Wave::{Noise, Saw, Sine, Triangle};
use crate::patch::{MIDDLE_C, Note, Patch, Voice, strike};
use chefdash_rules::content::pantry::Food;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Layer {
        food: &'static Food,
        combo: u32,
    },
    Serve {
        combo: u32,
    },
    Mistake,
    Walkout,
    /// A tick of the clock, which rises in pitch over the last ten seconds.
    Tick {
        seconds_left: u32,
    },
    /// One number of the countdown before play.
    Count,
    Go,
    /// A star was earned. It is star 1, 2 or 3.
    Star(u8),
    Target,
    TimeUp,
    Win,
    Lose,
    Coin,
    Buy,
    Click,
    Ready,
    Burnt,
    Vip,
    Perk,
    Trophy,
    /// A boss is about to attack.
    Warning,
    /// A boss's attack lands.
    Strike,
    /// Ice on a tile has cracked.
    Crack,
    Knockout,
}

const BELL: Patch = Patch::new(Sine, 36, 800, 30);
const BUZZ: Patch = Patch::new(Saw, -18, 170, 150).from(4, 250).times(2);
const CYMBAL: Patch = Patch::new(Noise, 58, 1100, 45);
const ALARM: Patch = Patch::new(Saw, 24, 55, 80).times(12);
const TICK: Patch = Patch::new(Triangle, 24, 35, 45).from(12, 6);

/// An effect's tune, the milliseconds of each of its steps, and its texture.
struct Jingle(&'static str, u8, Patch);

impl Cue {
    pub(crate) fn notes(self, voice: Voice) -> Vec<Note> {
        let mut notes = Vec::new();
        let Jingle(tune, step_ms, texture) = match self {
            Self::Layer { food, combo } => {
                food::layer(&mut notes, food, combo, voice);
                return notes;
            }
            Self::Serve { .. } => Jingle("Gceg-", 55, BELL),
            Self::Mistake => Jingle("^F.C-", 70, BUZZ),
            Self::Walkout => Jingle("AFD-", 130, KNOCK),
            Self::Tick { .. } => Jingle("C", 0, TICK),
            Self::Count => Jingle("G-", 60, TICK),
            Self::Go => Jingle("eg---", 50, WHOOSH),
            Self::Star(_) => Jingle("Gcg-", 45, THUD),
            Self::Target => Jingle("cegeg>c--", 70, CYMBAL),
            Self::TimeUp => Jingle("g-e-c-G---", 80, ALARM),
            Self::Win => Jingle("GAce.ce.dega->c---", 85, CYMBAL),
            Self::Lose => Jingle("A-G-E-_E-D----", 120, OOZE),
            Self::Coin => Jingle("a>e", 45, TICK),
            Self::Buy => Jingle("..g>c>e-", 60, RATTLE),
            Self::Click => Jingle("G", 0, TICK),
            Self::Ready => Jingle(">c.>c-", 60, POP),
            Self::Burnt => Jingle("_E.D.^C-", 70, SEAR),
            Self::Vip => Jingle("c.ccg-eg--", 75, ZING),
            Self::Perk => Jingle("DEGAde-", 45, BUBBLES),
            Self::Trophy => Jingle("cGcegeg>c.a>c>e---", 75, SIZZLE),
            Self::Warning => Jingle("E.F.E.F-", 90, KNOCK),
            Self::Strike => Jingle("DC--", 60, THUD),
            Self::Crack => Jingle(">e", 40, RATTLE),
            Self::Knockout => Jingle("g.g.g...cegeg>c----", 85, BELL),
        };
        debug_assert!(notation::is_well_formed(tune), "{tune}");
        let scale_step = match self {
            Self::Serve { combo } => food::climb(combo),
            Self::Tick { seconds_left } => 10 - seconds_left.min(10),
            Self::Star(star) => 2 * (u32::from(star.clamp(1, 3)) - 1),
            _ => 0,
        };
        strike(&mut notes, &[texture], MIDDLE_C, 0, 0);
        let step_ms = u32::from(step_ms);
        for written in notation::read(tune) {
            let (delay_ms, held_ms) = (written.step * step_ms, written.holds * step_ms);
            let pitch = raise(written.pitch, scale_step);
            strike(&mut notes, voice.instrument(), pitch, delay_ms, held_ms);
        }
        notes
    }
}

/// Moves a note up the pentatonic scale, because a plain transposition would take it out of the
/// key. A note that is not in the scale's three octaves from middle C stays as it is.
fn raise(pitch: i32, scale_steps: u32) -> i32 {
    (0..15)
        .find(|&scale_step| pentatonic(scale_step) == pitch)
        .map_or(pitch, |scale_step| pentatonic(scale_step + scale_steps))
}

#[cfg(test)]
mod tests {
    use chefdash_rules::content::pantry::PANTRY;

    use super::Cue::*;
    use super::*;

    #[rustfmt::skip]
    const CUES: [Cue; 24] = [
        Layer { food: &PANTRY[0], combo: 1 }, Serve { combo: 1 }, Mistake, Walkout,
        Tick { seconds_left: 5 }, Count, Go, Star(1), Target, TimeUp, Win, Lose, Coin, Buy, Click,
        Ready, Burnt, Vip, Perk, Trophy, Warning, Strike, Crack, Knockout,
    ];

    fn last_pitch(cue: Cue) -> i32 {
        cue.notes(Voice::Classic).last().unwrap().pitch
    }

    #[test]
    fn every_cue_sounds_different_in_every_voice() {
        let sounds: Vec<_> = CUES
            .iter()
            .flat_map(|cue| Voice::ALL.map(|voice| (cue, cue.notes(voice))))
            .collect();
        for (place, (cue, notes)) in sounds.iter().enumerate() {
            assert!(sounds[..place].iter().all(|(_, n)| n != notes), "{cue:?}");
        }
    }

    #[test]
    fn serves_stars_and_ticks_climb() {
        let serves: Vec<_> = (1..=8).map(|combo| Serve { combo }).collect();
        let stars = (1..=3).map(Star).collect();
        let ticks = (0..=10).rev().map(|seconds_left| Tick { seconds_left });
        for run in [serves, stars, ticks.collect()] {
            for pair in run.windows(2) {
                assert!(last_pitch(pair[0]) < last_pitch(pair[1]), "{pair:?}");
            }
        }
    }

    #[test]
    fn a_figure_out_of_range_sounds_as_the_nearest_in_range() {
        let tick = |seconds_left| Tick { seconds_left };
        for (odd, usual) in [
            (Star(0), Star(1)),
            (Star(255), Star(3)),
            (Serve { combo: 0 }, Serve { combo: 1 }),
            (Serve { combo: u32::MAX }, Serve { combo: 8 }),
            (tick(u32::MAX), tick(10)),
        ] {
            assert_eq!(odd.notes(Voice::Chip), usual.notes(Voice::Chip));
        }
    }

    #[test]
    fn a_tap_plays_at_most_three_sources() {
        for (food, voice) in PANTRY.iter().flat_map(|f| Voice::ALL.map(|v| (f, v))) {
            assert!(Layer { food, combo: 1 }.notes(voice).len() <= 3);
        }
    }
}
