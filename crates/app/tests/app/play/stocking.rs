//! The "keep stocked" setting.

use crate::browser::Browser;
use crate::chef::TODAY;
use crate::page::Page;
use chefdash_app::play::{Exit, PlayMessage, RoundRequest};
use chefdash_app::store::Command;
use chefdash_rules::modes::campaign;
use chefdash_rules::round::upgrades::{Upgrade, Upgrades};

fn keeping_stocked(browser: &Browser) -> Page {
    let mut page = Page::past_level_1(browser);
    assert!(!page.app.saved().settings.keep_stocked, "it starts off");
    page.command(Command::Settings(Box::new(|settings| {
        settings.keep_stocked = true
    })));
    page
}

#[test]
fn the_upgrades_are_bought_when_the_countdown_ends_and_stock_is_used_first() {
    let browser = Browser::default();
    keeping_stocked(&browser).command(Command::Buy(Upgrade::Oven));
    let mut page = Page::open(&browser);
    let wallet = page.tab.wallet();
    page.send(PlayMessage::Start(RoundRequest::counted(
        campaign::stage(2),
        Upgrades::default(),
    )));
    page.send(PlayMessage::Leave(Exit::Results));
    assert_eq!(page.tab.wallet(), wallet);
    page.start(campaign::stage(2));
    assert_eq!(page.round().options().upgrades.iter().count(), 3);
    assert_eq!(
        (page.tab.wallet(), page.progress().stock),
        (wallet - 30 - 40, [0; 3])
    );
}

#[test]
fn a_thin_wallet_buys_what_it_can() {
    let mut page = keeping_stocked(&Browser::default());
    for expected in [3, 3, 1, 0] {
        page.start(campaign::stage(2));
        assert_eq!(page.round().options().upgrades.iter().count(), expected);
        page.finish();
    }
    assert_eq!(page.tab.wallet(), 10);
}

#[test]
fn nothing_is_bought_for_a_round_that_takes_no_upgrades() {
    let mut page = keeping_stocked(&Browser::default());
    let wallet = page.tab.wallet();
    page.start(TODAY.stage());
    assert!(page.round().options().upgrades.is_empty());
    assert_eq!(page.tab.wallet(), wallet);
}
