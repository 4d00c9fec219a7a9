//! A Food Truck run that is under way, as it travels with an export or an earlier save.

use super::StoredRound;
use chefdash_career::progress::{OpenRound, RoundId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredRun {
    pub round: StoredRound,
    /// The record of which serves the career has been paid for, so that no serve is paid twice.
    pub paid: Option<OpenRound>,
}

impl StoredRun {
    pub fn id(&self) -> Option<RoundId> {
        Some(self.round.claim()?.id)
    }

    /// Whether this is the same run as `other`, and has been played further.
    pub fn continues(&self, other: &Self) -> bool {
        let inputs = |run: &Self| run.round.round().map(|round| round.replay().inputs.len());
        self.id() == other.id() && inputs(self) > inputs(other)
    }
}
