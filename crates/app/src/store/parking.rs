//! A Food Truck run takes ten minutes, so another round puts it aside and does not end it.

use super::{Moment, Save};
use chefdash_career::progress::RoundId;
use chefdash_formats::v1::save::InHand;
use chefdash_formats::v2::save::Record;
use std::rc::Rc;

const KEY: &str = "parked-run";

impl Save {
    pub fn parked(&self) -> Option<InHand> {
        InHand::read(self.texts.get(KEY)?).ok()
    }

    pub(super) fn parked_id(&self) -> Option<RoundId> {
        Some(self.parked()?.claim()?.id)
    }

    pub(super) fn forget_parked(&mut self) {
        if self.texts.contains_key(KEY) {
            Rc::make_mut(&mut self.texts).remove(KEY);
        }
    }

    /// Frees the hand for a new round. There is one run at a time, so a new run ends any other.
    pub(super) fn make_way(&mut self, for_a_run: bool, at: Moment) {
        let in_hand = self.in_hand.round();
        if !for_a_run && in_hand.is_some_and(|own| own.run().is_some() && own.score().orders() > 0)
        {
            let text = std::mem::take(&mut self.in_hand).write();
            Rc::make_mut(&mut self.texts).insert(KEY.into(), Rc::new(text));
        }
        if for_a_run {
            self.unpark(at);
        }
        self.end_round_in_hand(at);
    }

    /// Ends the round in hand, and makes the parked run that round.
    pub fn unpark(&mut self, at: Moment) {
        if let Some(run) = self.parked() {
            self.end_round_in_hand(at);
            self.in_hand = Rc::new(run);
            self.forget_parked();
        }
    }
}
