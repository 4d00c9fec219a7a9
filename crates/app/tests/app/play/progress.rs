//! Levels, bests, the shop, the Daily and Rush, as a player meets them.

use crate::browser::*;
use crate::chef::*;
use chefdash_app::store::Command;
use chefdash_career::progress::{BadName, Class, MAX_NAME_BYTES, Progress, RUSH_TABLE, RoundId};
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Stage, campaign, rush};
use chefdash_rules::round::upgrades::Upgrade::{self, Knife, Oven, Sauce};
use chefdash_rules::sim::SimulatedPlayer;
use chefdash_rules::units::Coins;

#[test]
fn a_new_player_is_a_rookie_with_150_coins_and_only_level_1() {
    let mut chef = Progress::default();
    assert_eq!(chef.name(), None);
    assert_eq!(chef.wallet, Coins(150));
    assert!(chef.is_open(campaign::ID, 1));
    let locked = chef.begin(RoundId(1), campaign::stage(2), plain(), TODAY);
    assert!(locked.is_none());
    assert_eq!(chef, Progress::default());
}

#[test]
fn one_star_opens_the_next_level_and_no_star_opens_nothing() {
    let mut chef = Progress::default();
    chef.level(1, 0);
    assert!(!chef.is_open(campaign::ID, 2));
    chef.level(1, 1);
    assert!(chef.is_open(campaign::ID, 2) && !chef.is_open(campaign::ID, 3));
}

#[test]
fn the_tour_opens_at_15_stars_and_each_boss_opens_the_next_restaurant() {
    let mut chef = Progress::default();
    for level in 1..=5 {
        assert!(!chef.is_open("tour-tacos", 1));
        chef.level(level, 6);
    }
    let (tacos, pack) = chefdash_formats::tour().next().unwrap();
    for level in pack.levels {
        assert!(!chef.is_open("tour-sushi", 1));
        chef.simulated(
            Stage::new(tacos.id, level),
            TODAY,
            SimulatedPlayer::Expert,
            1,
        );
    }
    assert!(chef.is_open("tour-sushi", 1) && !chef.is_open("tour-pizza", 1));
}

fn best(chef: &Progress, class: Class) -> Option<(u32, u32)> {
    let best = chef.record(campaign::ID, 1)?.best(class)?;
    Some((best.orders, best.last_serve_ms.0))
}

#[test]
fn a_best_has_more_orders_then_the_earlier_last_serve() {
    let mut chef = Progress::default();
    let mut play = |orders, pace| {
        let cook = |round: &mut _| serve_at(round, orders, pace);
        chef.round(campaign::stage(1), plain(), TODAY, &cook);
        (
            chef.stars(campaign::ID, 1),
            best(&chef, Class::Plain).unwrap(),
        )
    };
    let first = play(3, 200);
    assert_eq!(play(1, 50), first);
    assert_eq!(play(3, 300), first);
    assert!(play(3, 100).1 < first.1);
    assert_eq!(play(4, 900).1.0, 4);
}

#[test]
fn plain_upgraded_and_assisted_rounds_keep_their_own_bests() {
    let mut chef = Progress::default();
    chef.buy(Knife);
    chef.serves(campaign::stage(1), plain(), 2);
    chef.serves(campaign::stage(1), with(&[Knife]), 3);
    chef.serves(campaign::stage(1), assisted(), 4);
    let orders = Class::ALL.map(|class| best(&chef, class).unwrap().0);
    assert_eq!(orders, [2, 3, 4]);
}

#[test]
fn a_crown_takes_more_orders_with_the_oven() {
    let mut chef = Progress::default();
    chef.buy(Oven);
    chef.serves(campaign::stage(1), with(&[Oven]), 16);
    chef.level(1, 15);
    assert_eq!(chef.crowns(), 0);
    chef.level(1, 16);
    assert_eq!(chef.crowns(), 1);
}

#[test]
fn a_purchase_that_the_player_cannot_afford_changes_nothing() {
    let mut chef = Progress::default();
    assert!([Oven, Knife, Sauce].map(|upgrade| chef.buy(upgrade)) == [true; 3]);
    let before = chef.clone();
    assert!(!chef.buy(Oven));
    assert_eq!(chef, before);
    assert!(chef.buy(Knife));
    assert_eq!((chef.wallet, chef.stock(Knife)), (Coins(0), 2));
}

#[test]
fn a_jar_pays_for_the_round_that_uses_it_and_an_empty_storage_does_nothing() {
    let mut chef = Progress::default();
    chef.buy(Sauce);
    assert!(chef.usual_upgrades().has(Sauce));
    chef.serves(campaign::stage(1), with(&[Sauce, Knife]), 1);
    assert_eq!((chef.wallet, chef.stock(Sauce)), (Coins(110 + 35), 0));
    chef.serves(campaign::stage(1), with(&[Sauce]), 1);
    assert_eq!(chef.wallet, Coins(145 + 25));
}

#[test]
fn a_name_is_kept_whole_or_refused_whole() {
    let mut chef = Progress::default();
    assert_eq!(chef.rename(&format!(" {NAME}\r\n")), Ok(()));
    let long = "👩🏽‍🍳".repeat(MAX_NAME_BYTES / 15 + 1);
    assert_eq!(chef.rename(&long), Err(BadName::TooLong));
    for invisible in [
        "\u{200b}\u{200b}",
        "\u{2060} \u{feff}",
        "\u{3164}",
        "\u{2800}",
    ] {
        assert_eq!(chef.rename(invisible), Err(BadName::Invisible));
    }
    assert_eq!(chef.name(), Some(NAME));
    assert_eq!(chef.rename("  "), Ok(()));
    assert_eq!(chef.name(), None);
}

fn daily(chef: &mut Progress, day: u32, played_on: u32, orders: u32) -> bool {
    let cook = |round: &mut _| serve(round, orders);
    let receipt = chef.round(Day(day).stage(), plain(), Day(played_on), &cook);
    receipt.first_try
}

#[test]
fn only_the_first_try_at_a_daily_counts_even_if_it_is_left_at_once() {
    let mut chef = Progress::default();
    assert!(daily(&mut chef, 10, 10, 0));
    assert!(!daily(&mut chef, 10, 10, 5));
    assert_eq!(chef.calendar.first_try(Day(10)).unwrap().orders, 0);
    assert_eq!(chef.calendar.streak(Day(10)), 0);
}

#[test]
fn a_streak_waits_for_today_and_ends_with_a_missed_day() {
    let mut chef = Progress::default();
    for day in 10..13 {
        daily(&mut chef, day, day, 1);
    }
    let streaks = [12, 13, 14].map(|today| chef.calendar.streak(Day(today)));
    assert_eq!(streaks, [3, 3, 0]);
    assert!(daily(&mut chef, 13, 14, 1), "a past day can be played");
    daily(&mut chef, 14, 14, 1);
    assert_eq!(chef.calendar.streak(Day(14)), 1);
    assert_eq!(chef.calendar.longest_streak(), 3);
}

#[test]
fn a_daily_that_runs_past_midnight_keeps_the_date_it_began_on() {
    let mut tab = Browser::default().tab();
    tab.today = Day(10);
    let (claim, mut round) = tab.begin(Day(10).stage(), assisted());
    serve(&mut round, 2);
    tab.bank(claim, &round);
    tab.today = Day(11);
    tab.run(Command::EndCurrent);
    let calendar = &tab.saved.progress.calendar;
    assert_eq!(calendar.streak(Day(11)), 1);
    assert!(calendar.first_try(Day(10)).unwrap().assisted);
    assert_eq!(calendar.first_try(Day(11)), None);
}

#[test]
fn daily_rush_and_players_packs_take_no_upgrades() {
    let mut chef = Progress::default();
    chef.buy(Oven);
    for stage in [TODAY.stage(), rush::stage(), homemade()] {
        let round = chef.begin(RoundId(1), stage, with(&[Oven]), TODAY).unwrap();
        assert!(round.options().upgrades.is_empty());
    }
    assert_eq!(chef.stock(Oven), 1);
}

#[test]
fn the_rush_table_keeps_the_ten_best_of_each_class() {
    let mut chef = Progress::default();
    assert_eq!(chef.serves(rush::stage(), plain(), 0).rush_place, None);
    chef.serves(rush::stage(), assisted(), 1);
    for orders in 2..=12 {
        assert_eq!(
            chef.serves(rush::stage(), plain(), orders).rush_place,
            Some(1)
        );
    }
    assert_eq!(chef.serves(rush::stage(), plain(), 1).rush_place, None);
    assert_eq!(chef.serves(rush::stage(), plain(), 11).rush_place, Some(3));
    let orders =
        |class| -> Vec<u32> { chef.rush_table(class).map(|run| run.mark.orders).collect() };
    let table: [u32; RUSH_TABLE] = [12, 11, 11, 10, 9, 8, 7, 6, 5, 4];
    assert_eq!(orders(Class::Plain), table);
    assert_eq!(orders(Class::Assisted), [1]);
}

#[test]
fn a_players_pack_has_its_own_stars_and_touches_nothing_else() {
    let mut chef = Progress::default();
    chef.serves(homemade(), plain(), 20);
    assert_eq!(chef.stars("lunch", 1), 3);
    assert_eq!((chef.all_stars(), chef.crowns()), (0, 0));
    chef.records.clear();
    assert_eq!(chef, Progress::default());
}

#[test]
fn an_oven_is_not_spent_on_a_round_with_no_clock() {
    let (mut chef, mut options) = (Progress::default(), with(&[Oven, Knife]));
    assert!(chef.buy(Oven) && chef.buy(Knife));
    options.assists.clock_pct = 0;
    chef.serves(campaign::stage(1), options, 1);
    assert_eq!(Upgrade::ALL.map(|upgrade| chef.stock(upgrade)), [1, 0, 0]);
}
