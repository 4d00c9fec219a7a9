//! The countdown and the server's permit.

use crate::browser::*;
use crate::chef::TODAY;
use crate::page::Page;
use chefdash_app::play::PlayMessage;
use chefdash_app::play::{Exit, RoundRequest};
use chefdash_rules::modes::{Stage, rush};
use chefdash_rules::units::Ms;

/// Lets a countdown wait five seconds for a permit. It also returns the number of that countdown.
fn five_seconds_without_an_answer(stage: Stage) -> (Page, u32) {
    let mut page = Page::open(&Browser::default());
    page.send(PlayMessage::Start(RoundRequest::counted(
        stage,
        Default::default(),
    )));
    let countdown = page.session().countdown_needing_permit().unwrap();
    page.send(PlayMessage::PermitRequested(countdown));
    page.wait(5000);
    (page, countdown)
}

fn seeds(countdown: u32, seed: u32) -> PlayMessage {
    PlayMessage::Seeds {
        countdown,
        seed,
        grid_seed: None,
    }
}

#[test]
fn the_countdown_waits_for_a_slow_permit_and_the_round_has_its_seed() {
    let (mut page, countdown) = five_seconds_without_an_answer(rush::stage());
    assert!(page.session().is_held_for_permit() && page.app.saved().current_round.is_none());
    page.send(seeds(countdown, 77));
    assert_eq!(page.session().countdown_number(), Some(2));
    page.wait(1500);
    assert_eq!(
        (page.round().options().seed, page.round().now()),
        (77, Ms(500))
    );
}

#[test]
fn a_quick_permit_does_not_lengthen_the_countdown() {
    let mut page = Page::open(&Browser::default());
    page.send(PlayMessage::Start(RoundRequest::counted(
        rush::stage(),
        Default::default(),
    )));
    let countdown = page.session().countdown_needing_permit().unwrap();
    page.send(PlayMessage::PermitRequested(countdown));
    page.wait(1450);
    page.send(seeds(countdown, 77));
    page.wait(50);
    assert!(page.session().takes_taps());
}

#[test]
fn the_player_can_start_unranked_and_a_later_permit_changes_nothing() {
    let (mut page, countdown) = five_seconds_without_an_answer(rush::stage());
    page.send(PlayMessage::PlayUnranked);
    page.wait(1000);
    page.serve(1);
    let round = page.round().clone();
    page.send(seeds(countdown, 77));
    assert_eq!(page.round(), &round);
}

#[test]
fn a_countdown_after_a_pause_asks_for_a_fresh_permit() {
    let (mut page, first) = five_seconds_without_an_answer(rush::stage());
    page.send(PlayMessage::Pause);
    page.send(PlayMessage::Resume);
    let second = page.session().countdown_needing_permit().unwrap();
    page.send(PlayMessage::PermitRequested(second));
    page.send(seeds(first, 77));
    page.wait(2000);
    assert!(page.session().is_held_for_permit());
    page.send(seeds(second, 78));
    assert_eq!(page.round().options().seed, 78);
}

#[test]
fn a_daily_whose_date_has_not_come_leaves_its_try_for_the_real_day() {
    let (mut page, _) = five_seconds_without_an_answer(TODAY.stage());
    page.send(PlayMessage::Practise);
    page.wait(1000);
    page.serve(2);
    page.send(PlayMessage::Leave(Exit::Results));
    assert_eq!(page.app.report().unwrap().round.score().orders(), 2);
    assert_eq!(page.app.saved().progress.calendar.first_try(TODAY), None);
}
