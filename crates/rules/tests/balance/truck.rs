//! Tests that the choices in the Food Truck's shop matter.

use chefdash_rules::modes::rush;
use chefdash_rules::modes::truck::{Deal, Family, GADGETS, Gadget, MENUS, RANKS, Run, Setup};
use chefdash_rules::round::{Input, Round};
use chefdash_rules::sim::{Picker, SimulatedPlayer, Trial};
use std::collections::BTreeMap;
use std::sync::LazyLock;

fn played(setup: Setup, player: SimulatedPlayer, picker: Picker, runs: u32) -> Vec<Round> {
    let stage = setup.stage();
    Trial {
        picker,
        ..Trial::new(&stage, player, runs)
    }
    .played()
    .collect()
}

static PLANNED: LazyLock<Vec<Round>> =
    LazyLock::new(|| played(Setup::FIRST, SimulatedPlayer::Typical, Picker::Planner, 400));

fn wins(rounds: &[Round]) -> impl Iterator<Item = &Run> {
    rounds
        .iter()
        .filter_map(Round::run)
        .filter(|run| run.is_won())
}

fn wins_pct(rounds: &[Round]) -> f64 {
    wins(rounds).count() as f64 * 100.0 / rounds.len() as f64
}

fn holds(run: &Run, gadget: &Gadget) -> bool {
    run.gadgets.iter().any(|owned| owned.gadget == gadget)
}

#[test]
fn typical_hands_win_about_half_with_a_plan_and_seldom_without() {
    let random = wins_pct(&played(
        Setup::FIRST,
        SimulatedPlayer::Typical,
        Picker::Random,
        400,
    ));
    assert!(
        (40.0..=70.0).contains(&wins_pct(&PLANNED)),
        "{}",
        wins_pct(&PLANNED)
    );
    assert!(random < 15.0, "{random}");
}

#[test]
fn novice_hands_with_a_plan_beat_expert_hands_without() {
    let novice = wins_pct(&played(
        Setup::FIRST,
        SimulatedPlayer::Novice,
        Picker::Planner,
        400,
    ));
    let expert = wins_pct(&played(
        Setup::FIRST,
        SimulatedPlayer::Expert,
        Picker::Random,
        400,
    ));
    assert!(novice > expert, "{novice} and {expert}");
}

/// A truck's build is the family of gadgets that it has most of. A truck with a tie has no build.
#[test]
fn at_least_four_builds_win() {
    let mut builds = BTreeMap::<Family, u32>::new();
    for run in wins(&PLANNED) {
        let mut held = BTreeMap::<Family, u32>::new();
        for owned in &run.gadgets {
            *held.entry(owned.gadget.family()).or_default() += 1;
        }
        let most = held.values().max().copied();
        held.retain(|_, count| Some(*count) == most);
        if let [family] = Vec::from_iter(held.into_keys())[..] {
            *builds.entry(family).or_default() += 1;
        }
    }
    println!("wins by build: {builds:?}");
    assert!(builds.values().filter(|&&wins| wins >= 3).count() >= 4);
}

#[test]
fn no_gadget_is_in_over_half_of_the_wins() {
    let shares = GADGETS.iter().map(|gadget| {
        let with = wins(&PLANNED).filter(|run| holds(run, gadget)).count();
        (with * 100 / wins(&PLANNED).count(), gadget.id)
    });
    let (share, id) = shares.max().unwrap();
    println!("{id} is in {share}% of the wins");
    assert!(share <= 50);
}

#[test]
fn the_planner_finds_every_gadget_worth_buying_at_times() {
    let mut bought = BTreeMap::from_iter(GADGETS.iter().map(|gadget| (gadget.id, 0)));
    for whole in PLANNED.iter() {
        let mut round = Round::new(whole.stage().clone(), *whole.options());
        for &(at, input) in &whole.replay().inputs {
            round.input(at, input);
            if let (Input::Deal(Deal::Buy(_)), Some(run)) = (input, round.run()) {
                *bought
                    .get_mut(run.gadgets.last().unwrap().gadget.id)
                    .unwrap() += 1;
            }
        }
    }
    println!("times bought: {bought:?}");
    assert!(bought.values().all(|&times| times > 0));
}

#[test]
fn every_menu_can_be_won_with_and_the_top_rank_is_harder() {
    let rate = |rank, menu| {
        wins_pct(&played(
            Setup {
                rank,
                menu,
                ..Setup::FIRST
            },
            SimulatedPlayer::Typical,
            Picker::Planner,
            80,
        ))
    };
    for (menu, starting_menu) in MENUS.iter().enumerate().skip(1) {
        let wins = rate(1, menu);
        assert!(
            (25.0..=80.0).contains(&wins),
            "{}: {wins}",
            starting_menu.id
        );
    }
    let top = rate(RANKS, 0);
    assert!(top > 0.0 && top < wins_pct(&PLANNED) / 2.0, "{top}");
}

#[test]
fn it_pays_into_the_wallet_about_as_rush_does() {
    for player in SimulatedPlayer::ALL {
        let rate = |stage, rounds| Trial::new(&stage, player, rounds).coins_per_minute();
        let (truck, rush) = (rate(Setup::FIRST.stage(), 40), rate(rush::stage(), 1000));
        println!(
            "{}, coins a minute: Truck {truck}, Rush {rush}",
            player.id()
        );
        assert!((65..=135).contains(&(truck * 100 / rush)));
    }
}
