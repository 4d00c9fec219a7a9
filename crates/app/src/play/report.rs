//! Everything that the results screen shows.

use super::RoundRequest;
use chefdash_career::honours::Honour;
use chefdash_career::progress::{Class, Mark, Receipt};
use chefdash_rules::modes::Mode;
use chefdash_rules::round::Round;

pub struct RoundReport {
    pub request: RoundRequest,
    pub round: Round,
    /// What the round changed in the save. It is `None` for a round that does not count.
    pub receipt: Option<Receipt>,
    /// The player's best in the round's class, before this round.
    pub to_beat: Option<Mark>,
    /// The honours that have been won and not announced before.
    pub honours: Vec<Honour>,
}

impl RoundReport {
    pub(crate) fn new(
        request: RoundRequest,
        round: Round,
        receipt: Option<Receipt>,
        to_beat: Option<Mark>,
    ) -> Self {
        // A resumed round has already raised the level's record, so the record before it is taken
        // from the receipt.
        let has_record = !matches!(round.stage().mode(), Mode::Daily | Mode::Rush);
        let earlier = receipt.as_ref().filter(|_| has_record);
        Self {
            to_beat: earlier.map_or(to_beat, |receipt| {
                receipt.before.best(Class::of(round.options()))
            }),
            request,
            round,
            receipt,
            honours: Vec::new(),
        }
    }

    pub fn is_best_run(&self) -> bool {
        self.receipt
            .as_ref()
            .is_some_and(|receipt| receipt.rush_place == Some(1))
    }
}
