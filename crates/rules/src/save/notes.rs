//! What a device remembers beside the save. It is not exported, and losing it loses no progress.

use super::{History, Kept, Save};
use crate::honours::Honour;
use crate::progress::Progress;
use crate::replay::Replay;
use serde::{Deserialize, Serialize};

/// About the most bytes of sent challenges that are kept. Past it, the oldest go.
const SENT_BUDGET: usize = 30_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    /// The [`Replay::code`] of each challenge that was sent, oldest first.
    sent: Vec<String>,
    /// The ids of the honours that have been announced. `None` until a round begins.
    pub(super) told: Option<Vec<String>>,
    /// The gamepad button of each control, once the player has rebound one.
    pub pad: Option<[u8; 16]>,
}

impl Save {
    /// Remembers a round that was sent as a challenge, to set beside the answer.
    pub fn note_sent(&self, replay: &Replay) {
        let code = replay.code();
        self.change(|notes: &mut Notes| {
            notes.sent.retain(|own| *own != code);
            notes.sent.push(code);
            while notes.sent[1..].iter().map(String::len).sum::<usize>() > SENT_BUDGET {
                notes.sent.remove(0);
            }
        });
    }

    /// The player's own round on a challenge's orders: the last that they sent, else one from their
    /// history. `None` if the challenge is itself theirs.
    pub fn own_round_against(&self, theirs: &Replay) -> Option<Replay> {
        let (notes, history) = (self.load::<Notes>(), self.load::<History>());
        let sent = notes
            .sent
            .iter()
            .rev()
            .flat_map(|own| Replay::from_code(own));
        let kept = (history.bests.iter().chain(&history.latest))
            .filter(|own| own.pack == theirs.stage.pack && own.level == theirs.stage.level.id)
            .filter_map(Kept::replay);
        let same_orders: Vec<_> = sent
            .chain(kept)
            .filter(|own| own.options.seed == theirs.options.seed && own.is_on(&theirs.stage))
            .collect();
        let is_own = same_orders.iter().any(|own| own.code() == theirs.code());
        same_orders.into_iter().next().filter(|_| !is_own)
    }

    /// The honours that have not been announced, however long ago they were won. Each comes once.
    pub fn take_news(&self) -> Vec<Honour> {
        let mut honours = Honour::all(&self.load::<Progress>());
        let ids = honours.iter().map(Honour::id).collect();
        let told = self.change(|notes: &mut Notes| notes.told.replace(ids));
        honours.retain(|own| told.as_ref().is_some_and(|told| !told.contains(&own.id())));
        honours
    }

    /// What a save held before its first round on this device is no news.
    pub(super) fn expect_news(&self) {
        if self.load::<Notes>().told.is_none() {
            self.take_news();
        }
    }
}
