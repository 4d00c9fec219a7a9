//! Tests of what a session adds to a round: lessons, putting a run aside, and a replay's controls.

use crate::browser::*;
use crate::chef::*;
use crate::page::Page;
use chefdash_app::play::PlayMessage;
use chefdash_app::play::{Exit, RoundRequest, SessionState};
use chefdash_app::route::Route;
use chefdash_career::progress::Class;
use chefdash_rules::content::level::Level;
use chefdash_rules::modes::truck::{Deal, Setup};
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::{Options, Phase, Tile};
use chefdash_rules::sim::{self, SimulatedPlayer};
use chefdash_rules::units::Ms;

fn spoiled() -> Stage {
    let mut level = campaign::level(1).unwrap();
    level.twists.spoiled = true;
    Stage::new("lunch", level)
}

#[test]
fn a_first_meeting_stops_the_clock_until_a_tap_and_a_second_does_not() {
    let browser = Browser::default();
    let mut page = Page::open(&browser);
    page.start(spoiled());
    page.wait(3000);
    assert!(matches!(
        page.session().state,
        SessionState::ShowingLesson {
            lesson: "spoiled",
            ..
        }
    ));
    assert_eq!(page.round().now(), Ms(0));
    page.serve(1);
    assert_eq!(
        (page.round().score().orders(), page.round().now()),
        (1, Ms(800))
    );

    let mut later = Page::open(&browser);
    later.start(spoiled());
    later.wait(3000);
    assert_eq!(later.round().now(), Ms(3000));
}

#[test]
fn an_eager_tap_ends_the_lesson_on_cooking_with_no_mistake() {
    let (mut page, mut level) = (Page::open(&Browser::default()), campaign::level(1).unwrap());
    let bun = level.recipes[0].layers[0];
    level.twists.timing = Some(chefdash_rules::twists::Timing {
        ingredient: bun,
        cook: Ms(900),
        window: Ms(900),
    });
    page.start(Stage::new("lunch", level));
    assert!(matches!(
        page.session().state,
        SessionState::ShowingLesson {
            lesson: "timing",
            ..
        }
    ));
    page.send(PlayMessage::Touch(page.round().place_of(Tile::Fresh(bun))));
    page.wait(900);
    assert!(page.round().pan().unwrap().ready && page.round().score().taps == 0);
}

#[test]
fn a_lesson_ends_by_itself() {
    let mut page = Page::open(&Browser::default());
    page.start(spoiled());
    page.wait(7000);
    assert_eq!(page.round().now(), Ms(1000));
}

#[test]
fn a_run_is_saved_at_each_deal() {
    let browser = Browser::default();
    let mut page = Page::in_the_first_shop(&browser);
    page.send(PlayMessage::Deal(Deal::Buy(0)));
    page.wait(100);
    let mut reloaded = Page::open(&browser);
    reloaded.send(PlayMessage::ResumeCurrent);
    assert_eq!(reloaded.round().run().unwrap().gadgets.len(), 1);
    assert_eq!(reloaded.round(), page.round());
}

#[test]
fn another_round_puts_a_run_aside_and_it_goes_on_with_nothing_paid_twice() {
    let browser = Browser::default();
    let mut page = Page::in_the_first_shop(&browser);
    let run = page.round().clone();
    page.send(PlayMessage::WalkAway);
    page.start(campaign::stage(1));
    page.serve(2);
    page.send(PlayMessage::Leave(Exit::Results));
    let wallet = page.tab.wallet();
    assert_eq!(wallet, 150 + run.score().coins().0 + 25 + 50);

    let mut page = Page::open(&browser);
    page.send(PlayMessage::ResumeParked);
    assert_eq!(page.round(), &run);
    page.send(PlayMessage::Confirmed(
        PlayMessage::Leave(Exit::Results).into(),
    ));
    assert_eq!(page.tab.wallet(), wallet);
    assert!(page.app.saved().parked.is_none() && page.app.saved().current_round.is_none());
}

#[test]
fn nothing_ends_a_run_without_asking() {
    let again = PlayMessage::Start(RoundRequest::counted(
        Setup::FIRST.stage(),
        Default::default(),
    ));
    for message in [
        again,
        PlayMessage::Leave(Exit::Again),
        PlayMessage::Leave(Exit::Results),
        PlayMessage::EndCurrent,
    ] {
        let mut page = Page::in_the_first_shop(&Browser::default());
        page.send(message);
        assert!(page.asked.is_some());
        assert_eq!(page.round().phase(), Phase::Shopping);
    }
}

#[test]
fn a_new_run_that_would_end_both_a_first_try_and_a_parked_run_asks_about_each() {
    let mut page = Page::in_the_first_shop(&Browser::default());
    page.send(PlayMessage::WalkAway);
    page.start(TODAY.stage());
    page.send(PlayMessage::WalkAway);
    page.send(PlayMessage::Start(RoundRequest::counted(
        Setup::FIRST.stage(),
        Default::default(),
    )));
    for _ in 0..2 {
        assert!(page.app.session().is_none());
        let asked = page.asked.take().unwrap();
        page.send(PlayMessage::Confirmed(asked.into()));
    }
    assert!(page.round().run().is_some());
}

#[test]
fn a_replay_is_the_same_round_at_any_speed_and_after_any_jump() {
    let whole = sim::play(
        &Setup::FIRST.stage(),
        Options::seeded(3),
        SimulatedPlayer::Novice,
        3,
    );
    let mut page = Page::open(&Browser::default());
    page.send(PlayMessage::Start(RoundRequest::watch(
        whole.replay(),
        Route::Home,
    )));
    page.wait(1500);
    for (from, speed) in [(70_000, 400), (5000, 50), (20_000, 0)] {
        page.send(PlayMessage::Seek(Ms(from)));
        page.send(PlayMessage::SetSpeed(speed));
        page.wait(1000);
        assert_eq!(
            page.round(),
            &whole.replay().play_until(Ms(from + speed * 10))
        );
    }
    page.send(PlayMessage::SetSpeed(4000));
    while page
        .app
        .session()
        .is_some_and(|session| !session.round.is_over())
    {
        page.wait(50);
    }
    assert_eq!(page.round().outcome(), whole.outcome());
    assert_eq!(page.tab.wallet(), 150);
}

#[test]
fn a_fights_best_is_its_quickest_knockout_and_an_old_best_is_kept_apart() {
    let mut tab = Browser::default().tab();
    for level in 1..=5 {
        tab.level(level, 30);
    }
    let (tacos, pack) = chefdash_formats::tour().next().unwrap();
    let stage = |level: &Level| Stage::new(tacos.id, level.clone());
    for level in &pack.levels[..7] {
        tab.serves(stage(level), plain(), 30);
    }
    let mut old = pack.levels[7].clone();
    (old.twists.fight, old.twists.boss) = (
        None,
        Some(chefdash_rules::twists::Boss { mistake: Ms(4000) }),
    );
    tab.serves(stage(&old), plain(), 20);
    let old_record = tab.saved.progress.record(tacos.id, 8).cloned().unwrap();
    assert_eq!(old_record.stars, 3);

    // Each of these rounds ends before the boss's first attack.
    let bests_before = [300, 0, 150, 0].map(|delay| {
        let receipt = tab.round(stage(&pack.levels[7]), plain(), TODAY, &|round| {
            round.advance(Ms(delay));
            serve_at(round, 8, 0);
        });
        receipt
            .before
            .best(Class::Plain)
            .map(|mark| mark.last_serve_ms.0)
    });
    assert_eq!(bests_before, [None, Some(5900), Some(5600), Some(5600)]);
    assert_eq!(
        tab.saved.progress.record(tacos.id, 8).unwrap().bests,
        old_record.bests
    );
}
