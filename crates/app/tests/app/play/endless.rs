//! The Food Truck's endless shifts, which go on from a won run as a round of their own.

use crate::browser::Browser;
use crate::page::Page;
use chefdash_app::play::{Exit, PlayMessage, RoundRequest};
use chefdash_app::route::Route;
use chefdash_app::store::Command;
use chefdash_career::progress::Class;
use chefdash_formats::save::Claim;
use chefdash_rules::modes::truck::{Deal, ENDLESS_BESTS, SHIFTS, Setup};
use chefdash_rules::round::{Input, Options, Phase, Round};
use chefdash_rules::sim::{self, SimulatedCook, SimulatedPlayer};
use chefdash_rules::units::Coins;

fn won_run() -> Round {
    let play = |seed| {
        sim::play(
            &Setup::NEWEST.stage(),
            Options::seeded(seed),
            SimulatedPlayer::Expert,
            seed,
        )
    };
    (1..)
        .map(play)
        .find(|round| round.run().unwrap().is_won())
        .unwrap()
}

fn after_a_win(browser: &Browser, won: &Round) -> Page {
    let (mut page, claim) = (Page::open(browser), Claim::first(1));
    page.command(Command::Begin(claim, won.stage().clone(), *won.options()));
    page.command(Command::Settle(claim, won.clone().into()));
    page
}

fn best(page: &Page, level_id: u32) -> Option<Coins> {
    Some(
        page.progress()
            .record("truck", level_id)?
            .best(Class::Plain)?
            .coins,
    )
}

#[test]
fn endless_shifts_outlast_a_reload_pay_only_for_new_serves_and_keep_a_best_of_their_own() {
    let (browser, won, id) = (Browser::default(), won_run(), Setup::NEWEST.id());
    let mut page = after_a_win(&browser, &won);
    super::truck::write_records(&browser, "truck-won.json");
    let (wallet, totals) = (page.progress().wallet, page.progress().totals.clone());
    page.send(PlayMessage::StartEndless(won.clone().into()));
    assert_eq!(page.round().phase(), Phase::Shopping);

    let mut page = Page::open(&browser);
    page.send(PlayMessage::ResumeCurrent);
    page.send(PlayMessage::Resume);
    page.wait(800);
    page.send(PlayMessage::Deal(Deal::Drive));
    page.wait(1500);
    page.cook_until(|round| round.run().unwrap().served == 2);
    page.send(PlayMessage::Leave(Exit::Results));
    page.confirm();

    let endless = page.results().clone();
    assert_eq!(endless.run().unwrap().shift(), SHIFTS);
    assert_eq!(
        page.progress().wallet,
        wallet + endless.score().coins_from(won.score().orders())
    );
    assert_eq!(
        (page.progress().totals.rounds, page.progress().totals.orders),
        (totals.rounds, totals.orders + 2)
    );
    assert_eq!(
        [id, id + ENDLESS_BESTS].map(|id| best(&page, id)),
        [Some(won.points()), Some(endless.points())]
    );
    assert_eq!(page.progress().truck_wins().count(), 1);
}

#[test]
fn going_endless_asks_before_it_ends_another_run() {
    let mut page = Page::in_the_first_shop(&Browser::default());
    page.send(PlayMessage::PutAside);
    page.send(PlayMessage::StartEndless(won_run().into()));
    assert!(page.app.session().is_none() && page.asked.is_some());
}

#[test]
fn an_endless_replay_is_watched_to_its_end_but_raced_over_eight_shifts() {
    let won = won_run();
    let mut endless = won.clone();
    endless.input(endless.now(), Input::Deal(Deal::Endless));
    SimulatedCook::new(SimulatedPlayer::Novice, 1).finish(&mut endless);

    let race = RoundRequest::versus(endless.replay(), None, Route::Home);
    assert_eq!(race.rival().unwrap().round, won);

    let mut page = Page::open(&Browser::default());
    page.send(PlayMessage::Start(RoundRequest::watch(
        endless.replay(),
        Route::Home,
    )));
    page.send(PlayMessage::SetSpeed(4000));
    page.wait(60_000);
    assert_eq!(page.results().points(), endless.points());
}
