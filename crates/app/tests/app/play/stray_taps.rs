//! Tests that a screen which appears by itself ignores a tap that was meant for the grid.

use crate::browser::*;
use crate::page::Page;
use chefdash_app::play::PlayMessage;
use chefdash_app::play::{Exit, SessionState};
use chefdash_app::together::{Pair, PairStep};
use chefdash_app::{Loaded, Message};
use chefdash_formats::save::Control;
use chefdash_rules::modes::together::{Kind, Match};
use chefdash_rules::modes::truck::{CUSTOMERS, Deal, Setup};
use chefdash_rules::modes::{campaign, rush};
use chefdash_rules::round::Phase;

#[test]
fn the_shop_and_the_perks_ignore_input_for_their_first_800_ms() {
    for (stage, orders, choice) in [
        (
            Setup::FIRST.stage(),
            CUSTOMERS,
            PlayMessage::Deal(Deal::Drive),
        ),
        (rush::stage(), 5, PlayMessage::Press(Control::Place(0))),
    ] {
        let mut page = Page::open(&Browser::default());
        page.start(stage);
        page.serve(orders);
        page.wait(750);
        page.send(choice.clone());
        assert!(page.round().is_choosing());
        page.wait(50);
        page.send(choice);
        assert_eq!(page.round().phase(), Phase::Cooking);
    }
}

#[test]
fn a_pause_that_nobody_asked_for_cannot_end_the_round_for_800_ms() {
    for (stall_ms, cause) in [
        (3000.0, PlayMessage::Touch(0)),
        (0.0, PlayMessage::Interrupt),
    ] {
        for exit in [Exit::Again, Exit::Results] {
            let mut page = Page::open(&Browser::default());
            page.start(rush::stage());
            page.serve(1);
            page.now += stall_ms;
            page.send(cause.clone());
            page.wait(750);
            page.send(PlayMessage::Leave(exit));
            assert!(page.session().state == SessionState::Paused);
            page.wait(50);
            page.send(PlayMessage::Leave(exit));
            assert!(page.app.saved().current_round.is_none());
        }
    }
}

#[test]
fn a_pause_that_was_asked_for_takes_input_at_once() {
    let mut page = Page::open(&Browser::default());
    page.start(rush::stage());
    page.send(PlayMessage::Pause);
    page.send(PlayMessage::Leave(Exit::Results));
    assert!(page.app.report().is_some());
}

#[test]
fn a_pause_that_nobody_asked_for_cannot_end_a_match_for_800_ms() {
    let game = Match::new(Kind::Duel, campaign::stage(1), 7, Default::default());
    let mut page = Page::open(&Browser::default());
    page.send(Message::OpenMatch(Loaded::new(Pair::play(game, 0.0))));
    for (now, message, step) in [
        (1000.0, PlayMessage::Interrupt, PairStep::Paused),
        (1750.0, PlayMessage::Leave(Exit::Results), PairStep::Paused),
        (1800.0, PlayMessage::Leave(Exit::Results), PairStep::Over),
    ] {
        page.now = now;
        page.send(Message::Chef(0, message));
        assert_eq!(page.app.pair().unwrap().step, step);
    }
}
