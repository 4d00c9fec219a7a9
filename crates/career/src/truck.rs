//! What Food Truck runs have unlocked. Each setup has a record, just as a level does.

use crate::progress::Progress;
use chefdash_rules::modes::truck::{self, Run, SHIFTS, Setup};

const STARS_FOR_A_WIN: u8 = 3;

/// A run earns one star for beating the first boss, two for reaching the last boss, and three for
/// winning.
pub fn stars(run: &Run) -> u8 {
    [SHIFTS / 2, SHIFTS - 1, SHIFTS]
        .iter()
        .filter(|&&shifts| run.cleared >= shifts)
        .count() as u8
}

impl Progress {
    /// The setups that the player has won a run with, including weekly runs.
    pub fn truck_wins(&self) -> impl Iterator<Item = Setup> {
        let won = |pack| {
            self.records_in(pack)
                .filter(|record| record.stars == STARS_FOR_A_WIN)
                .map(|record| record.level)
        };
        let weekly = won(truck::WEEKLY_ID).map(Setup::of_week);
        won(truck::ID).filter_map(Setup::from_id).chain(weekly)
    }

    /// Whether the player may start a run with this setup. A win unlocks the next menu and the next
    /// rank.
    pub fn can_drive(&self, setup: Setup) -> bool {
        (setup.menu == 0
            || self
                .truck_wins()
                .any(|won| (won.menu..=won.menu + 1).contains(&setup.menu)))
            && (setup.rank == 1 || self.truck_wins().any(|won| won.rank + 1 >= setup.rank))
    }
}
