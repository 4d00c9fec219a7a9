//! The rules of a plain round that the conformance tables leave out.

use crate::script::*;
use chefdash_rules::content::level::Ingredient;
use chefdash_rules::modes::campaign;
use chefdash_rules::round::{Event, Input, Options, Phase, Round, Slip, Tile};
use chefdash_rules::twists::Twists;
use chefdash_rules::units::{Coins, Ms};

fn plain() -> Round {
    start(Twists::default(), unaided())
}

#[test]
fn a_round_starts_empty_with_the_base_time_and_every_ingredient() {
    let round = plain();
    assert_eq!((round.phase(), round.now()), (Phase::Cooking, Ms(0)));
    assert_eq!((round.combo(), round.left_ms()), (1, 30_000));
    assert!(round.stack().is_empty());
    assert_eq!(round.grid().len(), 5);
    for layer in [BUN, PATTY, CHEESE, LETTUCE, TOMATO] {
        assert!(round.grid().contains(&Tile::Fresh(layer)));
    }
}

#[test]
fn the_last_layer_serves_and_the_next_order_comes_after_the_flash() {
    let mut round = plain();
    assert_eq!(round.tap(BUN), [Event::Stacked(BUN)]);
    round.tap(PATTY);
    let served = Event::Served {
        coins: Coins(25),
        combo: 1,
        bonus: Ms(0),
    };
    assert_eq!(
        round.tap(CHEESE),
        [Event::Stacked(CHEESE), served, Event::Stars(1)]
    );
    assert_eq!(round.wait(799), []);
    assert_eq!((round.stack(), round.order().number), (CHEESEBURGER, 0));
    assert_eq!(round.wait(1), [Event::NewOrder]);
    assert_eq!((round.stack().len(), round.order().number), (0, 1));
}

#[test]
fn the_right_layers_in_the_wrong_order_are_a_mistake() {
    let mut round = plain();
    round.tap(BUN);
    let mistake = Event::Mistake {
        slip: Slip::WrongLayer,
        lost: Ms(3000),
    };
    assert_eq!(round.tap(CHEESE), [Event::Stacked(CHEESE), mistake]);
}

#[test]
fn a_mistake_shows_the_wrong_layer_then_empties_the_stack_and_keeps_the_order() {
    let mut round = Round::new(campaign::stage(3), Options::seeded(7));
    let order = round.order().clone();
    round.tap(BUN);
    round.tap(BUN);
    assert_eq!(round.stack(), [BUN, BUN]);
    assert_eq!(round.settle(), [Event::TryAgain]);
    assert!(round.stack().is_empty());
    assert_eq!(round.order(), &order);
}

#[test]
fn a_late_mistake_loses_only_the_time_that_is_left() {
    let mut round = plain();
    round.wait(29_000);
    let mistake = Event::Mistake {
        slip: Slip::WrongLayer,
        lost: Ms(1000),
    };
    assert_eq!(round.tap(TOMATO)[1..], [mistake, Event::Over]);
    assert_eq!(round.now(), Ms(29_000));
}

#[test]
fn the_clock_runs_during_a_flash_and_can_end_the_round_in_it() {
    let mut round = plain();
    round.wait(29_500);
    round.build();
    assert_eq!(round.settle(), [Event::Over]);
    assert_eq!((round.now(), round.outcome().orders), (Ms(30_000), 1));
}

#[test]
fn a_tap_shuffles_the_grid_unless_a_flash_is_showing() {
    let mut round = Round::new(campaign::stage(20), Options::seeded(7));
    let before = round.grid().to_vec();
    round.slip();
    assert_ne!(round.grid(), before);
    let flashing = round.clone();
    assert_eq!(round.tap(BUN), []);
    assert_eq!(round, flashing);
}

#[test]
fn an_input_that_makes_no_sense_here_changes_nothing_and_is_not_recorded() {
    let mut round = plain();
    let perk = chefdash_rules::modes::rush::PerkId(0);
    let absent = Input::Tap(Ingredient(5));
    for input in [absent, Input::TapSpoiled, Input::Peek, Input::Pick(perk)] {
        assert_eq!(round.act(input), []);
    }
    assert_eq!(round, plain());
}

#[test]
fn each_star_is_announced_once() {
    let mut round = plain();
    let stars: Vec<_> = (0..5)
        .map(|_| {
            round.settle();
            round.build().get(2).copied()
        })
        .collect();
    let expected = [Some(1), Some(2), None, Some(3), None];
    assert_eq!(stars, expected.map(|stars| stars.map(Event::Stars)));
}

#[test]
fn the_orders_do_not_depend_on_the_taps_or_the_grid_seed() {
    let mut clean = Round::new(campaign::stage(3), Options::seeded(7));
    let options = Options {
        grid_seed: Some(8),
        ..Options::seeded(7)
    };
    let mut clumsy = Round::new(campaign::stage(3), options);
    assert_ne!(clean.grid(), clumsy.grid());
    for _ in 0..10 {
        clumsy.slip();
        clumsy.settle();
        assert_eq!(clean.order(), clumsy.order());
        clean.serve(1);
        clumsy.serve(1);
    }
    assert_eq!(clumsy.outcome().orders, 10);
}

#[test]
fn round_time_never_runs_back_and_a_late_stamped_tap_still_counts() {
    let mut round = plain();
    round.input(Ms(900), Input::Tap(BUN));
    round.input(Ms(850), Input::Tap(PATTY));
    round.advance(Ms(10));
    assert_eq!((round.now(), round.stack()), (Ms(900), &[BUN, PATTY][..]));
    assert_eq!(round.replay().inputs[1], (Ms(900), Input::Tap(PATTY)));
}

#[test]
fn a_round_ends_once_and_then_nothing_changes_it() {
    let mut round = plain();
    round.serve(1);
    assert_eq!(round.leave(Ms(5000)), [Event::Over]);
    let over = round.clone();
    assert_eq!(round.leave(Ms(6000)), []);
    assert_eq!(round.input(Ms(7000), Input::Tap(BUN)), []);
    assert_eq!(round.act(Input::Pause), []);
    assert_eq!(round, over);
}

#[test]
fn a_pause_is_counted_and_changes_no_outcome() {
    let (mut paused, mut unbroken) = (plain(), plain());
    paused.act(Input::Pause);
    for round in [&mut paused, &mut unbroken] {
        round.serve(2);
        round.advance(Ms::MAX);
    }
    assert_eq!(paused.outcome(), unbroken.outcome());
    assert_eq!((paused.score().pauses, unbroken.score().pauses), (1, 0));
}

#[test]
fn accuracy_and_time_per_tap_leave_flashes_out() {
    let mut round = plain();
    assert_eq!(round.score().accuracy_pct(), None);
    assert_eq!(round.score().time_per_tap(), None);
    for layer in [TOMATO, BUN, PATTY, CHEESE] {
        round.wait(500);
        round.tap(layer);
        round.settle();
    }
    assert_eq!(round.score().accuracy_pct(), Some(75));
    assert_eq!(round.score().time_per_tap(), Some(Ms(500)));
}

#[test]
fn a_burger_is_named_for_what_is_in_it() {
    let round = Round::new(campaign::stage(3), Options::seeded(7));
    let bacon = round.level().ingredient("bacon").unwrap();
    let mut order = round.order().clone();
    for (layers, name) in [
        (&[BUN, LETTUCE, bacon][..], "bacon-burger"),
        (&[BUN, CHEESE, LETTUCE], "veggie-burger"),
        (CHEESEBURGER, "cheeseburger"),
        (&[BUN, PATTY, CHEESE, LETTUCE], "cheeseburger"),
        (&[BUN, PATTY], "house-burger"),
    ] {
        order.layers = layers.to_vec();
        assert_eq!(order.kind(round.level()), name);
    }
}

#[test]
fn every_campaign_burger_is_named_for_bacon_then_lettuce_and_else_is_the_classic() {
    let mut order = Round::new(campaign::stage(1), Options::seeded(7))
        .order()
        .clone();
    for level in campaign::pack().levels {
        for recipe in &level.recipes {
            order.layers = recipe.layers.clone();
            let has = |id| {
                level
                    .ingredient(id)
                    .is_some_and(|ingredient| order.layers.contains(&ingredient))
            };
            let name = match (has("bacon"), has("lettuce")) {
                (true, _) => "bacon-burger",
                (_, true) => "veggie-burger",
                _ => "cheeseburger",
            };
            order.recipe = None;
            assert_eq!(order.kind(&level), name);
        }
    }
}
