//! Tests that a Food Truck run is in doubt until its last shift, and that its choices matter.

use chefdash_rules::modes::rush;
use chefdash_rules::modes::truck::{MAX_RECIPES, MENUS, MIN_RECIPES, RANKS, Setup};
use chefdash_rules::sim::SimulatedPlayer::{self, Expert, Novice, Typical};
use chefdash_rules::sim::{Picker, SEED, Trial, TruckFigures};
use std::sync::LazyLock;

const RUNS: u32 = 400;

fn figures(player: SimulatedPlayer, picker: Picker) -> TruckFigures {
    TruckFigures::measure(Setup::NEWEST, player, picker, RUNS, SEED)
}

static PLANNED: LazyLock<TruckFigures> = LazyLock::new(|| figures(Typical, Picker::Planner));

#[test]
fn typical_hands_win_about_half_with_a_plan_and_seldom_without() {
    let (planned, random) = (
        PLANNED.wins_pct(),
        figures(Typical, Picker::Random).wins_pct(),
    );
    assert!(
        (40..=70).contains(&planned) && random < 15,
        "{planned} and {random}"
    );
}

#[test]
fn novice_hands_with_a_plan_beat_expert_hands_without() {
    let (novice, expert) = (
        figures(Novice, Picker::Planner).wins_pct(),
        figures(Expert, Picker::Random).wins_pct(),
    );
    assert!(novice > expert, "{novice} and {expert}");
}

#[test]
fn no_shift_is_a_formality() {
    let [median, high] =
        [50, 90].map(|percentile| PLANNED.takings_over_quota(percentile).map(Option::unwrap));
    assert!(
        median.iter().all(|ratio| (1.1..=3.0).contains(ratio)),
        "{median:?}"
    );
    assert!(high.iter().all(|&ratio| ratio < 10.0), "{high:?}");
}

#[test]
fn the_truck_is_still_being_built_and_the_run_still_lost_near_the_end() {
    assert!(PLANNED.slots_full_at_shop() >= 4);
    assert!(PLANNED.late_buyers_pct() > 50);
    assert!(PLANNED.late_losses_pct() > 50);
}

#[test]
fn at_least_five_builds_win_and_no_gadget_is_in_over_35_percent_of_the_wins() {
    let all_wins: u32 = PLANNED.wins_by_build.values().sum();
    let common_builds = PLANNED
        .wins_by_build
        .values()
        .filter(|&&wins| wins * 20 >= all_wins);
    assert!(common_builds.count() >= 5, "{:?}", PLANNED.wins_by_build);
    assert!(PLANNED.commonest_gadget_pct() <= 35);
}

#[test]
fn the_planner_wins_about_as_often_with_a_wide_menu_as_with_a_narrow_one() {
    let [narrow, wide] = [MIN_RECIPES, MAX_RECIPES - 1]
        .map(|size| PLANNED.wins_by_menu_size[&size] + PLANNED.wins_by_menu_size[&(size + 1)]);
    assert!(
        narrow < wide * 2 && wide < narrow * 2,
        "{narrow} and {wide}"
    );
}

#[test]
fn the_planner_finds_every_gadget_worth_buying_at_times() {
    for gadget in Setup::NEWEST.rules().gadgets {
        assert!(PLANNED.times_held.contains_key(gadget.id), "{}", gadget.id);
    }
}

#[test]
fn no_fixed_plan_beats_the_planner() {
    for picker in Picker::FIXED_PLANS {
        let wins = figures(Typical, picker).wins_pct();
        assert!(wins <= PLANNED.wins_pct(), "{picker:?}: {wins}");
    }
}

#[test]
fn every_menu_can_be_won_with() {
    for (menu, starting_menu) in MENUS.iter().enumerate().skip(1) {
        let wins = TruckFigures::measure(
            Setup {
                menu,
                ..Setup::NEWEST
            },
            Typical,
            Picker::Planner,
            60,
            SEED,
        )
        .wins_pct();
        assert!((30..=75).contains(&wins), "{}: {wins}", starting_menu.id);
    }
}

#[test]
fn an_expert_who_plans_wins_the_top_rank_now_and_then() {
    let top = Setup {
        rank: RANKS,
        ..Setup::NEWEST
    };
    let wins = TruckFigures::measure(top, Expert, Picker::Planner, 100, SEED).wins_pct();
    assert!((10..=40).contains(&wins), "{wins}");
}

#[test]
fn it_pays_into_the_wallet_about_as_rush_does() {
    for player in SimulatedPlayer::ALL {
        let rate = |stage, rounds| Trial::new(&stage, player, rounds).coins_per_minute();
        let (truck, rush) = (rate(Setup::NEWEST.stage(), 40), rate(rush::stage(), 1000));
        println!(
            "{}, coins a minute: Truck {truck}, Rush {rush}",
            player.id()
        );
        assert!((65..=135).contains(&(truck * 100 / rush)));
    }
}
