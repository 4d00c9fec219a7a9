//! A level's simulated difficulty, worked out a round at a time so that a page can stay responsive.

use chefdash_rules::content::level::Level;
use chefdash_rules::modes::Stage;
use chefdash_rules::sim::{SimulatedPlayer, Trial};

/// How many rounds each simulated player plays for a forecast.
pub const FORECAST_ROUNDS: u32 = 200;

pub struct Forecast {
    stage: Stage,
    played: u32,
    /// The sum of each round's chance in percent, by player and then by number of stars.
    sums: [[u32; 3]; 3],
}

impl Forecast {
    /// Returns `None` for a level that has faults, which cannot be played.
    pub fn of(level: &Level) -> Option<Self> {
        chefdash_formats::draft::level_faults(level)
            .is_empty()
            .then(|| Self {
                stage: Stage::new("draft", level.clone()),
                played: 0,
                sums: [[0; 3]; 3],
            })
    }

    /// Plays one more round with each simulated player. After the last round, it returns each
    /// player's chance of at least one, two and three stars, in the order of [`SimulatedPlayer::ALL`].
    pub fn step(&mut self) -> Option<[[u32; 3]; 3]> {
        for (player, sums) in SimulatedPlayer::ALL.into_iter().zip(&mut self.sums) {
            let trial = Trial {
                seed: self.played,
                ..Trial::new(&self.stage, player, 1)
            };
            for (sum, chance) in sums.iter_mut().zip(trial.star_chances()) {
                *sum += chance;
            }
        }
        self.played += 1;
        let mean = |sum| (sum + self.played / 2) / self.played;
        (self.played >= FORECAST_ROUNDS).then(|| self.sums.map(|sums| sums.map(mean)))
    }
}
