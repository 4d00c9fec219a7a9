use crate::browser::Browser;
use crate::page::Page;
use chefdash_app::play::PlayMessage;
use chefdash_app::play::{Exit, RoundRequest};
use chefdash_app::store::Command;
use chefdash_rules::modes::campaign;
use chefdash_rules::round::upgrades::Upgrade::Sauce;

/// Buys two sauces, and starts the level with one.
fn start_with_sauce(page: &mut Page, level: u32) {
    page.command(Command::Buy(Sauce));
    page.command(Command::Buy(Sauce));
    let upgrades = [Sauce].into_iter().collect();
    page.begin(RoundRequest::counted(campaign::stage(level), upgrades));
}

#[test]
fn all_twenty_levels_are_won_in_turn_and_each_opens_the_next() {
    let mut page = Page::open(&Browser::default());
    for level in 1..=20 {
        assert!(page.progress().is_open(campaign::ID, level));
        assert!(!page.progress().is_open(campaign::ID, level + 1));
        page.play(
            campaign::stage(level),
            campaign::level(level).unwrap().target,
        );
    }
    assert_eq!(page.progress().stars_in(campaign::ID), 60);
}

#[test]
fn a_round_that_runs_out_with_no_serve_opens_nothing() {
    let mut page = Page::past_level_1(&Browser::default());
    page.start(campaign::stage(2));
    page.wait(45_000);
    assert_eq!(page.results().outcome().stars, 0);
    assert!(!page.progress().is_open(campaign::ID, 3));
}

#[test]
fn a_restart_keeps_what_the_round_earned_and_takes_the_same_upgrades_again() {
    let mut page = Page::past_level_1(&Browser::default());
    start_with_sauce(&mut page, 2);
    let wallet = page.tab.wallet();
    page.serve(1);
    page.send(PlayMessage::Pause);
    page.send(PlayMessage::Leave(Exit::Again));
    page.wait(1500);
    assert_eq!(page.round().score().orders(), 0);
    assert_eq!(page.tab.wallet(), wallet + 35);
    assert_eq!(page.progress().stock(Sauce), 0);
}

#[test]
fn on_a_first_level_nothing_is_spent_until_the_first_tap_starts_the_clock() {
    let mut page = Page::open(&Browser::default());
    start_with_sauce(&mut page, 1);
    page.send(PlayMessage::Pause);
    page.send(PlayMessage::Leave(Exit::Again));
    page.wait(5000);
    assert_eq!(page.progress().stock(Sauce), 2);
    page.tap_next_layer();
    page.wait(200);
    assert_eq!(page.progress().stock(Sauce), 1);
}

#[test]
fn the_clock_is_the_same_however_often_the_page_ticks() {
    let times = [7, 33, 1500].map(|gap| {
        let mut page = Page::past_level_1(&Browser::default());
        page.start(campaign::stage(2));
        let end = page.now + 10_600.0;
        while page.now < end {
            page.now = end.min(page.now + f64::from(gap));
            page.send(PlayMessage::Tick);
        }
        page.round().now().0
    });
    assert_eq!(times, [10_600; 3]);
}
