//! The game's random generator, SplitMix64. It is written out here, so that a seed plays the same
//! on every device and in every release.

/// Each rule that needs random numbers has a separate stream, so that one rule's draws never shift
/// another's.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Orders = 0,
    Grid = 1,
    Requests = 2,
    Spoiled = 3,
    Perks = 4,
    DailyKitchen = 5,
    Guests = 6,
    Moods = 7,
    Attacks = 8,
    Route = 9,
    Shop = 10,
    WeekdayKitchen = 11,
    Decoys = 12,
    PiecePlaces = 13,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chance(u64);

impl Chance {
    pub fn new(seed: u32, stream: Stream) -> Self {
        // The state starts with the stream in its high 32 bits, and the seed in its low 32.
        Self(u64::from(seed) + ((stream as u64) << 32))
    }

    /// A generator for one numbered occasion of a stream. It does not depend on what was drawn for
    /// other occasions.
    pub fn nth(seed: u32, stream: Stream, occasion: u32) -> Self {
        Self(Self::new(seed, stream).draw() ^ Self(occasion.into()).draw())
    }

    pub fn from_state(state: u64) -> Self {
        Self(state)
    }

    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut mixed = self.0;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// Draws a number below `n`, which must not be 0.
    pub fn below(&mut self, n: usize) -> usize {
        (self.draw() % n as u64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in (1..items.len()).rev() {
            items.swap(i, self.below(i + 1));
        }
    }
}
