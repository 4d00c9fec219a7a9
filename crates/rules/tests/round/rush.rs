//! Rush: growth, offers, perks, and the runs that must never change.

use crate::script::*;
use chefdash_rules::modes::rush::{self, PERKS, PerkEffect, PerkId};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{Event, Input, Options, Phase, Round, Tile};
use chefdash_rules::units::{Coins, Ms};

fn run(seed: u32) -> Round {
    Round::new(rush::stage(), Options::seeded(seed))
}

fn offer(round: &Round) -> Option<[PerkId; 3]> {
    match round.phase() {
        Phase::Choosing(offer) => Some(offer),
        _ => None,
    }
}

/// A run at its sixth order, with the first perk that has `effect` just picked.
fn with(effect: impl Fn(PerkEffect) -> bool) -> Round {
    let has = |perk: &PerkId| effect(perk.perk().gift) || effect(perk.perk().catch);
    let mut runs = (0..100).filter_map(|seed| {
        let mut round = run(seed);
        round.serve(5);
        round.act(Input::Pick(offer(&round)?.into_iter().find(has)?));
        Some(round)
    });
    runs.next().unwrap()
}

fn served(events: &[Event]) -> (Coins, Ms) {
    match events[1] {
        Event::Served { coins, bonus, .. } => (coins, bonus),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_seed_keeps_its_orders_offers_and_pay_for_ever() {
    let mut lines: Vec<_> = PERKS
        .iter()
        .map(|perk| format!("{}: {:?}, {:?}", perk.id, perk.gift, perk.catch))
        .collect();
    for seed in [7, u32::MAX] {
        let mut round = run(seed);
        while round.outcome().orders < 26 {
            if let Some(offer) = offer(&round) {
                lines.push(offer.map(|perk| perk.perk().id).join(" | "));
                round.act(Input::Pick(offer[0]));
            }
            let burger = spell(round.level(), &round.order().layers);
            let (coins, bonus) = served(&round.build());
            lines.push(format!("{burger}: {} coins, {} ms", coins.0, bonus.0));
            round.settle();
        }
    }
    assert_pinned(&lines, include_str!("pinned/rush.txt"));
}

#[test]
fn serves_add_less_and_less_while_burgers_grow_and_ingredients_join() {
    assert_eq!(
        [0, 10, 57, 58].map(rush::bonus),
        [4000, 3300, 10, 0].map(Ms)
    );
    assert_eq!([0, 6, 7, 21, 999].map(rush::size), [4, 4, 5, 7, 7]);
    let mut round = run(7);
    assert_eq!(round.grid().len(), 4);
    assert_eq!(served(&round.build()), (Coins(40), Ms(4000)));
    round.settle();
    round.serve(3);
    assert_eq!((round.grid().len(), round.outcome().stars), (5, 0));
}

#[test]
fn every_fifth_serve_stops_the_clock_until_an_offered_perk_is_picked() {
    let mut round = run(7);
    round.serve(4);
    round.build();
    assert_eq!(round.settle(), [Event::Offer]);
    let (waiting, offered) = (round.clone(), offer(&round).unwrap());
    let other = (0..).map(PerkId).find(|perk| !offered.contains(perk));
    round.wait(600_000);
    round.tap(BUN);
    round.act(Input::Pick(other.unwrap()));
    assert_eq!(round, waiting);
    assert_eq!(round.act(Input::Pick(offered[1])), [Event::NewOrder]);
    assert_eq!(
        (round.perk(), round.now()),
        (Some(offered[1]), waiting.now())
    );
}

#[test]
fn a_mistake_just_after_a_pick_brings_no_second_offer() {
    let mut round = with(|effect| effect == PerkEffect::KeepCombo);
    round.slip();
    assert_eq!(round.settle(), [Event::TryAgain]);
}

#[test]
fn offers_hold_three_different_perks_and_do_not_depend_on_the_picks() {
    for seed in 0..50 {
        let (mut first, mut last) = (run(seed), run(seed));
        for _ in 0..4 {
            first.serve(5);
            last.serve(5);
            let [a, b, c] = offer(&first).unwrap();
            assert!(a != b && b != c && a != c);
            assert_eq!(offer(&last), Some([a, b, c]));
            first.act(Input::Pick(a));
            last.act(Input::Pick(c));
        }
    }
}

#[test]
fn a_perk_scales_the_coins_and_the_time_of_a_serve() {
    let mut round = with(|effect| effect == PerkEffect::Pay(200));
    assert_eq!(served(&round.build()), (Coins(20 * 4 * 5), Ms(0)));
    let mut round = with(|effect| effect == PerkEffect::Bonus(150));
    assert_eq!(served(&round.build()), (Coins(5 * 4 * 5), Ms(5475)));
}

#[test]
fn a_perk_sets_what_a_mistake_costs() {
    for cost in [0, 15_000] {
        let mut round = with(|effect| effect == PerkEffect::Penalty(Ms(cost)));
        let before = round.left_ms();
        round.slip();
        assert_eq!(before - round.left_ms(), cost);
    }
}

#[test]
fn a_perk_changes_the_height_of_a_burger_and_a_shorter_one_pays_the_same() {
    for extra in [-1, 1] {
        let round = with(|effect| effect == PerkEffect::Layers(extra));
        let usual = round.order().layers.len() as i32 - extra;
        assert!((3..=4).contains(&usual));
    }
    let mut round = with(|effect| effect == PerkEffect::Layers(-1));
    let combo = round.combo();
    assert_eq!(served(&round.build()).0, Coins(10 * 4 * combo));
}

#[test]
fn a_perk_moves_the_combo_cap_until_the_next_pick() {
    assert_eq!(with(|effect| effect == PerkEffect::ComboCap(4)).combo(), 4);
    let mut round = with(|effect| effect == PerkEffect::ComboCap(8));
    round.serve(5);
    assert_eq!(round.combo(), 8);
    let plain = |perk: &PerkId| {
        !matches!(
            perk.perk().gift,
            PerkEffect::ComboCap(_) | PerkEffect::Layers(-1)
        )
    };
    round.act(Input::Pick(
        offer(&round).unwrap().into_iter().find(plain).unwrap(),
    ));
    assert_eq!(round.combo(), 5);
}

#[test]
fn a_perk_can_keep_the_combo_or_the_stack_through_a_mistake() {
    for (effect, kept) in [
        (PerkEffect::KeepCombo, (5, 0)),
        (PerkEffect::KeepStack, (1, 1)),
    ] {
        let mut round = with(|offered| offered == effect);
        round.tap(BUN);
        round.slip();
        round.settle();
        assert_eq!((round.combo(), round.stack().len()), kept);
    }
}

#[test]
fn a_perk_can_still_the_grid_or_fade_the_ticket() {
    let mut round = with(|effect| effect == PerkEffect::StillGrid);
    let grid = round.grid().to_vec();
    round.build();
    assert_eq!(round.grid(), grid);

    let mut round = with(|effect| effect == PerkEffect::Memory);
    round.tap(BUN);
    assert!(round.ticket_faded());
}

#[test]
fn a_spoiled_tile_comes_and_goes_with_its_perk() {
    let mut round = with(|effect| effect == PerkEffect::Spoiled);
    assert!(round.grid().contains(&Tile::Spoiled));
    round.serve(5);
    let fresh = |perk: &PerkId| perk.perk().catch != PerkEffect::Spoiled;
    round.act(Input::Pick(
        offer(&round).unwrap().into_iter().find(fresh).unwrap(),
    ));
    assert!(!round.grid().contains(&Tile::Spoiled));
}

#[test]
fn no_clock_becomes_the_longest_clock() {
    let round = Round::new(rush::stage(), assisted(clock(Assists::NO_CLOCK)));
    assert_eq!(round.left_ms(), 300_000);
}

#[test]
fn even_an_infinitely_fast_player_who_hoards_time_on_the_longest_clock_runs_out() {
    let time = |perk: &PerkId| match perk.perk().gift {
        PerkEffect::Bonus(percent) => percent,
        _ => 0,
    };
    for seed in 0..10 {
        let mut options = assisted(clock(Assists::LONGEST_CLOCK));
        options.seed = seed;
        let mut round = Round::new(rush::stage(), options);
        for _ in 0..130 {
            round.serve(5);
            if let Some(perk) = offer(&round).and_then(|offer| offer.into_iter().max_by_key(time)) {
                round.act(Input::Pick(perk));
            }
        }
        assert!(round.is_over(), "seed {seed}");
    }
}
