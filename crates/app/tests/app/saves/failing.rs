//! One tab's writes fail while another's succeed.

use crate::browser::*;
use crate::chef::*;
use chefdash_app::store::{Answer, Command, DatabaseFailure};
use chefdash_rules::modes::campaign;
use chefdash_rules::modes::truck::Setup;
use chefdash_rules::round::upgrades::Upgrade::{Knife, Oven};

const FAILURES: [DatabaseFailure; 2] = [DatabaseFailure::Full, DatabaseFailure::Blocked];

/// Two tabs on a save of 175 coins.
fn two_tabs() -> (Browser, Tab, Tab) {
    let browser = Browser::default();
    browser.tab().level(1, 1);
    (browser.clone(), browser.tab(), browser.tab())
}

/// The stored wallet, orders and rounds, once `tab` has caught up.
fn caught_up(browser: &Browser, tab: &mut Tab) -> [u32; 3] {
    tab.run(Command::Reread);
    let progress = browser.tab().saved.progress;
    [
        progress.wallet.0,
        progress.totals.orders,
        progress.totals.rounds,
    ]
}

#[test]
fn all_that_both_earn_and_spend_counts_once_even_if_the_export_was_merged() {
    for (failure, merges) in FAILURES.into_iter().zip([false, true]) {
        let (browser, mut failing, mut other) = two_tabs();
        browser.fail(Some(failure));
        failing.level(1, 3);
        failing.run(Command::Buy(Oven));
        browser.fail(None);
        other.level(1, 2);
        other.run(Command::Buy(Knife));
        if merges {
            other.run(Command::Merge(failing.bundle().into()));
        }
        assert_eq!(
            caught_up(&browser, &mut failing),
            [175 + 150 - 50 + 75 - 30, 6, 3]
        );
        assert_eq!(failing.saved.progress.stock, [1, 1, 0]);
    }
}

#[test]
fn a_round_that_both_tabs_pay_for_pays_once() {
    for failure in FAILURES {
        for other_ends_it in [false, true] {
            let (browser, mut failing, _) = two_tabs();
            let (claim, mut round) = failing.begin(campaign::stage(1), plain());
            browser.fail(Some(failure));
            serve(&mut round, 2);
            failing.bank(claim, &round);
            browser.fail(None);
            // Opening another tab merges the copy of the round, which pays for those two serves.
            let mut other = browser.tab();
            if other_ends_it {
                other.run(Command::EndCurrent);
            }
            browser.fail(Some(DatabaseFailure::Blocked));
            serve(&mut round, 1);
            failing.settle(claim, &round);
            browser.fail(None);
            assert_eq!(caught_up(&browser, &mut failing), [175 + 150, 4, 2]);
            assert_eq!(failing.saved.current_round, None);
        }
    }
}

#[test]
fn a_round_that_began_unwritten_goes_on_paying_after_another_tab_has_written() {
    let (browser, mut failing, mut other) = two_tabs();
    browser.fail(Some(DatabaseFailure::Full));
    let (claim, mut round) = failing.begin(campaign::stage(1), plain());
    serve(&mut round, 1);
    failing.bank(claim, &round);
    browser.fail(None);
    other.run(Command::Buy(Knife));
    serve(&mut round, 2);
    failing.settle(claim, &round);
    assert_eq!(caught_up(&browser, &mut failing), [175 + 150 - 30, 4, 2]);
}

#[test]
fn a_write_that_arrives_after_it_was_given_up_on_counts_once() {
    let (browser, mut tab, _) = two_tabs();
    browser.fail(Some(DatabaseFailure::Unconfirmed));
    tab.run(Command::Buy(Oven));
    browser.fail(Some(DatabaseFailure::Blocked));
    tab.run(Command::Buy(Knife));
    browser.fail(None);
    assert_eq!(caught_up(&browser, &mut tab), [175 - 50 - 30, 1, 1]);
}

/// Starts a run, serves one order for 50 coins, and puts it aside for a round that serves none.
fn park_a_run(tab: &mut Tab) {
    let (claim, mut run) = tab.begin(Setup::FIRST.stage(), plain());
    serve(&mut run, 1);
    tab.bank(claim, &run);
    tab.level(1, 0);
}

/// Goes on with the parked run for its second order, which pays 100 coins.
fn drive_on(tab: &mut Tab) {
    tab.run(Command::Unpark);
    let Answer::Resumed(claim, mut run) = tab.run(Command::Resume(9)) else {
        panic!("no run is parked")
    };
    serve(&mut run, 1);
    assert!(tab.bank(claim, &run));
}

#[test]
fn a_run_that_was_parked_unwritten_goes_on_paying() {
    let (browser, mut failing, mut other) = two_tabs();
    browser.fail(Some(DatabaseFailure::Full));
    park_a_run(&mut failing);
    browser.fail(None);
    other.begin(campaign::stage(1), plain());
    failing.run(Command::Reread);
    drive_on(&mut failing);
    assert_eq!(caught_up(&browser, &mut failing)[0], 175 + 50 + 100);
}

#[test]
fn a_parked_run_that_both_tabs_go_on_with_pays_once() {
    let (browser, mut failing, mut other) = two_tabs();
    park_a_run(&mut failing);
    browser.fail(Some(DatabaseFailure::Full));
    drive_on(&mut failing);
    browser.fail(None);
    drive_on(&mut other);
    assert_eq!(caught_up(&browser, &mut failing)[0], 175 + 50 + 100);
}
