//! The regular customers, and who is at the counter.

use crate::chance::{Chance, Stream};

pub const REGULARS: [&str; 12] = [
    "rosa", "duke", "mika", "otto", "priya", "benny", "zara", "gus", "lola", "kwame", "pixel",
    "biscuit",
];

/// The index in [`REGULARS`] of the customer who places order `number`, counting from 0. Everyone
/// comes once before anyone comes again.
pub fn guest(seed: u32, number: u32) -> usize {
    let mut line: [usize; REGULARS.len()] = std::array::from_fn(|index| index);
    Chance::new(seed, Stream::Guests).shuffle(&mut line);
    line[number as usize % line.len()]
}
