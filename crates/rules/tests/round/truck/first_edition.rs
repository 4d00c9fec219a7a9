//! The first edition of the Food Truck: its shifts, shop and gadgets, and its runs, which must never
//! change.

use super::{deal, run};
use crate::script::*;
use chefdash_rules::modes::truck::{
    self, CUSTOMERS, Deal, GadgetEffect, MENUS, RANKS, SHIFTS, SLOTS, Setup, Stop,
};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{Event, Input, Options, Phase, Round};
use chefdash_rules::units::{Coins, Ms};

fn open(seed: u32, assists: Assists) -> Round {
    Round::new(
        Setup::FIRST.stage(),
        Options {
            seed,
            ..assisted(assists)
        },
    )
}

fn in_the_first_shop(seed: u32) -> Round {
    let mut round = open(seed, unaided());
    round.serve(CUSTOMERS);
    round
}

/// A run at the start of its second shift, with only this gadget. It uses the first seed that
/// `wanted` accepts.
fn with(id: &str, wanted: impl Fn(&Round) -> bool) -> Round {
    let mut rounds = (0..3000).filter_map(|seed| {
        let mut round = in_the_first_shop(seed);
        let offers = run(&round).shop.as_ref()?.gadgets;
        let place = offers
            .iter()
            .position(|offer| offer.is_some_and(|gadget| gadget.id == id))?;
        deal(&mut round, Deal::Buy(place as u8));
        deal(&mut round, Deal::Drive);
        // Skip towns whose twist adds tips or multiplies the pay, because that would hide what the
        // gadget adds.
        Some(round).filter(|round| round.level().twists.spoiled)
    });
    rounds.find(wanted).unwrap()
}

fn is_ordered(round: &Round, layers: &str) -> bool {
    spell(round.level(), &round.order().layers) == layers
}

#[test]
fn a_seed_keeps_its_route_offers_and_takings_for_ever() {
    let gadgets = Setup::FIRST.rules().gadgets.iter().map(|gadget| {
        format!(
            "{}: {:?}, {:?}, {}",
            gadget.id, gadget.trigger, gadget.effect, gadget.price
        )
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
            let held = Vec::from_iter(state.gadgets.iter().map(|gadget| gadget.gadget.id));
            shifts.push(format!(
                "{}: {} of {} with {held:?}",
                state.stop.dish().id(),
                state.takings.0,
                state.quota().0
            ));
            let other = Deal::KINDS[(seed as usize + state.shift()) % 6].1(0);
            for step in [Deal::Buy(0), Deal::Buy(1), other, Deal::Buy(2), Deal::Drive] {
                deal(&mut round, step);
            }
        }
        shifts
    };
    lines.extend(play(Setup::FIRST, 7));
    let all = Setup::all()
        .filter(|setup| setup.edition == 1)
        .flat_map(|setup| (0..12).flat_map(move |seed| play(setup, seed * 100 + setup.id())));
    lines.push(format!("300 runs: {}", digest(all)));
    lines.push(format!(
        "weeks 1 and 53: {:?}",
        [1, 53].map(|week| (truck::weekly_seed(week), Setup::of_week(week).id()))
    ));
    assert_pinned(&lines, include_str!("../pinned/truck.txt"));
}

#[test]
fn quotas_rise_with_each_shift_and_each_rank() {
    for setup in Setup::all() {
        assert!(
            (0..SHIFTS)
                .map(|shift| setup.quota(shift))
                .is_sorted_by(|one, next| one < next)
        );
        let harder = Setup {
            rank: setup.rank + 1,
            ..setup
        };
        assert!(harder.quota(SHIFTS - 1) > setup.quota(SHIFTS - 1));
        assert_eq!(Setup::from_id(setup.id()), Some(setup));
    }
    assert_eq!(
        Setup::all().count(),
        truck::EDITIONS.len() * RANKS as usize * MENUS.len()
    );
}

#[test]
fn the_route_has_every_dish_and_a_boss_at_the_fourth_and_eighth_shift() {
    for seed in 0..50 {
        let route: [Stop; SHIFTS] =
            std::array::from_fn(|shift| Stop::choices(Setup::FIRST, seed, shift)[0]);
        let fights = route.map(|stop| stop.twists().fight.is_some());
        assert_eq!(
            fights,
            std::array::from_fn(|shift| shift == 3 || shift == 7)
        );
        let dishes = std::collections::HashSet::from(route.map(|stop| stop.dish().id()));
        assert_eq!(dishes.len(), 7);
    }
}

#[test]
fn a_met_quota_opens_the_shop_and_stops_the_clock() {
    let mut round = in_the_first_shop(7);
    let (now, state) = (round.now(), run(&round));
    assert_eq!(
        (round.phase(), state.cleared, state.purse),
        (Phase::Shopping, 1, state.takings.0)
    );
    assert_eq!(
        (round.wait(99_000), round.tap(BUN), round.now()),
        (vec![], vec![], now)
    );
    deal(&mut round, Deal::Drive);
    assert_eq!(
        (run(&round).shift(), run(&round).takings, round.left_ms()),
        (1, Coins(0), 58_000)
    );
}

#[test]
fn a_missed_quota_ends_the_run_and_keeps_what_the_wallet_was_paid() {
    let mut round = open(7, unaided());
    round.serve(1);
    assert_eq!(round.wait(58_000), [Event::Over]);
    assert_eq!((run(&round).cleared, round.outcome().coins), (0, Coins(50)));
}

#[test]
fn each_deal_does_what_it_says_at_its_price() {
    let shop = in_the_first_shop(7);
    let before = run(&shop);
    let after = |step| {
        let mut round = shop.clone();
        assert_eq!(deal(&mut round, step), [Event::Dealt]);
        assert_eq!(
            run(&round).purse + before.price(step).unwrap(),
            before.purse
        );
        run(&round).clone()
    };
    let offers = before.shop.clone().unwrap();
    assert_eq!(
        Some(after(Deal::Buy(1)).gadgets[0].gadget),
        offers.gadgets[1]
    );
    assert_eq!(
        after(Deal::Learn(0)).menu.last(),
        offers.recipes[0].as_ref()
    );
    assert_eq!(after(Deal::Improve(2)).menu[2].stars, 1);
    assert_eq!(after(Deal::Drop(0)).menu, before.menu[1..]);
    let rerolled = after(Deal::Reroll);
    assert!(rerolled.price(Deal::Reroll) > before.price(Deal::Reroll));
    assert_ne!(rerolled.shop.unwrap().gadgets, offers.gadgets);
}

#[test]
fn a_gadget_sells_for_less_than_it_cost_and_cannot_be_bought_twice() {
    let mut round = in_the_first_shop(7);
    let purse = run(&round).purse;
    deal(&mut round, Deal::Buy(0));
    let poorer = run(&round).purse;
    assert_eq!(deal(&mut round, Deal::Buy(0)), []);
    deal(&mut round, Deal::Sell(0));
    assert!(
        run(&round).gadgets.is_empty() && poorer < run(&round).purse && run(&round).purse < purse
    );
}

#[test]
fn a_deal_that_is_not_allowed_changes_nothing() {
    let mut round = in_the_first_shop(7);
    deal(&mut round, Deal::Drop(0));
    while !deal(&mut round, Deal::Reroll).is_empty() {}
    let before = round.clone();
    for step in [
        Deal::Drop(0),
        Deal::Sell(0),
        Deal::Buy(3),
        Deal::Learn(4),
        Deal::Improve(2),
        Deal::Reroll,
    ] {
        assert_eq!(deal(&mut round, step), []);
    }
    assert_eq!(round, before);
    assert_eq!(deal(&mut open(7, unaided()), Deal::Drive), []);
}

#[test]
fn a_truck_holds_five_gadgets() {
    let mut rich = run(&in_the_first_shop(7)).clone();
    rich.purse = 1_000_000;
    let offer = rich.offer(0).unwrap();
    let others = Setup::FIRST
        .rules()
        .gadgets
        .iter()
        .filter(|&gadget| gadget != offer);
    for (held, gadget) in others.enumerate().take(SLOTS + 1) {
        assert_eq!(rich.allows(Deal::Buy(0)), held < 5);
        rich.gadgets.push(truck::Owned::new(gadget));
    }
}

#[test]
fn the_deals_of_later_editions_are_refused() {
    let mut round = in_the_first_shop(7);
    for place in 0..2 {
        deal(&mut round, Deal::Buy(place));
    }
    assert_eq!(run(&round).gadgets.len(), 2);
    for step in [Deal::Move(1), Deal::Road(1), Deal::Endless] {
        assert_eq!(deal(&mut round, step), []);
    }
}

#[test]
fn bacon_adds_to_the_multiplier() {
    let mut round = with("bacon-press", |round| {
        is_ordered(round, "bun patty cheese bacon")
    });
    round.build();
    let tally = &run(&round).tally;
    assert_eq!(
        (tally.coins, tally.mult, tally.total),
        (20, 5 + 9, Coins(280))
    );
    assert_eq!(tally.fired[0].effect, GadgetEffect::Mult(9));
}

#[test]
fn two_like_layers_in_a_row_score_twice() {
    let mut round = with("twin-tongs", |round| {
        round.order().layers[2..]
            .windows(2)
            .any(|pair| pair[0] == pair[1])
    });
    round.build();
    let tally = &run(&round).tally;
    assert_eq!(
        (tally.coins, tally.fired[0].effect),
        (6 * 7, GadgetEffect::Again(2))
    );
}

#[test]
fn a_corner_tile_gives_time() {
    let mut round = with("corner-clock", |round| {
        round.grid()[0].tap() == Input::Tap(round.order().layers[0])
    });
    round.build();
    let given = run(&round).tally.time;
    assert!(given >= Ms(1000));
    assert_eq!(round.left_ms(), 58_000 + given.0);
}

#[test]
fn the_oven_mitt_keeps_the_combo_and_the_stack() {
    let mut round = with("oven-mitt", |_| true);
    round.tap(round.next_layer().unwrap());
    round.slip();
    round.settle();
    assert_eq!((round.combo(), round.stack().len()), (5, 1));
}

#[test]
fn with_no_clock_a_shift_ends_with_its_last_customer() {
    let mut round = open(7, clock(Assists::NO_CLOCK));
    round.serve(CUSTOMERS - 1);
    assert_eq!(round.wait(3_600_000), []);
    round.serve(1);
    assert_eq!(round.phase(), Phase::Shopping);
}

#[test]
fn a_runs_points_are_all_its_takings_with_what_a_knockout_adds() {
    let (mut round, mut takings) = (open(7, unaided()), Coins(0));
    for _ in 0..4 {
        for step in [Deal::Buy(0), Deal::Buy(1), Deal::Buy(2), Deal::Drive] {
            deal(&mut round, step);
        }
        round.serve(CUSTOMERS);
        takings += run(&round).takings;
    }
    assert!(run(&round).cleared == 4 && run(&round).served < CUSTOMERS);
    assert_eq!(round.points(), takings);
}
