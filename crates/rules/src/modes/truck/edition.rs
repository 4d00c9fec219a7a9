//! The editions of the Food Truck's rules.
//!
//! A replay holds only a run's setup, seed and inputs, so an edition that has been released never
//! changes. To change the Food Truck, add an edition to [`EDITIONS`]. Editions share their code, and
//! keep their differences in this table.

use super::{GADGETS, Gadget, SHIFTS};

pub struct Edition {
    /// The first week whose shared run is played in this edition.
    pub first_week: u32,
    /// The gadgets that the shop sells. It shuffles this list, so even adding one changes every
    /// run's offers.
    pub gadgets: &'static [Gadget],
    /// Each shift's quota at the first rank.
    pub quotas: [u32; SHIFTS],
    /// What each rank above the first adds to the last quota, in percent.
    pub rank_step_pct: u32,
}

const FIRST: Edition = Edition {
    first_week: 0,
    gadgets: &GADGETS,
    quotas: [200, 550, 1500, 4500, 12_000, 26_000, 48_000, 80_000],
    rank_step_pct: 35,
};

/// The editions, oldest first. They are numbered from 1.
pub const EDITIONS: &[Edition] = &[
    FIRST,
    #[cfg(test)]
    tests::TRIAL,
];

/// The number of the edition in which a week's shared run is played.
pub fn edition_of_week(week: u32) -> u32 {
    EDITIONS
        .iter()
        .filter(|edition| edition.first_week <= week)
        .count() as u32
}

#[cfg(test)]
mod tests {
    use super::super::{GadgetEffect, Setup, Trigger, weekly_stage};
    use super::*;
    use crate::round::{Options, Round};
    use crate::sim::{self, SimulatedPlayer};
    use crate::units::Coins;

    const TRIAL_GADGET: Gadget = Gadget {
        id: "trial",
        trigger: Trigger::Variety,
        effect: GadgetEffect::Mult(20),
        price: 10,
    };

    /// The first edition with a 41st gadget. Only this crate's unit tests have it.
    pub const TRIAL: Edition = Edition {
        first_week: 500,
        gadgets: &{
            let mut gadgets = [TRIAL_GADGET; 41];
            let mut index = 0;
            while index < GADGETS.len() {
                gadgets[index] = Gadget { ..GADGETS[index] };
                index += 1;
            }
            gadgets
        },
        ..FIRST
    };

    fn runs(edition: u32) -> Vec<Round> {
        let stage = Setup {
            edition,
            ..Setup::FIRST
        }
        .stage();
        let play = |seed| sim::play(&stage, Options::seeded(seed), SimulatedPlayer::Expert, seed);
        (1..=4).map(play).collect()
    }

    fn has_trial_gadget(round: &Round) -> bool {
        let mut gadgets = round.run().unwrap().gadgets.iter();
        gadgets.any(|owned| *owned.gadget == TRIAL_GADGET)
    }

    #[test]
    fn a_trial_gadget_is_sold_in_its_own_edition_and_leaves_the_first_editions_runs_as_they_are() {
        assert!(runs(2).iter().any(has_trial_gadget));
        let takings = Vec::from_iter(runs(1).iter().map(Round::points));
        // These figures pin the first edition. They must never change.
        assert_eq!(takings, [617926, 311244, 1704439, 743276].map(Coins));
    }

    #[test]
    fn a_level_id_names_its_edition_and_an_id_under_100_is_of_the_first() {
        assert_eq!(Setup::from_id(11), Some(Setup::FIRST));
        assert_eq!(
            Setup::from_id(111),
            Some(Setup {
                edition: 2,
                ..Setup::FIRST
            })
        );
        assert_eq!(Setup::from_id(211), None);
        assert_eq!(Setup::NEWEST.id(), 111);
    }

    #[test]
    fn a_weeks_run_takes_its_edition_from_its_date() {
        let edition = |week| Setup::of(&weekly_stage(week)).unwrap().edition;
        assert_eq!([1, 499, 500].map(edition), [1, 1, 2]);
    }
}
