//! Tests that a Food Truck run goes wherever its save goes, and is paid and counted only once.

use crate::browser::*;
use crate::chef::*;
use chefdash_app::store::{Answer, Command};
use chefdash_formats::export;
use chefdash_formats::save::Bundle;
use chefdash_rules::modes::campaign;
use chefdash_rules::modes::truck::Setup;
use std::rc::Rc;

/// A save of 200 coins, whose run has served its first order. The second pays 100.
fn with_a_run(is_parked: bool) -> Tab {
    let mut tab = Browser::default().tab();
    let (claim, mut run) = tab.begin(Setup::FIRST.stage(), plain());
    serve(&mut run, 1);
    tab.bank(claim, &run);
    if is_parked {
        tab.begin(campaign::stage(1), plain());
    }
    tab
}

fn exported(tab: &Tab) -> Rc<Bundle> {
    export::read(export::write(&tab.bundle()).as_bytes())
        .unwrap()
        .into()
}

/// Serves one more order of the run, and ends it.
fn finish_run(tab: &mut Tab) {
    tab.run(Command::Unpark);
    let Answer::Resumed(claim, mut run) = tab.run(Command::Resume(9)) else {
        panic!("there is no run to go on with")
    };
    assert!(run.run().is_some());
    serve(&mut run, 1);
    tab.settle(claim, &run).unwrap();
}

#[test]
fn undoing_a_reset_or_a_replacement_returns_the_run() {
    for is_parked in [false, true] {
        for command in [Command::Reset, Command::Replace(Rc::default())] {
            let mut tab = with_a_run(is_parked);
            tab.run(command);
            assert_eq!((tab.wallet(), tab.bundle().run), (150, None));
            tab.run(Command::Replace(tab.earlier().remove(0).into()));
            finish_run(&mut tab);
            assert_eq!(tab.wallet(), 300);
        }
    }
}

#[test]
fn an_export_takes_the_run_to_another_browser() {
    for is_parked in [false, true] {
        for bring_in in [Command::Replace, Command::Merge] {
            let mut other = Browser::default().tab();
            other.run(bring_in(exported(&with_a_run(is_parked))));
            finish_run(&mut other);
            assert_eq!(
                (other.wallet(), other.saved.progress.totals.rounds),
                (300, 1)
            );
        }
    }
}

#[test]
fn merging_ones_own_export_before_or_after_the_run_ends_counts_it_once() {
    let mut tab = with_a_run(false);
    let export = exported(&tab);
    tab.run(Command::Merge(export.clone()));
    finish_run(&mut tab);
    tab.run(Command::Merge(export));
    let totals = &tab.saved.progress.totals;
    assert_eq!((tab.wallet(), totals.rounds, totals.orders), (300, 1, 2));
    assert_eq!(
        (tab.bundle().run, tab.saved.history.latest.len()),
        (None, 1)
    );
}

#[test]
fn merging_ones_own_export_counts_any_other_unfinished_round_once_too() {
    let mut tab = Browser::default().tab();
    let (claim, mut round) = tab.begin(campaign::stage(1), plain());
    serve(&mut round, 1);
    tab.bank(claim, &round);
    tab.run(Command::Merge(exported(&tab)));
    tab.settle(claim, &round);
    let totals = &tab.saved.progress.totals;
    assert_eq!((totals.rounds, totals.taps), (1, round.score().taps));
}

#[test]
fn a_merge_keeps_the_copy_of_a_run_that_has_gone_further() {
    let (mut phone, mut laptop) = (with_a_run(false), Browser::default().tab());
    let early = exported(&phone);
    let Answer::Resumed(claim, mut run) = phone.run(Command::Resume(9)) else {
        panic!("there is no run to go on with")
    };
    serve(&mut run, 1);
    phone.bank(claim, &run);
    for export in [early.clone(), exported(&phone), early] {
        laptop.run(Command::Merge(export));
    }
    assert_eq!(
        (laptop.wallet(), laptop.saved.parked.unwrap().orders),
        (300, 2)
    );
}

#[test]
fn a_run_that_ends_on_two_devices_is_one_round() {
    let (mut phone, mut laptop) = (with_a_run(false), Browser::default().tab());
    laptop.run(Command::Merge(exported(&phone)));
    finish_run(&mut laptop);
    phone.run(Command::Merge(exported(&laptop)));
    phone.run(Command::EndCurrent);
    assert_eq!(
        (phone.wallet(), phone.saved.progress.totals.rounds),
        (300, 1)
    );
}
