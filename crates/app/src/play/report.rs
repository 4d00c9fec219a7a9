//! Everything that the results screen shows.

use super::{Purpose, RoundRequest};
use chefdash_career::coach::{self, Finding};
use chefdash_career::honours::Honour;
use chefdash_career::progress::{Class, Mark, Receipt};
use chefdash_formats::save::{History, Kept};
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

    /// What the coach finds in this round and the rounds before it. A round that was only watched
    /// is not the player's, and the orders of a drill or a word level are too unusual to judge by.
    pub fn finding(&self, history: &History) -> Option<Finding> {
        if matches!(self.request.purpose, Purpose::Watch(_))
            || coach::is_drill(self.round.stage())
            || self.round.level().words.is_some()
        {
            return None;
        }
        let played = self.round.replay();
        let latest = history.latest.iter().rev().filter_map(Kept::replay);
        // A round that counted is in the history too, and must not be judged twice.
        let earlier = latest.filter(|replay| {
            replay.options != played.options || !played.inputs.starts_with(&replay.inputs)
        });
        Finding::after(&self.round, earlier)
    }

    pub fn is_best_run(&self) -> bool {
        self.receipt
            .as_ref()
            .is_some_and(|receipt| receipt.rush_place == Some(1))
    }
}
