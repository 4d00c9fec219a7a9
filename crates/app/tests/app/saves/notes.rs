//! Tests of the notes: honours that wait to be announced, and challenges that wait for an answer.

use crate::browser::*;
use crate::chef::*;
use chefdash_app::store::{Answer, Command};
use chefdash_career::honours::Honour;
use chefdash_rules::modes::{campaign, rush};
use chefdash_rules::round::{Replay, Round};

fn news(tab: &mut Tab) -> Vec<String> {
    let Answer::NewHonours(honours) = tab.run(Command::TakeNewHonours) else {
        panic!("no answer")
    };
    honours.iter().map(Honour::id).collect()
}

fn replay_of(orders: u32) -> Replay {
    let mut round = Round::new(campaign::stage(2), plain());
    serve(&mut round, orders);
    round.replay().clone()
}

#[test]
fn what_was_won_before_the_tab_closed_is_news_once_however_the_round_ends() {
    let browser = Browser::default();
    let mut tab = browser.tab();
    let (claim, mut round) = tab.begin(rush::stage(), plain());
    serve(&mut round, 5);
    tab.bank(claim, &round);

    let mut tab = browser.tab();
    tab.level(1, 0);
    assert_eq!(news(&mut tab), ["on-fire", "rush-0-600"]);
    assert_eq!(news(&mut tab), [""; 0]);
}

#[test]
fn what_an_imported_save_holds_is_no_news() {
    let imported = veteran(&Browser::default()).bundle();
    assert!(!Honour::all(&imported.career.progress()).is_empty());
    for command in [Command::Replace, Command::Merge] {
        let mut tab = Browser::default().tab();
        tab.level(1, 1);
        tab.run(command(imported.clone().into()));
        tab.level(1, 0);
        assert_eq!(news(&mut tab), [""; 0]);
    }
}

#[test]
fn only_a_daily_s_first_try_is_live_and_only_until_it_ends() {
    let mut tab = Browser::default().tab();
    for is_first in [true, false] {
        tab.begin(TODAY.stage(), plain());
        assert_eq!(
            tab.saved.current_round.as_ref().unwrap().first_try,
            is_first
        );
    }
}

#[test]
fn an_answer_finds_the_round_that_was_sent_and_an_own_link_finds_none() {
    let mut tab = Browser::default().tab();
    let own_round = |tab: &Tab, theirs: &Replay| {
        tab.saved
            .notes
            .own_round_against(&tab.saved.history, theirs)
    };
    let (sent, mut answer) = (replay_of(2), replay_of(3));
    assert_eq!(own_round(&tab, &answer), None);
    tab.run(Command::NoteSent(sent.clone().into()));
    assert_eq!(own_round(&tab, &answer).as_ref(), Some(&sent));
    assert_eq!(own_round(&tab, &sent), None);
    answer.options.seed += 1;
    assert_eq!(own_round(&tab, &answer), None);
}

#[test]
fn sent_challenges_stop_growing() {
    let (browser, mut replay) = (Browser::default(), replay_of(20));
    let mut tab = browser.tab();
    for seed in 0..300 {
        replay.options.seed = seed;
        tab.run(Command::NoteSent(replay.clone().into()));
    }
    assert!((20_000..32_000).contains(&browser.text("notes").unwrap().len()));
}
