//! What each assist does to a plain round.

use crate::script::*;
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::upgrades::Upgrade;
use chefdash_rules::round::{Event, Round, Slip};
use chefdash_rules::twists::Twists;
use chefdash_rules::units::{Coins, Ms};

fn with(assists: Assists) -> Round {
    start(Twists::default(), assists)
}

#[test]
fn a_longer_clock_multiplies_the_base_time_but_not_the_penalty() {
    assert_eq!(with(clock(1000)).left_ms(), 300_000);
    let mut round = with(clock(150));
    assert_eq!(round.left_ms(), 45_000);
    round.slip();
    assert_eq!(round.left_ms(), 42_000);
}

#[test]
fn with_no_clock_the_round_waits_and_ends_at_its_target() {
    let mut round = with(clock(Assists::NO_CLOCK));
    assert_eq!(round.wait(3_600_000), []);
    round.serve(3);
    assert!(round.build().ends_with(&[Event::Stars(3), Event::Over]));
    assert_eq!(round.outcome().coins, Coins(25 * (1 + 2 + 3 + 4)));
}

#[test]
fn with_no_clock_a_mistake_costs_the_combo_alone() {
    let mut round = with(clock(Assists::NO_CLOCK));
    round.serve(1);
    let mistake = Event::Mistake {
        slip: Slip::WrongLayer,
        lost: Ms(0),
    };
    assert_eq!(round.slip()[1], mistake);
    assert_eq!((round.combo(), round.time_left()), (1, None));
}

#[test]
fn with_no_clock_the_oven_adds_nothing() {
    let mut options = assisted(clock(Assists::NO_CLOCK));
    options.upgrades = [Upgrade::Oven].into_iter().collect();
    let mut round = Round::new(kitchen(&[CHEESEBURGER], Twists::default()), options);
    assert!(matches!(
        round.build()[1],
        Event::Served { bonus: Ms(0), .. }
    ));
}

#[test]
fn a_still_grid_keeps_every_ingredient_in_its_place() {
    let mut round = with(still_grid());
    round.slip();
    round.settle();
    round.serve(2);
    let places = [BUN, PATTY, CHEESE, LETTUCE, TOMATO];
    assert_eq!(round.grid(), places.map(chefdash_rules::round::Tile::Fresh));
}

#[test]
fn keeping_the_stack_drops_only_the_wrong_layer_and_still_costs_time_and_combo() {
    let mut round = with(keep_stack());
    round.serve(1);
    let before = round.left_ms();
    round.tap(BUN);
    round.tap(PATTY);
    round.tap(TOMATO);
    assert_eq!((round.left_ms(), round.combo()), (before - 3000, 1));
    round.settle();
    assert_eq!(round.stack(), [BUN, PATTY]);
    round.tap(CHEESE);
    assert_eq!(round.outcome().orders, 2);
}

#[test]
fn the_touch_assists_mark_a_round_and_leave_its_rules_alone() {
    let touch = Assists {
        repeat_ms: Ms(500),
        on_release: true,
        ..unaided()
    };
    let (mut helped, mut plain) = (with(touch), with(unaided()));
    helped.serve(3);
    plain.serve(3);
    assert_eq!(helped.score(), plain.score());
    assert!(helped.replay().options.assists.any());
    assert!(!plain.replay().options.assists.any());
}

#[test]
fn a_clock_is_absent_plain_or_from_one_and_a_half_to_ten_times() {
    let allowed = [0, 100, 150, 1000].map(|pct| clock(pct).in_range());
    let refused = [1, 99, 149, 1001].map(|pct| clock(pct).in_range());
    assert_eq!((allowed, refused), ([true; 4], [false; 4]));
}
