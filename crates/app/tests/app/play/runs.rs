//! Long rounds: putting a run aside, keeping a Food Truck challenge, and asking before one ends.

use crate::browser::*;
use crate::page::Page;
use chefdash_app::play::PlayMessage;
use chefdash_app::play::{Exit, RoundRequest};
use chefdash_app::route::Route;
use chefdash_formats::save::Control;
use chefdash_rules::modes::truck::{CUSTOMERS, Deal, Setup};
use chefdash_rules::modes::{campaign, rush};
use chefdash_rules::round::{Options, Phase};
use chefdash_rules::sim::{self, SimulatedPlayer};

fn challenge(seed: u32) -> RoundRequest {
    let run = sim::play(
        &Setup::FIRST.stage(),
        Options::seeded(seed),
        SimulatedPlayer::Novice,
        3,
    );
    RoundRequest::versus(run.replay(), Some("Rosa".into()), Route::Home)
}

fn in_a_challenges_first_shop(browser: &Browser) -> Page {
    let mut page = Page::open(browser);
    page.send(PlayMessage::Start(challenge(3)));
    page.wait(1500);
    page.serve(CUSTOMERS);
    page.wait(800);
    page
}

/// Resumes the Food Truck challenge, as the page's button does.
fn resume_challenge(page: &mut Page) {
    let kept = page.app.saved().notes.truck_challenge.clone().unwrap();
    let request = RoundRequest::of_truck_challenge(&kept, Route::Home).unwrap();
    page.send(PlayMessage::ResumeChallenge(
        request,
        kept.round().unwrap().into(),
    ));
}

#[test]
fn the_pause_puts_a_run_aside_and_it_goes_on_as_it_was() {
    let browser = Browser::default();
    let mut page = Page::in_the_first_shop(&browser);
    let run = page.round().clone();
    page.send(PlayMessage::Pause);
    page.send(PlayMessage::PutAside);
    assert!(page.asked.is_none() && page.app.session().is_none());
    assert!(page.app.saved().current_round.is_none() && page.app.saved().parked.is_some());

    let mut page = Page::open(&browser);
    page.send(PlayMessage::ResumeParked);
    assert_eq!(page.round(), &run);
}

#[test]
fn nothing_ends_a_paused_rush_without_asking() {
    let start = |stage| PlayMessage::Start(RoundRequest::counted(stage, Default::default()));
    for message in [
        PlayMessage::ResumeParked,
        start(campaign::stage(1)),
        start(rush::stage()),
    ] {
        let mut page = Page::in_the_first_shop(&Browser::default());
        page.send(PlayMessage::PutAside);
        page.start(rush::stage());
        page.serve(2);
        page.send(PlayMessage::WalkAway);
        page.send(message);
        assert!(page.app.session().is_none());
        assert_eq!(page.app.saved().current_round.as_ref().unwrap().orders, 2);
        page.confirm();
        assert!(page.app.session().is_some());
    }
}

#[test]
fn going_on_with_a_run_asks_before_it_ends_a_paused_level() {
    let mut page = Page::in_the_first_shop(&Browser::default());
    page.send(PlayMessage::PutAside);
    page.start(campaign::stage(1));
    page.serve(1);
    page.send(PlayMessage::WalkAway);
    page.send(PlayMessage::ResumeParked);
    assert!(page.app.session().is_none());
    page.confirm();
    assert_eq!(page.round().phase(), Phase::Shopping);
}

#[test]
fn a_truck_challenge_outlasts_a_reload_with_its_rival_and_earns_nothing() {
    let browser = Browser::default();
    let mut page = in_a_challenges_first_shop(&browser);
    page.send(PlayMessage::Deal(Deal::Buy(0)));
    page.wait(100);

    let mut reloaded = Page::open(&browser);
    resume_challenge(&mut reloaded);
    assert_eq!(reloaded.round(), page.round());
    let [before, after] = [&page, &reloaded].map(|page| page.session().request.rival().unwrap());
    assert_eq!((&after.name, &after.round), (&before.name, &before.round));

    reloaded.send(PlayMessage::Leave(Exit::Results));
    reloaded.confirm();
    assert!(reloaded.app.report().unwrap().request.rival().is_some());
    assert_eq!(reloaded.app.saved().notes.truck_challenge, None);
    assert_eq!(*reloaded.app.saved().progress, Default::default());
}

#[test]
fn nothing_ends_a_truck_challenge_without_asking() {
    for message in [
        PlayMessage::Leave(Exit::Again),
        PlayMessage::Press(Control::Retry),
        PlayMessage::Leave(Exit::Results),
    ] {
        let mut page = in_a_challenges_first_shop(&Browser::default());
        page.send(message);
        assert!(page.asked.is_some());
        assert_eq!(page.round().phase(), Phase::Shopping);
    }

    let mut page = in_a_challenges_first_shop(&Browser::default());
    page.send(PlayMessage::PutAside);
    page.send(PlayMessage::Start(challenge(4)));
    assert!(page.asked.is_some() && page.app.session().is_none());
}

#[test]
fn a_truck_challenge_and_a_run_of_the_players_are_kept_side_by_side() {
    let browser = Browser::default();
    let mut page = Page::in_the_first_shop(&browser);
    let run = page.round().clone();
    page.send(PlayMessage::WalkAway);

    let mut page = in_a_challenges_first_shop(&browser);
    let duel = page.round().clone();
    page.send(PlayMessage::PutAside);
    page.send(PlayMessage::ResumeCurrent);
    assert_eq!(page.round(), &run);
    page.send(PlayMessage::PutAside);
    resume_challenge(&mut page);
    assert_eq!(page.round(), &duel);
}
