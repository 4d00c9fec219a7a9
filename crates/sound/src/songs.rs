//! A looping song for each dish. All are written in C major or A minor, and are moved to their key
//! when played.

use crate::patch::Wave::{Saw, Sine, Square, Triangle};
use crate::patch::{Instrument, Patch};
use chefdash_rules::content::pantry::Dish;

pub struct Song {
    /// The song's key in semitones from C. The effects are moved to the same key.
    pub key: i8,
    pub step_ms: u8,
    /// How late every second step comes.
    pub swing_ms: u8,
    /// Whether a second instrument follows the lead, a third below.
    pub duet: bool,
    pub instrument: Instrument,
    /// The lead tune, written as [`crate::notation`] describes.
    pub lead: &'static str,
    /// One chord for each bar. A capital letter is major, and a small letter is minor.
    pub chords: &'static str,
    /// One bar each of bass, backing, drums and urgent drums. The first two are written as degrees
    /// of the bar's chord, with `&` for its third and fifth together. The drums' letters are listed
    /// in [`crate::ensemble`].
    pub groove: [&'static str; 4],
}

const SAX: Instrument = &[
    Patch::new(Saw, -12, 240, 55).from(-1, 40).swell(14),
    Patch::new(Square, 0, 200, 14),
];
const TRUMPET: Instrument = &[Patch::new(Saw, 0, 220, 50).from(-1, 30).swell(22)];
const KOTO: Instrument = &[
    Patch::new(Triangle, 0, 600, 42).from(-1, 45),
    Patch::new(Saw, 0, 170, 45),
];
const MANDOLIN: Instrument = &[Patch::new(Saw, 0, 70, 80).times(2)];
const BANJO: Instrument = &[Patch::new(Saw, 0, 260, 62), Patch::new(Square, 12, 60, 14)];
const MUSIC_BOX: Instrument = &[Patch::new(Sine, 0, 800, 34), Patch::new(Sine, 24, 260, 12)];
const DULCIMER: Instrument = &[
    Patch::new(Triangle, 12, 320, 34),
    Patch::new(Saw, 0, 130, 48).from(-2, 25),
];

/// The songs, in the order of [`Dish::ALL`].
static SONGS: [Song; Dish::ALL.len()] = [
    // A twelve-bar diner boogie.
    Song {
        key: 0,
        step_ms: 190,
        swing_ms: 55,
        duet: false,
        instrument: SAX,
        lead: "GAc_eec.G Ac.c-... GAc_eec.g -e_edc-_B. Acd_efd.c _ed.c-... \
               GAc_eec.G Ac.c-.ef gg.gfd.B ff.f_ec.A GAc_eecAc -.G.GAB.",
        chords: "CCCCFFCCGFCG",
        groove: ["13567653", ".&.&.&.&", "k.shk.sh", "khskkhss"],
    },
    // A cumbia for two trumpets.
    Song {
        key: -2,
        step_ms: 150,
        swing_ms: 0,
        duet: true,
        instrument: TRUMPET,
        lead: ".eefg-e. g.gag-e. f-d-.... .ddef-d. f.fgf-d. g.f.e.d. e--g--e- e-...ggg \
               a--f--a. >c-b-a-.. g--e--g. a-g-e-.. f.fed.ef g.g.f.d. e-.ge-.g e.e.e...",
        chords: "CCGGGGCCFFCCGGCC",
        groove: ["1...3.5.", "..&...&.", "k.hhw.hh", "kwswkwst"],
    },
    // A pentatonic air for koto and taiko.
    Song {
        key: 2,
        step_ms: 225,
        swing_ms: 0,
        duet: false,
        instrument: KOTO,
        lead: "A-cde-ge d-cdA--. d-ega-ge gedce--. g-a>ca-ge d-egd-cA cdedcAGE A-.AA-..",
        chords: "aadaCGda",
        groove: ["1...5..1", ".5.8.58.", "t..tw.w.", "ttwtktww"],
    },
    // A tarantella in six-eight.
    Song {
        key: 0,
        step_ms: 145,
        swing_ms: 0,
        duet: false,
        instrument: MANDOLIN,
        lead: "ABce-e fede-c defa-f edce-. fgaf-d efec-A B^GBedB A-eA-. \
               g-egag d-Bded c-Acde B-^GE-. dfadfa ceacea e^dedcB A-aA-.",
        chords: "aadadaEaCGaEdaEa",
        groove: ["1..5..", "..&..&", "k.hj.h", "kjjsjj"],
    },
    // A bluegrass breakdown.
    Song {
        key: -5,
        step_ms: 130,
        swing_ms: 12,
        duet: false,
        instrument: BANJO,
        lead: "EGcEGcdc e-gedcAG FAcFAcdc ecAGE-G. EGcEGcd_e egagedce dBGdBGde d-g-d-.. \
               g-egagec gagec-de fcAfcAfg a-agf-dc egecdecA GBdGBded CD_EEGAGc -.c.c...",
        chords: "CCFCCCGGCCFFCGCC",
        groove: ["1...5...", "..&...&.", "k.j.k.jh", "khshkhss"],
    },
    // A music-box waltz.
    Song {
        key: 3,
        step_ms: 180,
        swing_ms: 0,
        duet: false,
        instrument: MUSIC_BOX,
        lead: "e-g->c- b-a-e- f-a->ca g---d- e-g->c>d >e->dbg- a->c-af g---.. \
               a-fa>c- b-gb>d- b-g-eg a---e- f-a->d>c b-g-ab >c-g-e- c---..",
        chords: "CaFGCeFGFGeadGCC",
        groove: ["1.....", "..&.&.", "k.h.h.", "khjwjw"],
    },
    // A pentatonic night-market dance for hammered dulcimer and woodblocks.
    Song {
        key: -3,
        step_ms: 140,
        swing_ms: 0,
        duet: false,
        instrument: DULCIMER,
        lead: "g.gag.e. g.>c.a-g. e.ege.d. cdedc-A. c.cde.g. a.>c.a-ge d.dedcA. G-.GAcde \
               g.gag.e. g.>c.>d->c. a.a>ca.g. egage-d. >c>caaggee aaggeedd d.egdcAG c-.c.cde",
        chords: "CCaaCFdGCCFaadGC",
        groove: ["1..51.5.", "..8..5.8", "k.wwt.j.", "kwjwkwtt"],
    },
];

impl Song {
    pub fn of(dish: Dish) -> &'static Self {
        &SONGS[dish as usize]
    }

    /// The number of steps in a bar.
    pub fn metre(&self) -> usize {
        self.groove[0].len()
    }

    pub fn steps(&self) -> usize {
        self.metre() * self.chords.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation;

    #[test]
    fn every_lead_fills_one_bar_for_each_of_eight_or_more_chords() {
        for song in &SONGS {
            assert!(notation::is_well_formed(song.lead), "{}", song.lead);
            assert!(song.chords.len() >= 8);
            assert!(song.chords.chars().all(|c| "abcdefgABCDEFG".contains(c)));
            assert_eq!(song.lead.split(' ').count(), song.chords.len());
            for bar in song.lead.split(' ') {
                let steps = bar.replace(['^', '_', '>'], "").len();
                assert_eq!(steps, song.metre(), "{bar}");
            }
        }
    }

    #[test]
    fn every_part_of_a_groove_is_one_bar_of_known_signs() {
        let signs = ["135678.", "135678&.", "kshjtw.", "kshjtw."];
        for song in &SONGS {
            for (part, known) in song.groove.iter().zip(signs) {
                assert_eq!(part.len(), song.metre(), "{part}");
                assert!(part.chars().all(|sign| known.contains(sign)), "{part}");
            }
        }
    }
}
