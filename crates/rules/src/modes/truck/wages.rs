//! The dollars that a shift pays, in an edition whose money is not its score.

use super::{Quirk, Reward, Run};

const BASE: u32 = 4;
/// Taking this percentage of the quota earns a dollar more.
const WELL_BEATEN_PCT: u32 = 150;
/// Each this many dollars in the purse earn one dollar of interest.
pub const SAVED_FOR_A_DOLLAR: u32 = 4;
pub const MOST_INTEREST: u32 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wages {
    pub base: u32,
    pub well_beaten: u32,
    pub no_slips: u32,
    pub interest: u32,
    /// The reward of the road that led here.
    pub road: u32,
    pub gadgets: u32,
    /// What gadgets cost to keep. It is taken off the rest.
    pub rent: u32,
}

pub fn interest(purse: u32) -> u32 {
    (purse / SAVED_FOR_A_DOLLAR).min(MOST_INTEREST)
}

impl Wages {
    /// The wages for the shift that has just been cleared.
    pub(super) fn of(run: &Run, had_slip: bool) -> Self {
        Self {
            base: BASE,
            well_beaten: (run.takings >= run.quota().percent(WELL_BEATEN_PCT)).into(),
            no_slips: (!had_slip).into(),
            interest: interest(run.purse),
            road: match run.stop.reward {
                Some(Reward::Dollars(dollars)) => dollars,
                _ => 0,
            },
            gadgets: run.gadget_dollars,
            rent: run.rent(),
        }
    }

    pub fn total(self) -> u32 {
        let earned =
            self.base + self.well_beaten + self.no_slips + self.interest + self.road + self.gadgets;
        earned.saturating_sub(self.rent)
    }
}

impl Run {
    /// The dollars that the truck's gadgets cost for each shift.
    pub(crate) fn rent(&self) -> u32 {
        let rents = self.gadgets.iter().map(|owned| match owned.gadget.quirk {
            Some(Quirk::Rent(dollars)) => dollars,
            _ => 0,
        });
        rents.sum()
    }
}
