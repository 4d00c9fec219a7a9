//! The second edition of the Food Truck: its money, roads and endless shifts, and its runs, which
//! must never change.

use super::{deal, run};
use crate::script::*;
use chefdash_rules::modes::truck::{
    self, CUSTOMERS, Deal, Family, Rarity, SHIFTS, Setup, Stop, Wages, weekly_stage,
    weekly_stage_in,
};
use chefdash_rules::round::{Event, Options, Phase, Round};
use chefdash_rules::sim::{self, SimulatedCook, SimulatedPlayer};
use chefdash_rules::units::Coins;

const SECOND: Setup = Setup {
    edition: 2,
    ..Setup::FIRST
};

fn in_the_first_shop(seed: u32) -> Round {
    let mut round = Round::new(SECOND.stage(), Options::seeded(seed));
    round.serve(CUSTOMERS);
    round
}

fn won_run() -> Round {
    let play = |seed| {
        sim::play(
            &SECOND.stage(),
            Options::seeded(seed),
            SimulatedPlayer::Expert,
            seed,
        )
    };
    (1..).map(play).find(|round| run(round).is_won()).unwrap()
}

#[test]
fn a_seed_keeps_its_roads_offers_and_takings_for_ever() {
    let gadgets = SECOND.rules().gadgets.iter().map(|gadget| {
        let truck::Gadget {
            id,
            trigger,
            effect,
            price,
            growth,
            quirk,
            ..
        } = gadget;
        format!("{id}: {trigger:?}, {effect:?}, {price}, {growth:?}, {quirk:?}")
    });
    let mut lines = Vec::from_iter(gadgets);
    // This player buys every gadget that they can, and otherwise makes a deal of each kind in turn.
    let play = |setup: Setup, seed: u32| {
        let mut round = Round::new(setup.stage(), Options::seeded(seed));
        let mut shifts = Vec::new();
        while !round.is_over() {
            while round.phase() == Phase::Cooking {
                round.wait(1500);
                round.serve(1);
            }
            let state = run(&round);
            let held = Vec::from_iter(
                state
                    .gadgets
                    .iter()
                    .map(|owned| (owned.gadget.id, owned.level)),
            );
            let (dish, takings, quota) = (state.stop.dish().id(), state.takings.0, state.quota().0);
            shifts.push(format!(
                "{dish}: {takings} of {quota}, ${}, {held:?}",
                state.purse
            ));
            let others = [
                Deal::Sell(0),
                Deal::Learn(0),
                Deal::Improve(0),
                Deal::Drop(0),
                Deal::Reroll,
                Deal::Move(1),
                Deal::Road(1),
            ];
            let other = others[(seed as usize + state.shift()) % others.len()];
            for step in [
                Deal::Endless,
                Deal::Buy(0),
                other,
                Deal::Buy(1),
                Deal::Buy(2),
                Deal::Drive,
            ] {
                deal(&mut round, step);
            }
        }
        shifts
    };
    lines.extend(play(SECOND, 7));
    let setups = Setup::all().filter(|setup| setup.edition == 2);
    let all = setups
        .flat_map(|setup| (0..12).flat_map(move |seed| play(setup, seed * 1000 + setup.id())));
    lines.push(format!("300 runs: {}", digest(all)));
    assert_pinned(&lines, include_str!("../pinned/truck-2.txt"));
}

#[test]
fn a_third_of_the_gadgets_have_character_and_none_pays_for_the_shuffle() {
    let gadgets = SECOND.rules().gadgets;
    let with_character = gadgets
        .iter()
        .filter(|gadget| gadget.growth.is_some() || gadget.quirk.is_some());
    assert!(gadgets.len() >= 50 && with_character.count() * 3 >= gadgets.len());
    assert!(
        gadgets
            .iter()
            .all(|gadget| gadget.family() != Family::Place)
    );
    for rarity in [Rarity::Common, Rarity::Uncommon, Rarity::Rare] {
        assert!(
            gadgets
                .iter()
                .filter(|gadget| gadget.rarity == Some(rarity))
                .count()
                >= 10
        );
    }
}

#[test]
fn the_weekly_run_changes_edition_in_week_55_and_an_older_copys_run_stays_as_it_was() {
    let edition = |week| Setup::of(&weekly_stage(week)).unwrap().edition;
    assert_eq!([1, 54, 55, 500].map(edition), [1, 1, 2, 2]);
    let old = weekly_stage_in(1, 55).unwrap();
    assert_eq!(Setup::of(&old).unwrap().edition, 1);
    assert!(
        !Round::new(old, Options::seeded(1))
            .replay()
            .is_on(&weekly_stage(55))
    );
    assert_eq!(
        [weekly_stage_in(2, 54), weekly_stage_in(3, 55)],
        [None, None]
    );
    assert_eq!(
        [11, 111, 211].map(Setup::from_id),
        [Some(Setup::FIRST), Some(SECOND), None]
    );
}

#[test]
fn a_shift_pays_a_few_dollars_whatever_its_takings_and_savings_earn_interest() {
    // In a Line, a wrong tap could be right for another ticket.
    let has_no_line = |round: &Round| run(round).next_stop().twists().line.is_none();
    let mut round = (1..).map(in_the_first_shop).find(has_no_line).unwrap();
    let wages = |round: &Round| run(round).shop.as_ref().unwrap().wages.unwrap();
    let clean = Wages {
        base: 4,
        well_beaten: 1,
        no_slips: 1,
        ..Wages::default()
    };
    assert_eq!((wages(&round), run(&round).purse), (clean, 6));

    deal(&mut round, Deal::Drive);
    round.slip();
    round.settle();
    round.serve(CUSTOMERS);
    assert_eq!(
        wages(&round),
        Wages {
            no_slips: 0,
            interest: 1,
            road: 1,
            ..clean
        }
    );
    assert_eq!([3, 4, 11, 12, 999].map(truck::interest), [0, 1, 2, 3, 3]);
}

#[test]
fn each_shop_offers_two_roads_and_one_of_them_has_a_line() {
    for (seed, shift) in (0..100).flat_map(|seed| (1..SHIFTS + 4).map(move |shift| (seed, shift))) {
        let [one, other] = Stop::choices(SECOND, seed, shift)[..] else {
            panic!("two roads")
        };
        assert_ne!(one.dish(), other.dish());
        assert_ne!(one.twists().line.is_some(), other.twists().line.is_some());
        for stop in [one, other] {
            assert!(stop.twists().on().count() > 0 && stop.twists().clashes().count() == 0);
            assert!(stop.reward.is_some());
            assert_eq!(stop.boss_rule.is_some(), shift % 4 == 3);
        }
        assert!(if one.boss {
            one.boss_rule != other.boss_rule
        } else {
            one.quota < other.quota
        });
    }
}

#[test]
fn the_truck_drives_to_the_road_that_was_chosen_last() {
    for (choices, road) in [(&[][..], 0), (&[1], 1), (&[1, 0], 0), (&[1, 2], 1)] {
        let mut round = in_the_first_shop(7);
        let stop = run(&round).choices(1)[road];
        for &choice in choices {
            deal(&mut round, Deal::Road(choice));
        }
        deal(&mut round, Deal::Drive);
        assert_eq!(
            (run(&round).stop, round.level().twists),
            (stop, stop.twists())
        );
    }
}

#[test]
fn a_won_run_can_go_on_until_a_shift_is_lost_and_its_first_eight_shifts_stay_as_they_were() {
    let won = won_run();
    let mut round = won.clone();
    assert_eq!(deal(&mut round, Deal::Endless), [Event::Offer]);
    assert_eq!(deal(&mut round, Deal::Endless), []);
    SimulatedCook::new(SimulatedPlayer::Expert, 1).finish(&mut round);
    let state = run(&round);
    assert!(state.is_won() && state.shift() >= SHIFTS && state.takings < state.quota());
    assert!(round.points() > won.points() && round.bests_id() != won.bests_id());
    assert_eq!(deal(&mut round, Deal::Endless), []);

    assert_eq!(round.replay().play(), round);
    assert_eq!(round.replay().without_endless().play(), won);
}

#[test]
fn endless_quotas_rise_until_they_stop_at_the_largest_number() {
    let quotas = Vec::from_iter((SHIFTS - 1..100).map(|shift| SECOND.quota(shift)));
    assert!(quotas.is_sorted() && quotas[0] < quotas[1] && quotas.last() == Some(&Coins(u32::MAX)));
    assert!(
        Stop::choices(SECOND, 1, 98)
            .iter()
            .all(|stop| stop.quota.0 > 4_000_000_000)
    );
}

#[test]
fn the_gadgets_shares_come_to_no_more_than_the_takings() {
    let round = won_run();
    let earned: u32 = run(&round)
        .earnings
        .iter()
        .map(|(_, earned)| earned.0)
        .sum();
    assert!(earned > round.points().0 / 4 && earned < round.points().0);
}
