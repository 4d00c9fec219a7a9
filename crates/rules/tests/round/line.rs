//! The Line: who is served, who joins, and who walks out.

use crate::script::*;
use chefdash_rules::content::level::Ingredient;
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{Event, Flash, Options, Phase, Round};
use chefdash_rules::twists::{Line, Memory, Requests, Timing, Twists, Vip};
use chefdash_rules::units::{Coins, Ms};

const SALAD: &[Ingredient] = &[BUN, LETTUCE, LETTUCE, CHEESE];

fn line(spots: u32) -> Twists {
    let line = Some(Line {
        spots,
        patience: Ms(10_000),
    });
    Twists {
        line,
        ..Twists::default()
    }
}

/// A Line whose first customer wants a cheeseburger and whose second wants a salad. It uses the
/// first seed that gives this Line and that `wanted` accepts.
fn two(twists: Twists, assists: Assists, wanted: impl Fn(&Round) -> bool) -> Round {
    let stage = kitchen(&[CHEESEBURGER, SALAD], twists);
    let rounds = (0..200).map(|seed| {
        Round::new(
            stage.clone(),
            Options {
                seed,
                ..assisted(assists)
            },
        )
    });
    let mut rounds = rounds.filter(|round| round.order().layers == CHEESEBURGER);
    rounds.find(wanted).unwrap()
}

fn fitting(round: &Round) -> Vec<u32> {
    let orders = round.customers().map(|customer| &customer.order);
    orders
        .filter(|order| round.fits(order))
        .map(|order| order.number)
        .collect()
}

fn leaves_at(round: &Round, spot: usize) -> Ms {
    round.spots()[spot]
        .as_ref()
        .unwrap()
        .patience
        .unwrap()
        .until
}

#[test]
fn the_taps_choose_the_customer_and_the_order_is_the_oldest_that_fits() {
    let mut round = two(line(2), unaided(), |_| true);
    round.tap(BUN);
    assert_eq!((fitting(&round), round.order().number), (vec![0, 1], 0));
    assert_eq!(round.tap(LETTUCE), [Event::Stacked(LETTUCE)]);
    assert_eq!((fitting(&round), round.order().number), (vec![1], 1));
    round.serve(1);
    assert_eq!(round.score().serves[0].order, 1);
    assert_eq!((fitting(&round), round.order().number), (vec![0, 2], 0));
}

#[test]
fn a_tap_that_starts_no_ticket_is_a_mistake_and_loses_no_customer() {
    let mut round = two(line(2), unaided(), |_| true);
    round.tap(BUN);
    round.tap(LETTUCE);
    assert!(matches!(round.tap(PATTY)[1], Event::Mistake { .. }));
    round.settle();
    assert_eq!((fitting(&round), round.order().number), (vec![0, 1], 0));
}

#[test]
fn a_long_order_tips_more() {
    let pay = |layers: &[Ingredient]| {
        let mut round = two(line(2), unaided(), |_| true);
        for &layer in layers {
            round.tap(layer);
        }
        round.score().coins() - round.level().pay
    };
    assert_eq!((pay(CHEESEBURGER), pay(SALAD)), (Coins(12), Coins(20)));
}

#[test]
fn of_two_alike_the_older_is_served() {
    let mut round = start(line(3), unaided());
    round.serve(4);
    let served = round.score().serves.iter().map(|serve| serve.order);
    assert!(served.eq(0..4));
}

#[test]
fn no_ticket_is_seated_with_one_that_it_is_the_start_of() {
    let recipes = [
        &[BUN, PATTY][..],
        CHEESEBURGER,
        &[BUN, PATTY, CHEESE, CHEESE],
        SALAD,
    ];
    let mut seen = [false; 4];
    for seed in 0..50 {
        let mut round = Round::new(kitchen(&recipes, line(3)), Options::seeded(seed));
        while !round.is_over() {
            let waiting = Vec::from_iter(round.customers().map(|customer| &customer.order));
            assert_eq!(waiting.len(), 3);
            for one in &waiting {
                seen[one.recipe.unwrap()] = true;
                let hides = |other: &[_]| other != one.layers && other.starts_with(&one.layers);
                assert!(!waiting.iter().any(|other| hides(&other.layers)));
            }
            round.serve(1);
        }
    }
    assert_eq!(seen, [true; 4]);
}

#[test]
fn someone_who_walks_out_breaks_the_combo_and_leaves_a_stack_that_still_fits() {
    let mut round = start(line(2), unaided());
    round.serve(1);
    round.tap(BUN);
    assert_eq!(round.combo(), 2);
    let events = round.advance(leaves_at(&round, 0).min(leaves_at(&round, 1)));
    assert_eq!(events, [Event::LeftLine]);
    assert_eq!(
        (round.combo(), round.stack(), round.customers().count()),
        (1, &[BUN][..], 2)
    );
}

#[test]
fn a_walkout_that_orphans_the_stack_clears_it_with_no_mistake() {
    let mut round = two(line(2), unaided(), |round| {
        leaves_at(round, 0) < leaves_at(round, 1)
    });
    round.tap(BUN);
    round.tap(PATTY);
    assert_eq!(round.advance(leaves_at(&round, 0)), [Event::Walkout]);
    assert!(matches!(
        round.phase(),
        Phase::Flash {
            kind: Flash::Walkout,
            ..
        }
    ));
    // This is the tap that was already on its way when the customer left.
    assert_eq!(round.tap(CHEESE), []);
    round.settle();
    assert_eq!((round.stack().len(), round.outcome().mistakes), (0, 0));
    assert_eq!(round.left_ms() + round.now().0, 30_000);
}

#[test]
fn a_stack_that_is_orphaned_in_a_mistakes_flash_is_not_kept() {
    let stage = kitchen(&[CHEESEBURGER, &[BUN, PATTY], SALAD], line(2));
    let rounds = (0..200).map(|seed| {
        Round::new(
            stage.clone(),
            Options {
                seed,
                ..assisted(keep_stack())
            },
        )
    });
    let first_to_go = |round: &Round| {
        round.order().layers == CHEESEBURGER && leaves_at(round, 0) < leaves_at(round, 1)
    };
    let stacks = rounds.filter(first_to_go).map(|mut round| {
        round.advance(leaves_at(&round, 0) - Ms(100));
        for layer in [BUN, PATTY, TOMATO] {
            round.tap(layer);
        }
        round.settle();
        round.stack().len()
    });
    assert_eq!(stacks.max(), Some(0));
}

#[test]
fn patience_stretches_with_the_clock_and_has_no_end_without_one() {
    let patience = |assists| start(line(2), assists).customers().next().unwrap().patience;
    let usual = patience(unaided()).unwrap().until;
    assert_eq!(patience(clock(300)).unwrap().until, usual.times(3));
    assert_eq!(patience(clock(Assists::NO_CLOCK)), None);
}

#[test]
fn a_vip_in_the_line_has_the_vips_patience_and_pay() {
    let vip = Some(Vip {
        every: 2,
        ms_per_layer: Ms(500),
    });
    let mut round = two(Twists { vip, ..line(2) }, unaided(), |_| true);
    assert_eq!((leaves_at(&round, 1), round.vip_timer()), (Ms(2000), None));
    for &layer in SALAD {
        round.tap(layer);
    }
    assert_eq!(
        round.score().coins(),
        (round.level().pay + Coins(20)).times(3)
    );
}

#[test]
fn a_layer_cooks_while_any_ticket_wants_it_next() {
    let timing = Some(Timing {
        ingredient: LETTUCE,
        cook: Ms(900),
        window: Ms(900),
    });
    let mut round = two(Twists { timing, ..line(2) }, unaided(), |_| true);
    round.tap(BUN);
    assert!(round.pan().is_some_and(|pan| !pan.ready));
    assert_eq!(round.tap(PATTY), [Event::Stacked(PATTY)]);
    assert_eq!(round.pan(), None);
}

#[test]
fn the_mixes_that_cannot_be_read_are_named() {
    let twists = Twists {
        requests: Some(Requests { percent: 50 }),
        memory: Some(Memory { after_layers: 2 }),
        spoiled: true,
        ..line(2)
    };
    assert!(
        twists
            .clashes()
            .eq([["line", "requests"], ["line", "memory"]])
    );
}
