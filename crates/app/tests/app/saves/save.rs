//! The save through reloads, second tabs, damage and refused writes.

use crate::browser::*;
use crate::chef::*;
use chefdash_app::store::{Answer, Command, DatabaseFailure, NotAdded, Storage, Trouble};
use chefdash_career::progress::{Class, Progress};
use chefdash_formats::save::{Control, History, Settings, history, migration};
use chefdash_rules::modes::daily::Day;
use chefdash_rules::modes::{Stage, campaign, rush};
use chefdash_rules::round::upgrades::Upgrade::{Knife, Oven};
use chefdash_rules::sim::{self, SimulatedPlayer};

#[test]
fn each_serve_pays_once_through_a_reload_and_a_resume() {
    let browser = Browser::default();
    let mut tab = browser.tab();
    tab.run(Command::Buy(Knife));
    let (claim, mut round) = tab.begin(campaign::stage(1), with(&[Knife]));
    serve(&mut round, 1);
    tab.bank(claim, &round);
    tab.bank(claim, &round);
    slip(&mut round);
    serve(&mut round, 1);
    // The tab closes, and that aborts the transaction for the second serve.
    browser.fail(Some(DatabaseFailure::Full));
    tab.bank(claim, &round);
    browser.fail(None);

    let mut tab = browser.tab();
    assert_eq!(tab.wallet(), 120 + 50 + 25);
    let Answer::Resumed(claim, mut resumed) = tab.run(Command::Resume(2)) else {
        panic!("no current round")
    };
    assert_eq!(*resumed, round);
    serve(&mut resumed, 1);
    assert!(tab.settle(claim, &resumed).is_some());
    assert!(tab.settle(claim, &resumed).is_none());
    let progress = &browser.tab().saved.progress;
    assert_eq!(progress.wallet.0, 120 + 50 + 25 + 50);
    assert_eq!((progress.totals.rounds, progress.totals.orders), (1, 3));
    assert!(matches!(tab.run(Command::Resume(3)), Answer::Refused));
}

#[test]
fn only_the_tab_that_resumed_last_goes_on() {
    let browser = Browser::default();
    let (mut first, mut second) = (browser.tab(), browser.tab());
    let (claim, mut round) = first.begin(campaign::stage(1), plain());
    second.run(Command::Resume(2));
    serve(&mut round, 2);
    assert!(!first.bank(claim, &round) && first.settle(claim, &round).is_none());
    assert_eq!(browser.tab().wallet(), 150);
}

#[test]
fn starting_a_round_ends_the_current_one_and_keeps_what_it_earned() {
    let browser = Browser::default();
    let mut first = browser.tab();
    let (claim, mut round) = first.begin(campaign::stage(1), plain());
    serve(&mut round, 1);
    first.run(Command::Keep {
        claim,
        round: round.clone().into(),
        bank: false,
    });
    browser.tab().level(2, 0);
    assert!(!first.bank(claim, &round));
    assert_eq!(browser.tab().wallet(), 175);
}

#[test]
fn two_tabs_that_buy_and_play_in_turn_undo_nothing() {
    let browser = Browser::default();
    let (mut first, mut second) = (browser.tab(), browser.tab());
    let (claim, mut round) = first.begin(campaign::stage(1), plain());
    second.run(Command::Buy(Oven));
    serve(&mut round, 3);
    first.settle(claim, &round);
    second.level(2, 1);
    first.run(Command::Buy(Knife));
    let progress = &first.saved.progress;
    assert_eq!(progress.wallet.0, 150 - 50 + 150 + 25 - 30);
    assert_eq!((progress.stock, progress.all_stars()), ([1, 1, 0], 4));
}

#[test]
fn a_command_writes_only_the_records_that_it_changes() {
    let browser = Browser::default();
    let mut tab = veteran(&browser);
    // Rereading outside a round is what writes the last good copy.
    tab.run(Command::Reread);
    let (before, id) = (browser.rows(), tab.saved.library.drafts[0].id.clone());
    tab.run(Command::KeepDraft(id.clone(), "{}".to_owned().into()));
    let changed = browser
        .rows()
        .into_iter()
        .filter(|row| !before.contains(row));
    assert_eq!(
        Vec::from_iter(changed.map(|row| row.0)),
        [format!("draft/{id}")]
    );
}

#[test]
fn history_keeps_the_best_of_each_class_and_the_latest_rounds() {
    let mut tab = Browser::default().tab();
    tab.level(1, 5);
    for _ in 0..30 {
        tab.serves(campaign::stage(1), assisted(), 2);
    }
    let kept = &tab.saved.history;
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
fn a_damaged_career_loads_its_last_good_copy_and_every_damaged_text_is_kept() {
    let browser = Browser::default();
    browser.tab().level(1, 3);
    let good = browser.text("career").unwrap();
    let damages = [
        good[..good.len() / 2].to_owned(),
        good.replace(r#""stars":3"#, r#""stars":9"#),
        good.replace(
            r#""first_tries":[]"#,
            r#""first_tries":[[0,[0,1,0,0,1,1]]]"#,
        ),
        String::new(),
    ];
    for (number, damaged) in (1..).zip(damages) {
        browser.put("career", &damaged);
        let tab = browser.tab();
        assert_eq!(
            (tab.wallet(), tab.saved.trouble),
            (300, Some(Trouble::Restored))
        );
        assert_eq!(
            browser.text(&format!("damaged/career.{number}")),
            Some(damaged)
        );
        assert_eq!(browser.tab().saved.trouble, None);
    }
}

#[test]
fn the_last_good_copy_is_written_apart_and_never_from_a_text_that_cannot_be_read() {
    let browser = Browser::default();
    let mut tab = browser.tab();
    tab.level(1, 3);
    let revision = |key: &str| browser.database.rows.borrow()[key].revision;
    assert!(revision("career.backup") > revision("career"));
    assert_eq!(browser.text("career.backup"), browser.text("career"));
    // A fault in the game writes a career that it cannot read back.
    tab.run(Command::Change(Box::new(|save, at| {
        save.change_progress(at, |progress| progress.records[0].stars = 9)
    })));
    let tab = browser.tab();
    assert_eq!(
        (
            tab.wallet(),
            tab.saved.progress.all_stars(),
            tab.saved.trouble
        ),
        (300, 3, Some(Trouble::Restored))
    );
}

#[test]
fn damaged_text_with_no_good_copy_is_only_overwritten_once_it_is_set_aside() {
    let browser = Browser::default();
    browser.put("history", "{oops");
    browser.fail(Some(DatabaseFailure::Full));
    let mut tab = browser.tab();
    tab.level(1, 3);
    assert_eq!(browser.text("history").unwrap(), "{oops");
    browser.fail(None);
    tab.run(Command::Reread);
    assert_eq!(tab.saved.trouble, Some(Trouble::Lost));
    assert_eq!(browser.text("damaged/history.1").unwrap(), "{oops");
}

#[test]
fn a_newer_save_is_left_untouched_while_the_game_plays_on() {
    let browser = Browser::default();
    browser.put("career", r#"{"format":4,"gems":9}"#);
    let (before, mut tab) = (browser.rows(), browser.tab());
    tab.level(1, 3);
    assert!(matches!(tab.run(Command::Reset), Answer::NotReplaced(_)));
    assert_eq!(
        (tab.wallet(), tab.saved.trouble),
        (300, Some(Trouble::SaveFromNewerVersion))
    );
    assert_eq!(browser.rows(), before);
}

#[test]
fn what_was_earned_with_storage_blocked_joins_the_save_once_it_can() {
    let browser = Browser::default();
    browser.tab().level(1, 1);
    browser.fail(Some(DatabaseFailure::Blocked));
    let mut tab = browser.tab();
    tab.level(1, 3);
    assert_eq!(
        (tab.wallet(), tab.saved.trouble),
        (300, Some(Trouble::NotSaving))
    );
    browser.fail(None);
    tab.run(Command::Reread);
    assert_eq!((browser.tab().wallet(), tab.saved.trouble), (325, None));
}

#[test]
fn a_database_that_is_cleared_under_an_open_tab_gets_the_whole_save_back() {
    let browser = Browser::default();
    let mut tab = veteran(&browser);
    tab.run(Command::Reread);
    let before = browser.rows();
    browser.database.rows.borrow_mut().clear();
    tab.run(Command::Reread);
    assert_eq!(browser.rows(), before);
}

#[test]
fn what_a_tab_could_not_write_does_not_undo_a_reset_in_another() {
    let browser = Browser::default();
    let mut tab = browser.tab();
    tab.level(1, 1);
    browser.fail(Some(DatabaseFailure::Full));
    tab.level(1, 3);
    browser.fail(None);
    browser.tab().run(Command::Reset);
    tab.run(Command::Reread);
    assert_eq!(
        (tab.wallet(), tab.earlier()[0].career.progress().wallet.0),
        (150, 325)
    );
}

#[test]
fn a_pack_that_storage_refuses_leaves_the_save_as_it_was() {
    let browser = Browser::default();
    let mut tab = browser.tab();
    browser.fail(Some(DatabaseFailure::Full));
    let added = tab.run(Command::AddPack {
        pack: campaign::pack().into(),
        in_place_of: None,
    });
    assert!(matches!(added, Answer::NotAdded(NotAdded::StorageFull)));
    assert_eq!(
        (tab.saved.library.packs.len(), tab.saved.trouble),
        (0, None)
    );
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
    // Change the parts directly, and store them only once, as format 1. Doing it through commands
    // would take too long, because a test build reads JSON slowly.
    let (mut progress, mut history) = (Progress::default(), History::default());
    for number in 0..10_000 {
        let (turn, day) = (number / 5, Day(1 + number / 5));
        let level = levels[(turn * 2 + number % 2) as usize % levels.len()].clone();
        let stage = match number % 5 {
            0 => day.stage(),
            1 => rush::stage(),
            2 => Stage::new(
                format!("pack-{}", turn % 23).as_str(),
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
        sim::SimulatedCook::new(SimulatedPlayer::Expert, number).finish(&mut round);
        progress.settle(id, &round);
        history.keep(&round, day.0);
    }

    let totals = &progress.totals;
    let old_progress = serde_json::json!({
        "format": 1, "name": "", "avatar": 0, "wallet": progress.wallet, "stock": progress.stock,
        "records": progress.records, "calendar": progress.calendar, "rush": progress.rush,
        "loyalty": progress.loyalty, "owned": [], "wearing": [], "tabs": [],
        "totals": {
            "rounds": totals.rounds, "orders": totals.orders, "coins": totals.coins,
            "taps": totals.taps, "mistakes": totals.mistakes, "seconds": totals.seconds,
            "best_combo": totals.best_combo, "flawless": totals.flawless,
            "fully_equipped": totals.fully_equipped, "buzzer_beaters": totals.buzzer_beaters,
        },
    });
    let old_history =
        serde_json::json!({"format": 1, "bests": history.bests, "latest": history.latest});
    let parts = [
        (migration::PROGRESS_KEY, old_progress.to_string()),
        (migration::HISTORY_KEY, old_history.to_string()),
    ];
    let browser = Browser::default();
    for (key, text) in &parts {
        browser.storage.set(key, text);
    }
    let mut tab = browser.tab();
    tab.level(1, 3);
    let rows = browser
        .rows()
        .into_iter()
        .filter(|row| !row.0.starts_with("format-1"));
    let size: usize = rows.map(|(key, text)| key.len() + text.len()).sum();
    println!("after 10,000 rounds: {size} bytes");
    assert_eq!(
        (
            tab.saved.progress.all_stars(),
            tab.saved.progress.calendar.tries().len()
        ),
        (204, 2000)
    );
    assert!(size < 1 << 20);

    // The benchmark times taps on top of this save.
    let place = concat!(env!("CARGO_TARGET_TMPDIR"), "/veteran.json");
    std::fs::write(place, serde_json::to_string(&parts).unwrap()).unwrap();
}
