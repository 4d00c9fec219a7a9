//! The save through reloads, second tabs, damage and full storage.

use crate::chef::*;
use chefdash_app::store::{MemoryStorage, Storage, Trouble};
use chefdash_career::progress::{Class, Progress};
use chefdash_formats::v1::save::{Control, History, InHand, Library, Part, Settings, history};
use chefdash_formats::{PackFile, ReplayFile};
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Stage, campaign, rush};
use chefdash_rules::round::upgrades::Upgrade::{Knife, Oven};
use chefdash_rules::sim::{self, Player};

#[test]
fn each_serve_pays_once_through_a_reload_and_a_resume() {
    let storage = MemoryStorage::default();
    let save = tab(&storage);
    save.change(|progress: &mut Progress| progress.buy(Knife));
    let begun = save.begin_round(1, campaign::stage(1), with(&[Knife]), TODAY);
    let (claim, mut round) = begun.unwrap();
    serve(&mut round, 1);
    save.bank_round(claim, &round);
    save.bank_round(claim, &round);
    slip(&mut round);
    serve(&mut round, 1);
    // The tab dies after it has kept the second serve, and before it has paid for it.
    save.keep_round(claim, &round);

    let save = tab(&storage);
    assert_eq!(wallet(&save), 120 + 50);
    let (claim, mut resumed) = save.resume_round(2).unwrap();
    assert_eq!(resumed, round);
    serve(&mut resumed, 1);
    resumed.leave(resumed.now());
    assert!(save.settle_round(claim, &resumed, TODAY).is_some());
    assert!(save.settle_round(claim, &resumed, TODAY).is_none());
    let progress: Progress = save.load();
    assert_eq!(progress.wallet.0, 120 + 50 + 25 + 50);
    assert_eq!((progress.totals.rounds, progress.totals.orders), (1, 3));
    assert!(save.resume_round(3).is_none());
}

#[test]
fn only_the_tab_that_resumed_last_goes_on() {
    let storage = MemoryStorage::default();
    let (first, second) = (tab(&storage), tab(&storage));
    let (old, mut round) = first
        .begin_round(1, campaign::stage(1), plain(), TODAY)
        .unwrap();
    let (new, _) = second.resume_round(2).unwrap();
    serve(&mut round, 2);
    assert!(!first.bank_round(old, &round) && second.holds(new));
    assert!(first.settle_round(old, &round, TODAY).is_none());
    assert_eq!(wallet(&second), 150);
}

#[test]
fn starting_a_round_ends_the_one_in_hand_and_keeps_what_it_earned() {
    let storage = MemoryStorage::default();
    let first = tab(&storage);
    let (claim, mut round) = first
        .begin_round(1, campaign::stage(1), plain(), TODAY)
        .unwrap();
    serve(&mut round, 1);
    first.keep_round(claim, &round);
    tab(&storage).level(2, 0);
    assert!(!first.holds(claim));
    assert_eq!(wallet(&first), 175);
}

#[test]
fn two_tabs_that_buy_and_play_in_turn_undo_nothing() {
    let storage = MemoryStorage::default();
    let (first, mut second) = (tab(&storage), tab(&storage));
    let (claim, mut round) = first
        .begin_round(1, campaign::stage(1), plain(), TODAY)
        .unwrap();
    second.change(|progress: &mut Progress| progress.buy(Oven));
    serve(&mut round, 3);
    first.settle_round(claim, &round, TODAY);
    second.level(2, 1);
    first.change(|progress: &mut Progress| progress.buy(Knife));
    let progress: Progress = second.load();
    assert_eq!(progress.wallet.0, 150 - 50 + 150 + 25 - 30);
    assert_eq!((progress.stock(Oven), progress.stock(Knife)), (1, 1));
    assert_eq!(progress.all_stars(), 4);
}

#[test]
fn history_keeps_the_best_of_each_class_and_the_latest_rounds() {
    let mut save = tab(&MemoryStorage::default());
    save.level(1, 5);
    for _ in 0..30 {
        save.serves(campaign::stage(1), assisted(), 2);
    }
    let kept: History = save.load();
    assert_eq!((kept.bests.len(), kept.latest.len()), (2, history::LATEST));
    let best = kept.best(campaign::ID, 1, Class::Plain).unwrap();
    assert_eq!(best.replay().unwrap().play().outcome().orders, 5);
}

#[test]
fn a_key_that_is_in_use_swaps_with_the_old_one() {
    let mut settings = Settings::default();
    settings.bind(Control::Pause, "KeyQ");
    assert_eq!(settings.control("KeyQ"), Some(Control::Pause));
    assert_eq!(settings.control("Escape"), Some(Control::Place(0)));
    settings.reset_keys();
    assert_eq!(settings, Settings::default());
}

#[test]
fn a_damaged_save_loads_its_last_good_copy_and_every_damaged_text_is_kept() {
    let storage = MemoryStorage::default();
    tab(&storage).level(1, 3);
    let good = storage.get(Progress::KEY).unwrap();
    let damages = [
        good[..good.len() / 2].to_owned(),
        good.replace("\"stars\":3", "\"stars\":9"),
        good.replace("\"calendar\":[]", "\"calendar\":[[0,1,0,0,1,1]]"),
        String::new(),
    ];
    for damaged in &damages {
        storage.set(Progress::KEY, damaged).unwrap();
        let mut save = tab(&storage);
        assert_eq!(
            (wallet(&save), save.trouble()),
            (300, Some(Trouble::Restored))
        );
        save.level(1, 0);
    }
    for (number, damaged) in (1..).zip(damages) {
        let place = format!("chefdash.progress.damaged.{number}");
        assert_eq!(storage.get(&place), Some(damaged));
    }
}

#[test]
fn damaged_text_with_no_good_copy_is_set_aside_before_anything_is_written() {
    let storage = MemoryStorage::default();
    storage.set(Progress::KEY, "{oops").unwrap();
    let save = tab(&storage);
    save.put(&Progress::default());
    assert_eq!(save.trouble(), Some(Trouble::Lost));
    assert_eq!(storage.get("chefdash.progress.damaged.1").unwrap(), "{oops");
}

#[test]
fn damaged_text_that_has_no_room_to_move_stays_where_it_is() {
    let (storage, damaged) = (MemoryStorage::default(), "?".repeat(5000));
    storage.set(Progress::KEY, &damaged).unwrap();
    storage.limit(Some(9000));
    let mut save = tab(&storage);
    save.level(1, 3);
    assert_eq!(
        (wallet(&save), save.trouble()),
        (300, Some(Trouble::NotSaving))
    );
    assert_eq!(storage.get(Progress::KEY), Some(damaged));
}

#[test]
fn a_newer_save_is_left_untouched_while_the_game_plays_on() {
    let storage = MemoryStorage::default();
    storage
        .set(Progress::KEY, r#"{"format":2,"gems":9}"#)
        .unwrap();
    let before = contents(&storage);
    let mut save = tab(&storage);
    save.level(1, 3);
    assert_eq!((wallet(&save), save.trouble()), (300, Some(Trouble::Newer)));
    save.reset();
    assert_eq!(contents(&storage), before);
}

#[test]
fn with_storage_blocked_the_game_plays_and_saves_once_it_can() {
    let storage = MemoryStorage::default();
    storage.limit(Some(0));
    let mut save = tab(&storage);
    save.level(1, 3);
    save.level(2, 1);
    assert_eq!(
        (wallet(&save), save.trouble()),
        (325, Some(Trouble::NotSaving))
    );
    storage.limit(None);
    save.change(|settings: &mut Settings| settings.muted = true);
    assert_eq!((wallet(&tab(&storage)), save.trouble()), (325, None));
}

#[test]
fn on_a_full_storage_replays_give_way_before_progress() {
    let storage = MemoryStorage::default();
    let mut save = tab(&storage);
    for _ in 0..20 {
        save.level(1, 20);
    }
    storage.limit(Some(storage.size()));
    for level in 2..=20 {
        save.level(level, 15);
    }
    assert_eq!(save.trouble(), Some(Trouble::Trimmed));
    assert_eq!(tab(&storage).load::<Progress>().all_stars(), 60);
    assert!(save.load::<History>().latest.len() < history::LATEST);
}

#[test]
fn a_pack_takes_the_room_of_backups_and_never_that_of_replays() {
    let storage = MemoryStorage::default();
    let save = veteran(&storage);
    let (before, mut pack) = (save.load::<History>(), campaign::pack());
    let size = pack.to_json().len();
    storage.limit(Some(storage.size() + size * 6));
    let added = (1..).take_while(|&target| {
        pack.levels[0].target = target;
        save.add_pack(&pack).is_ok()
    });
    assert!(added.count() >= 5);
    assert_eq!(
        (tab(&storage).load::<History>(), save.trouble()),
        (before, None)
    );
}

#[test]
fn replays_are_not_given_up_for_something_that_still_would_not_fit() {
    let storage = MemoryStorage::default();
    let save = veteran(&storage);
    let before: History = save.load();
    storage.limit(Some(storage.size()));
    save.change(|library: &mut Library| library.drafts[0].json = " ".repeat(100_000));
    assert_eq!(save.trouble(), Some(Trouble::NotSaving));
    assert_eq!(tab(&storage).load::<History>(), before);
}

#[test]
fn after_10_000_rounds_the_save_is_under_1_mib() {
    let mut levels = Vec::from_iter((1..=campaign::LEVELS).map(campaign::stage));
    for (restaurant, pack) in chefdash_formats::tour() {
        levels.extend(
            pack.levels
                .into_iter()
                .map(|level| Stage::new(restaurant.id, level)),
        );
    }
    // The parts are changed as a save changes them, and stored once: a test build reads JSON slowly.
    let (mut progress, mut history) = (Progress::default(), History::default());
    for number in 0..10_000 {
        let (turn, day) = (number / 5, Day(1 + number / 5));
        let level = levels[(turn * 2 + number % 2) as usize % levels.len()].clone();
        let stage = match number % 5 {
            0 => day.stage(),
            1 => rush::stage(),
            2 => Stage::new(
                &format!("pack-{}", turn % 23),
                campaign::level(1 + turn % 20).unwrap(),
            ),
            _ if progress.is_open(&level.pack, level.level.id) => level,
            _ => campaign::stage(1),
        };
        progress.buy(Oven);
        let mut options = [plain(), with(&[Oven]), assisted()][(turn / 30 % 3) as usize];
        options.seed = number;
        let id = chefdash_career::progress::RoundId(number);
        let mut round = progress.begin(id, stage, options, day).unwrap();
        sim::Cook::new(Player::Expert, number).finish(&mut round);
        progress.settle(id, &round);
        history.keep(&round, day.0);
    }
    let storage = MemoryStorage::default();
    let mut save = tab(&storage);
    save.put(&progress);
    save.put(&history);
    save.level(1, 3);
    println!("after 10,000 rounds: {} bytes", storage.size());
    assert_eq!(
        (progress.all_stars(), progress.calendar.tries().len()),
        (180, 2000)
    );
    assert!(storage.size() < 1 << 20);
    assert!(storage.get(InHand::KEY).unwrap().len() < 100);

    // The benchmark times taps on top of this save.
    let parts = [Progress::KEY, History::KEY].map(|key| (key, storage.get(key)));
    let place = concat!(env!("CARGO_TARGET_TMPDIR"), "/veteran.json");
    std::fs::write(place, serde_json::to_string(&parts).unwrap()).unwrap();
}
