//! A simulated player's random numbers, which are separate from every stream that the rules use.

use crate::chance::Chance;

/// This is added to the seed. It is far above the first state of any stream that the rules use.
const STREAM: u64 = 1 << 48;
/// The standard deviation of the logarithm of a tap's time.
const SPREAD: f64 = 0.25;

#[derive(Clone, Debug)]
pub(super) struct PlayerRandom(Chance);

impl PlayerRandom {
    pub fn new(seed: u32) -> Self {
        Self(Chance::from_state(STREAM + u64::from(seed)))
    }

    pub fn below(&mut self, n: usize) -> usize {
        self.0.below(n)
    }

    pub fn happens(&mut self, chance: f64) -> bool {
        self.unit() < chance
    }

    /// Draws a log-normal time around `median`. It uses the polar method, which needs no cosine,
    /// because a cosine would add to the page's download.
    pub fn around(&mut self, median: f64) -> f64 {
        loop {
            let (x, y) = (2.0 * self.unit() - 1.0, 2.0 * self.unit() - 1.0);
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                let normal = x * (-2.0 * square.ln() / square).sqrt();
                return median * (SPREAD * normal).exp();
            }
        }
    }

    /// Draws a number from 0 up to 1. It uses the top 53 bits, which is all that an `f64` holds
    /// exactly.
    fn unit(&mut self) -> f64 {
        (self.0.draw() >> 11) as f64 / (1_u64 << 53) as f64
    }
}
