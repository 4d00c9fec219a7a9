//! A player's lifetime figures.

use chefdash_rules::round::Round;
use chefdash_rules::units::Coins;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub rounds: u32,
    pub orders: u32,
    /// All the coins ever earned, including those that were spent.
    pub coins: Coins,
    pub taps: u32,
    pub mistakes: u32,
    pub seconds: u32,
    pub best_combo: u32,
    /// The number of rounds with three stars and no mistake.
    pub flawless: u32,
    /// The number of rounds that took all three upgrades.
    pub fully_equipped: u32,
    /// The number of rounds with a serve in their last second.
    pub buzzer_beaters: u32,
}

impl Totals {
    /// The share of taps that were right, in whole percent.
    pub fn accuracy_pct(&self) -> Option<u32> {
        let right = u64::from(self.taps.saturating_sub(self.mistakes));
        Some((right * 100).checked_div(self.taps.into())? as u32)
    }

    /// Adds the figures that are only known once a round has ended.
    pub(super) fn count(&mut self, round: &Round) {
        let (outcome, score) = (round.outcome(), round.score());
        let ran_out = round.time_left().is_some_and(|left| left.0 == 0);
        let late = score
            .serves
            .last()
            .is_some_and(|serve| (round.now() - serve.at).0 <= 1000);
        for (total, more) in [
            (&mut self.rounds, 1),
            (&mut self.taps, score.taps),
            (&mut self.mistakes, outcome.mistakes),
            (&mut self.seconds, outcome.duration_ms.seconds_rounded_up()),
            (
                &mut self.flawless,
                (outcome.stars == 3 && outcome.mistakes == 0).into(),
            ),
            (
                &mut self.fully_equipped,
                (round.options().upgrades.iter().count() == 3).into(),
            ),
            (&mut self.buzzer_beaters, (ran_out && late).into()),
        ] {
            *total = total.saturating_add(more);
        }
    }
}
