//! Where Play leads, judged by simulated players who press nothing else.

use crate::chef::*;
use chefdash_app::play::NextUp;
use chefdash_app::store::Saved;
use chefdash_career::progress::{LevelRecord, Progress};
use chefdash_rules::content::level::Pack;
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::modes::guest_stops::{self, GUEST_STOPS};
use chefdash_rules::modes::tour::{self, RESTAURANTS};
use chefdash_rules::modes::truck::{self, Setup};
use chefdash_rules::modes::{Mode, PackId, Stage, campaign, rush};
use chefdash_rules::round::{Options, Round};
use chefdash_rules::sim::{SimulatedCook, SimulatedPlayer};
use std::rc::Rc;
use std::sync::LazyLock;

static PACKS: LazyLock<Vec<(&str, Pack)>> = LazyLock::new(|| {
    let tour = chefdash_formats::tour().map(|(restaurant, pack)| (restaurant.id, pack));
    let others = [
        (campaign::ID, campaign::pack()),
        (guest_stops::ID, chefdash_formats::guest_stops()),
    ];
    tour.chain(others).collect()
});

fn stage_of(next: &NextUp) -> Stage {
    match next {
        NextUp::Level(pack, level) | NextUp::Crown(pack, level) => {
            let (id, levels) = PACKS.iter().find(|(id, _)| *id == pack.as_str()).unwrap();
            Stage::new(*id, levels.level(*level).unwrap().clone())
        }
        NextUp::Daily(day) => day.stage(),
        NextUp::Truck(setup) => setup.stage(),
        NextUp::Rush => rush::stage(),
    }
}

fn assert_open_and_unearned(next: &NextUp, progress: &Progress) {
    let is_right = match next {
        NextUp::Level(pack, level) => {
            progress.is_open(pack, *level) && progress.stars(pack, *level) == 0
        }
        NextUp::Crown(pack, level) => {
            progress.is_open(pack, *level) && !progress.record(pack, *level).unwrap().crown
        }
        NextUp::Daily(day) => progress.calendar.first_try(*day).is_none(),
        NextUp::Truck(setup) => {
            progress.can_drive(*setup) && progress.truck_wins().all(|won| won != *setup)
        }
        NextUp::Rush => true,
    };
    assert!(is_right, "{next:?} is locked or finished");
}

/// Presses Play once, and cooks the round with `cook`.
fn press_play(saved: &mut Saved, seed: u32, cook: &dyn Fn(&mut Round)) -> Stage {
    let next = NextUp::of(saved, TODAY);
    assert_open_and_unearned(&next, &saved.progress);
    let (stage, history) = (
        stage_of(&next),
        std::cell::RefCell::new(Rc::make_mut(&mut saved.history)),
    );
    Rc::make_mut(&mut saved.progress).round(
        stage.clone(),
        Options::seeded(seed),
        TODAY,
        &|round| {
            cook(round);
            history.borrow_mut().keep(round, TODAY.0);
        },
    );
    stage
}

fn journey(player: SimulatedPlayer, career: u32, rounds: u32) -> Vec<Stage> {
    let mut saved = Saved::default();
    Vec::from_iter((0..rounds).map(|round| {
        let seed = career * 1000 + round;
        press_play(&mut saved, seed, &|round| {
            SimulatedCook::new(player, seed).finish(round)
        })
    }))
}

fn longest_run<T: PartialEq>(stages: &[Stage], kind: impl Fn(&Stage) -> T) -> usize {
    let runs = stages.chunk_by(|one, next| kind(one) == kind(next));
    runs.map(<[_]>::len).max().unwrap()
}

fn dish_and_twists(stage: &Stage) -> (Mode, Dish, Vec<&'static str>) {
    let mode = if stage.level.endless {
        stage.mode()
    } else {
        Mode::Campaign
    };
    (
        mode,
        stage.level.dish,
        stage.level.twists.on().map(|twist| twist.id).collect(),
    )
}

fn assert_early_variety(stages: &[Stage]) {
    let has = |rounds: usize, what: &dyn Fn(&Stage) -> bool| stages[..rounds].iter().any(what);
    assert!(has(4, &|stage| stage.level.dish != Dish::Burger));
    assert!(has(6, &|stage| stage
        .level
        .twists
        .line
        .is_some_and(|line| line.spots == 2)));
    assert!(has(9, &|stage| stage.level.twists.fight.is_some()));
}

#[test]
fn a_player_who_only_presses_play_meets_everything_early_and_nothing_five_times_running() {
    for player in [SimulatedPlayer::Novice, SimulatedPlayer::Typical] {
        for career in 0..12 {
            let stages = journey(player, career, 110);
            assert_early_variety(&stages);
            assert!(
                longest_run(&stages, dish_and_twists) <= 4,
                "{player:?} {career}"
            );
            // The campaign and the Tour take turns until the Daily's turn comes.
            let daily = stages
                .iter()
                .position(|stage| stage.mode() == Mode::Daily)
                .unwrap();
            assert!(daily >= 20 + 48 + 3, "{player:?} {career}: {daily}");
            assert!(
                longest_run(&stages[..daily], Stage::mode) <= 4,
                "{player:?} {career}"
            );
            assert_eq!(stages[daily + 1].mode(), Mode::Truck);
        }
    }
}

#[test]
fn a_player_who_only_ever_wins_one_star_still_gets_variety() {
    let mut saved = Saved::default();
    let stages =
        Vec::from_iter((0..60).map(|seed| press_play(&mut saved, seed, &|round| serve(round, 1))));
    assert_early_variety(&stages);
    assert!(longest_run(&stages, dish_and_twists) <= 4);
}

#[test]
fn a_guest_stop_gates_nothing() {
    let mut saved = Saved::default();
    for seed in 0..2 {
        press_play(&mut saved, seed, &|round| serve(round, 1));
    }
    assert!(saved.progress.is_open(campaign::ID, 3));
    let stars = saved.progress.all_stars();
    let mut won = saved.clone();
    assert_eq!(
        press_play(&mut won, 2, &|round| serve(round, 5)).pack,
        PackId::GuestStops
    );
    assert_eq!(won.progress.all_stars(), stars);
    press_play(&mut saved, 2, &slip);
    for saved in [saved, won] {
        assert_eq!(
            NextUp::of(&saved, TODAY),
            NextUp::Level(PackId::Campaign, 3)
        );
    }
}

#[test]
fn the_guest_stops_table_agrees_with_their_levels_and_a_novice_passes_each() {
    let pack = chefdash_formats::guest_stops();
    assert_eq!(pack.levels.len(), GUEST_STOPS.len());
    for (stop, level) in GUEST_STOPS.iter().zip(pack.levels) {
        assert_eq!((stop.level, stop.dish), (level.id, level.dish));
        let stage = Stage::new(guest_stops::ID, level);
        let chances = |player| chefdash_rules::sim::star_chances(&stage, player, false, 300);
        let (novice, typical) = (
            chances(SimulatedPlayer::Novice),
            chances(SimulatedPlayer::Typical),
        );
        assert!(
            novice[0] >= 98 && typical[2] >= 80,
            "{}: {novice:?} {typical:?}",
            stop.level
        );
    }
}

#[test]
fn after_the_levels_come_the_daily_the_truck_the_crowns_and_at_last_rush() {
    let record = |pack: &str, level, stars| LevelRecord {
        pack: pack.into(),
        level,
        stars,
        crown: true,
        bests: Vec::new(),
    };
    let mut progress = Progress::default();
    progress
        .records
        .extend((1..=campaign::LEVELS).map(|level| record(campaign::ID, level, 1)));
    for restaurant in &RESTAURANTS {
        progress
            .records
            .extend((1..=tour::LEVELS).map(|level| record(restaurant.id, level, 1)));
    }
    let next = |progress: &Progress| {
        NextUp::of(
            &Saved {
                progress: progress.clone().into(),
                ..Saved::default()
            },
            TODAY,
        )
    };
    progress.records[6].crown = false;
    assert_eq!(next(&progress), NextUp::Daily(TODAY));
    progress.serves(TODAY.stage(), plain(), 1);
    assert_eq!(next(&progress), NextUp::Truck(Setup::NEWEST));
    progress
        .records
        .push(record(truck::ID, Setup::NEWEST.id(), 3));
    assert_eq!(next(&progress), NextUp::Crown(PackId::Campaign, 7));
    progress.records[6].crown = true;
    assert_eq!(
        next(&progress),
        NextUp::Truck(Setup {
            menu: 1,
            ..Setup::NEWEST
        })
    );
    progress
        .records
        .extend(Setup::all().map(|setup| record(truck::ID, setup.id(), 3)));
    assert_eq!(next(&progress), NextUp::Rush);
}

#[test]
fn retrying_a_passed_level_does_not_lead_a_newcomer_away_from_the_campaign() {
    let mut saved = Saved::default();
    let first = press_play(&mut saved, 0, &|round| serve(round, 3));
    for seed in 1..6 {
        let mut retry = Round::new(first.clone(), Options::seeded(seed));
        SimulatedCook::new(SimulatedPlayer::Typical, seed).finish(&mut retry);
        Rc::make_mut(&mut saved.history).keep(&retry, TODAY.0);
    }
    assert_eq!(
        NextUp::of(&saved, TODAY),
        NextUp::Level(PackId::Campaign, 2)
    );
}
