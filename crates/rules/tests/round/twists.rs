//! Each twist, alone and with the assists that bear on it.

use crate::script::*;
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{Event, Input, Options, Round, Slip, Tile};
use chefdash_rules::twists::{Boss, Memory, Requests, Timing, Twists, Vip};
use chefdash_rules::units::{Coins, Ms};

fn only(switch_on: impl Fn(&mut Twists)) -> Twists {
    let mut twists = Twists::default();
    switch_on(&mut twists);
    twists
}

fn requests(percent: u32) -> Twists {
    only(|twists| twists.requests = Some(Requests { percent }))
}

fn spoiled() -> Twists {
    only(|twists| twists.spoiled = true)
}

/// Every second customer is a VIP, who waits three seconds for a cheeseburger.
fn vip() -> Twists {
    let vip = Vip {
        every: 2,
        ms_per_layer: Ms(1000),
    };
    only(|twists| twists.vip = Some(vip))
}

fn timing() -> Twists {
    let timing = Timing {
        ingredient: PATTY,
        cook: Ms(1000),
        window: Ms(600),
    };
    only(|twists| twists.timing = Some(timing))
}

fn memory() -> Twists {
    only(|twists| twists.memory = Some(Memory { after_layers: 1 }))
}

fn boss() -> Twists {
    only(|twists| twists.boss = Some(Boss { mistake: Ms(5000) }))
}

fn mistake(slip: Slip, lost: u32) -> Event {
    let lost = Ms(lost);
    Event::Mistake { slip, lost }
}

#[test]
fn a_request_holds_or_doubles_a_layer_that_is_neither_the_base_nor_repeated() {
    let stage = kitchen(&[&[BUN, PATTY, PATTY, CHEESE]], requests(100));
    let mut round = Round::new(stage, Options::seeded(7));
    let mut doubles = 0;
    for _ in 0..20 {
        let request = round.order().request.unwrap();
        assert_eq!((request.at, request.ingredient), (3, CHEESE));
        let layers = if request.double { 5 } else { 3 };
        let built = [BUN, PATTY, PATTY, CHEESE, CHEESE];
        assert_eq!(round.order().layers, built[..layers]);
        doubles += u32::from(request.double);
        round.serve(1);
    }
    assert!((1..20).contains(&doubles));
}

#[test]
fn about_the_stated_share_of_customers_make_a_request_and_the_recipes_stay_the_same() {
    let recipes = [CHEESEBURGER, &[BUN, LETTUCE]];
    let first = |twists, seed| Round::new(kitchen(&recipes, twists), Options::seeded(seed));
    let mut asked = 0;
    for seed in 0..1000 {
        let (fussy, plain) = (first(requests(30), seed), first(Twists::default(), seed));
        assert_eq!(fussy.order().recipe, plain.order().recipe);
        asked += u32::from(fussy.order().request.is_some());
    }
    assert!((250..350).contains(&asked), "{asked}");
}

#[test]
fn a_recipe_with_nothing_to_change_gets_no_request() {
    let round = Round::new(kitchen(&[&[BUN]], requests(100)), Options::seeded(7));
    assert_eq!(round.order().request, None);
}

#[test]
fn the_spoiled_tile_copies_a_layer_of_the_order_and_is_a_mistake_even_in_its_turn() {
    let mut round = start(spoiled(), unaided());
    assert_eq!(round.grid().len(), 6);
    while round.next_layer() != Some(round.spoiled_as()) {
        round.tap(round.next_layer().unwrap());
    }
    assert_eq!(
        round.act(Input::TapSpoiled)[1],
        mistake(Slip::Spoiled, 3000)
    );
}

#[test]
fn on_a_still_grid_the_spoiled_tile_keeps_the_last_place() {
    let mut round = start(spoiled(), still_grid());
    round.serve(3);
    assert_eq!(round.grid().last(), Some(&Tile::Spoiled));
}

#[test]
fn a_vip_served_in_time_pays_triple_and_adds_two_seconds_up_to_the_target() {
    let mut round = start(vip(), unaided());
    assert_eq!(round.vip_timer(), None);
    round.serve(1);
    round.wait(2999);
    let served = Event::Served {
        coins: Coins(25 * 3 * 2),
        combo: 2,
        bonus: Ms(2000),
    };
    assert_eq!(round.build()[1], served);
    round.settle();
    round.serve(3);
    assert!(round.order().vip);
    assert!(matches!(
        round.build()[1],
        Event::Served { bonus: Ms(0), .. }
    ));
}

#[test]
fn a_vip_kept_waiting_walks_out_with_the_combo_and_the_next_customer_steps_up() {
    let mut round = start(vip(), unaided());
    round.serve(1);
    round.tap(BUN);
    assert_eq!(round.wait(3000), [Event::Walkout]);
    assert_eq!(round.tap(PATTY), []);
    assert_eq!(round.settle(), [Event::NewOrder]);
    assert_eq!((round.combo(), round.order().number), (1, 2));
    assert_eq!((round.outcome().orders, round.outcome().mistakes), (1, 0));
    assert_eq!(round.left_ms(), 30_000 - round.now().0);
}

#[test]
fn a_fuse_burns_through_an_error_flash() {
    let mut round = start(vip(), unaided());
    round.serve(1);
    round.wait(2600);
    round.slip();
    assert_eq!(round.wait(1200), [Event::Walkout, Event::NewOrder]);
    assert!(round.stack().is_empty());
}

#[test]
fn a_longer_clock_stretches_a_fuse_and_no_clock_never_lights_it() {
    let mut round = start(vip(), clock(200));
    round.serve(1);
    assert_eq!(round.wait(5999), []);
    assert_eq!(round.wait(1), [Event::Walkout]);

    let mut round = start(vip(), clock(Assists::NO_CLOCK));
    round.serve(1);
    assert!(round.order().vip);
    assert_eq!(round.wait(600_000), []);
}

#[test]
fn a_timed_layer_cooks_from_its_turn_and_is_a_mistake_until_ready() {
    let mut round = start(timing(), unaided());
    assert_eq!(round.wait(5000), []);
    round.tap(BUN);
    round.wait(999);
    let mut hasty = round.clone();
    assert_eq!(hasty.tap(PATTY)[1], mistake(Slip::Undercooked, 3000));
    assert_eq!(round.wait(1), [Event::Ready]);
    assert_eq!(round.tap(PATTY), [Event::Stacked(PATTY)]);
    assert_eq!(round.pan(), None);
}

#[test]
fn a_burnt_layer_starts_again_and_costs_only_the_wait() {
    let mut round = start(timing(), unaided());
    round.serve(1);
    round.tap(BUN);
    assert_eq!(round.wait(1600), [Event::Ready, Event::Burnt]);
    assert_eq!((round.stack(), round.combo()), (&[BUN][..], 2));
    assert_eq!(round.wait(1000), [Event::Ready]);
    round.build();
    assert_eq!((round.outcome().orders, round.outcome().mistakes), (2, 0));
}

#[test]
fn a_longer_clock_stretches_the_window_but_not_the_cooking_and_no_clock_never_burns() {
    let mut round = start(timing(), clock(300));
    round.tap(BUN);
    assert_eq!(round.wait(1000), [Event::Ready]);
    assert_eq!(round.wait(1799), []);
    assert_eq!(round.wait(1), [Event::Burnt]);

    let mut round = start(timing(), clock(Assists::NO_CLOCK));
    round.tap(BUN);
    assert_eq!(round.wait(600_000), [Event::Ready]);
}

#[test]
fn a_kept_stack_puts_a_fresh_layer_in_the_pan_after_the_flash() {
    let mut round = start(timing(), keep_stack());
    round.tap(BUN);
    round.tap(PATTY);
    assert_eq!(round.wait(1799), [Event::TryAgain]);
    assert_eq!(round.wait(1), [Event::Ready]);
}

#[test]
fn the_ticket_fades_as_the_stack_grows_and_is_back_for_the_next_order() {
    let mut round = start(memory(), unaided());
    assert!(!round.ticket_faded());
    round.tap(BUN);
    assert!(round.ticket_faded());
    round.serve(1);
    assert!(!round.ticket_faded());
}

#[test]
fn a_peek_costs_a_second_once_and_lasts_until_the_next_tap() {
    let mut round = start(memory(), unaided());
    assert_eq!(round.act(Input::Peek), []);
    round.tap(BUN);
    assert_eq!(round.act(Input::Peek), [Event::Peeked { lost: Ms(1000) }]);
    assert_eq!(round.act(Input::Peek), []);
    assert_eq!((round.ticket_faded(), round.left_ms()), (false, 29_000));
    round.tap(PATTY);
    assert!(round.ticket_faded());
}

#[test]
fn a_peek_can_use_up_the_clock_and_is_free_without_one() {
    let mut round = start(memory(), unaided());
    round.tap(BUN);
    round.wait(29_700);
    let last = [Event::Peeked { lost: Ms(300) }, Event::Over];
    assert_eq!(round.act(Input::Peek), last);

    let mut round = start(memory(), clock(Assists::NO_CLOCK));
    round.tap(BUN);
    assert_eq!(round.act(Input::Peek), [Event::Peeked { lost: Ms(0) }]);
}

#[test]
fn a_mistake_shows_the_ticket_again_over_a_kept_stack() {
    let mut round = start(memory(), keep_stack());
    round.tap(BUN);
    round.slip();
    round.settle();
    assert_eq!((round.stack(), round.ticket_faded()), (&[BUN][..], false));
}

#[test]
fn a_boss_orders_every_recipe_in_turn_and_then_starts_over() {
    let stage = kitchen(&[&[BUN], &[BUN, PATTY], CHEESEBURGER], boss());
    let mut round = Round::new(stage, Options::seeded(7));
    for layers in [1, 2, 3, 1, 2] {
        assert_eq!(round.order().layers.len(), layers);
        round.serve(1);
    }
}

#[test]
fn a_boss_makes_mistakes_dearer_on_any_clock() {
    for assists in [unaided(), clock(500)] {
        assert_eq!(
            start(boss(), assists).slip()[1],
            mistake(Slip::WrongLayer, 5000)
        );
    }
}

#[test]
#[should_panic(expected = "a campaign stage has no rules for twists")]
fn a_campaign_stage_refuses_a_level_with_twists_rather_than_ignore_them() {
    let mut stage = chefdash_rules::modes::campaign::stage(1);
    std::sync::Arc::make_mut(&mut stage.level).twists.spoiled = true;
    chefdash_rules::round::Round::new(stage, Default::default());
}
