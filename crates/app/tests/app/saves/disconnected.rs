//! The browser closes the database until the page reloads, as Safari can.

use crate::browser::*;
use crate::chef::*;
use chefdash_app::store::{Answer, Command, DatabaseFailure, Storage, Trouble};
use chefdash_formats::PackFile;
use chefdash_formats::export::ImportRefusal;
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::campaign;
use chefdash_rules::round::upgrades::Upgrade::{Knife, Oven};

const COPY: &str = "chefdash.unsaved";

/// A tab on a save of 175 coins.
fn saved_once() -> (Browser, Tab) {
    let browser = Browser::default();
    let mut tab = browser.tab();
    tab.level(1, 1);
    (browser, tab)
}

#[test]
fn a_reload_keeps_all_that_was_played_bought_and_made_meanwhile() {
    for failure in [
        DatabaseFailure::Disconnected,
        DatabaseFailure::Blocked,
        DatabaseFailure::Full,
    ] {
        let (browser, mut tab) = saved_once();
        browser.fail(Some(failure));
        tab.level(1, 3);
        tab.level(2, 2);
        tab.run(Command::Buy(Oven));
        tab.run(Command::NewDraft(
            Pack::read(PACK.as_bytes()).unwrap().into(),
        ));
        let before = tab.bundle();
        browser.fail(None);
        for _ in 0..2 {
            let reloaded = browser.tab();
            assert_eq!(
                (reloaded.bundle(), reloaded.saved.trouble),
                (before.clone(), None)
            );
        }
        assert_eq!(browser.storage.get(COPY), None);
    }
}

#[test]
fn the_player_is_told_the_cause_and_not_that_storage_is_full() {
    let (browser, mut tab) = saved_once();
    browser.fail(Some(DatabaseFailure::Disconnected));
    let pack = Pack::read(PACK.as_bytes()).unwrap().into();
    assert!(matches!(
        tab.run(Command::AddPack {
            pack,
            in_place_of: None
        }),
        Answer::Added(_)
    ));
    assert!(matches!(
        tab.run(Command::Reset),
        Answer::NotReplaced(ImportRefusal::Disconnected)
    ));
    assert_eq!(tab.saved.trouble, Some(Trouble::Disconnected));
}

#[test]
fn a_round_that_the_loss_cuts_in_two_pays_once_and_can_be_finished() {
    let (browser, mut tab) = saved_once();
    let (claim, mut round) = tab.begin(campaign::stage(1), plain());
    serve(&mut round, 1);
    tab.bank(claim, &round);
    browser.fail(Some(DatabaseFailure::Disconnected));
    serve(&mut round, 1);
    tab.bank(claim, &round);
    browser.fail(None);
    let mut tab = browser.tab();
    let Answer::Resumed(claim, mut round) = tab.run(Command::Resume(9)) else {
        panic!("the round is not current")
    };
    serve(&mut round, 1);
    tab.settle(claim, &round);
    assert_eq!(
        (tab.wallet(), tab.saved.progress.totals.rounds),
        (175 + 150, 2)
    );
}

#[test]
fn what_another_tab_saved_meanwhile_is_kept_too() {
    let (browser, mut lost) = saved_once();
    let mut other = browser.tab();
    browser.fail(Some(DatabaseFailure::Disconnected));
    lost.level(1, 3);
    browser.fail(None);
    other.level(1, 2);
    other.run(Command::Buy(Knife));
    let reloaded = browser.tab();
    assert_eq!(
        (reloaded.wallet(), reloaded.saved.history.latest.len()),
        (175 + 150 + 75 - 30, 3)
    );
}

#[test]
fn it_survives_reloads_that_find_the_database_still_closed() {
    let (browser, mut tab) = saved_once();
    browser.fail(Some(DatabaseFailure::Disconnected));
    tab.level(1, 3);
    for _ in 0..2 {
        browser.tab().level(1, 2);
    }
    browser.fail(None);
    assert_eq!(browser.tab().wallet(), 175 + 150 + 2 * 75);
}

#[test]
fn after_a_reset_in_another_tab_it_joins_the_save_that_undoes_the_reset() {
    let (browser, mut lost) = saved_once();
    let mut other = browser.tab();
    browser.fail(Some(DatabaseFailure::Disconnected));
    lost.level(1, 3);
    browser.fail(None);
    other.run(Command::Reset);
    let reloaded = browser.tab();
    assert_eq!(reloaded.wallet(), 150);
    assert!(
        matches!(&reloaded.earlier()[..], [undo] if undo.career.progress().wallet.0 == 175 + 150)
    );
}

#[test]
fn the_copy_goes_once_the_tab_can_save_again() {
    let (browser, mut tab) = saved_once();
    browser.fail(Some(DatabaseFailure::Disconnected));
    tab.level(1, 3);
    assert!(browser.storage.get(COPY).is_some());
    browser.fail(None);
    tab.run(Command::Reread);
    assert_eq!(
        (browser.storage.get(COPY), browser.tab().wallet()),
        (None, 175 + 150)
    );
}
