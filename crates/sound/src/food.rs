//! The sounds of the foods. Each has a texture that suits the food, and a chime whose pitch is the
//! food's position in its dish.

use crate::notation::pentatonic;
use crate::patch::Wave::{Noise, Saw, Sine, Square, Triangle};
use crate::patch::{Note, Patch, Voice, strike};
use chefdash_rules::content::pantry::{Food, PANTRY};

pub const BOING: Patch = Patch::new(Triangle, 0, 100, 60).from(-12, 220).times(3);
pub const BUBBLES: Patch = Patch::new(Sine, 24, 45, 50).from(-17, 160).times(4);
pub const CHOP: Patch = Patch::new(Noise, 36, 70, 190).from(14, 20).times(2);
pub const CRUNCH: Patch = Patch::new(Noise, 33, 32, 170).from(12, 130).times(5);
pub const KNOCK: Patch = Patch::new(Triangle, 12, 70, 90).from(7, 10).times(2);
pub const OOZE: Patch = Patch::new(Saw, -12, 330, 60).from(10, 240).swell(50);
pub const PLOP: Patch = Patch::new(Sine, 0, 200, 65).from(24, 80);
pub const POP: Patch = Patch::new(Sine, 24, 110, 75).from(-24, 35);
pub const PUFF: Patch = Patch::new(Noise, 14, 220, 220).swell(35);
pub const RATTLE: Patch = Patch::new(Noise, 52, 45, 115).times(5);
pub const RUSTLE: Patch = Patch::new(Noise, 43, 75, 130).swell(25).times(3);
pub const SEAR: Patch = Patch::new(Noise, 46, 480, 95).from(-36, 60);
pub const SIZZLE: Patch = Patch::new(Noise, 57, 560, 65).swell(20);
pub const SLAP: Patch = Patch::new(Noise, 20, 130, 255).from(22, 30);
pub const SQUEAK: Patch = Patch::new(Triangle, 24, 130, 50).from(-7, 110).swell(45);
pub const SQUELCH: Patch = Patch::new(Saw, 0, 55, 90).from(-26, 130).times(3);
pub const THUD: Patch = Patch::new(Sine, -24, 260, 85).from(19, 60);
pub const WHOOSH: Patch = Patch::new(Noise, 38, 160, 140).from(-30, 150).swell(70);
pub const ZING: Patch = Patch::new(Square, 24, 260, 28).from(-24, 100);

/// The textures are in the pantry's order, with one dish in each row.
#[rustfmt::skip]
const TEXTURES: [Patch; PANTRY.len()] = [
    THUD, SEAR, SQUEAK, RUSTLE, SQUELCH, SIZZLE, CRUNCH, POP,
    SLAP, THUD, SEAR, BUBBLES, RATTLE, PLOP, POP, ZING,
    RUSTLE, CRUNCH, SLAP, THUD, BOING, PUFF, CHOP, BUBBLES,
    PUFF, SQUELCH, BOING, SIZZLE, POP, RUSTLE, KNOCK, CHOP,
    WHOOSH, SIZZLE, OOZE, POP, PLOP, SQUELCH, PUFF, CRUNCH,
    KNOCK, PLOP, THUD, ZING, SLAP, CRUNCH, RATTLE, OOZE,
    BUBBLES, WHOOSH, SIZZLE, CRUNCH, PUFF, BOING, PLOP, RUSTLE,
];

/// How many notes of the scale a combo raises the sound by.
pub fn climb(combo: u32) -> u32 {
    combo.clamp(1, 8) - 1
}

pub fn layer(notes: &mut Vec<Note>, food: &Food, combo: u32, voice: Voice) {
    let (number, scale_step) = (food.number(), climb(combo));
    let texture = TEXTURES[number % TEXTURES.len()];
    strike(notes, &[texture], pentatonic(scale_step), 0, 0);
    // Each dish has eight foods in a row in the pantry, so the remainder is the food's position in
    // its dish.
    let chime = pentatonic(scale_step + number as u32 % 8);
    strike(notes, voice.instrument(), chime, 0, 0);
}

#[cfg(test)]
mod tests {
    use chefdash_rules::content::pantry::Dish;

    use super::*;

    fn sound(food: &Food, combo: u32) -> Vec<Note> {
        let mut notes = Vec::new();
        layer(&mut notes, food, combo, Voice::Classic);
        notes
    }

    #[test]
    fn no_two_foods_sound_the_same() {
        for (place, food) in PANTRY.iter().enumerate() {
            for other in &PANTRY[..place] {
                assert_ne!(sound(food, 1), sound(other, 1), "{} {}", food.id, other.id);
            }
        }
    }

    #[test]
    fn the_foods_of_a_dish_differ_in_both_texture_and_chime() {
        for dish in Dish::ALL {
            let sounds: Vec<_> = dish.foods().map(|food| sound(food, 1)).collect();
            for (place, one) in sounds.iter().enumerate() {
                for other in &sounds[..place] {
                    assert_ne!(one[0].patch, other[0].patch, "{dish:?}");
                    assert_ne!(one[1].pitch, other[1].pitch, "{dish:?}");
                }
            }
        }
    }

    #[test]
    fn a_food_climbs_with_each_combo_up_to_eight() {
        for food in &PANTRY {
            for combo in 1..8 {
                let (low, high) = (sound(food, combo), sound(food, combo + 1));
                assert!(low.iter().zip(&high).all(|(a, b)| a.pitch < b.pitch));
            }
            assert_eq!(sound(food, 0), sound(food, 1));
            assert_eq!(sound(food, u32::MAX), sound(food, 8));
        }
    }

    #[test]
    fn every_pitched_part_of_a_food_is_in_the_scale() {
        for food in &PANTRY {
            for note in (1..=8).flat_map(|combo| sound(food, combo)) {
                let class = (note.pitch + i32::from(note.patch.shift)) % 12;
                assert!(note.patch.wave == Noise || [0, 2, 4, 7, 9].contains(&class));
            }
        }
    }
}
