use crate::browser::Browser;
use crate::page::Page;
use chefdash_app::play::PlayMessage;
use chefdash_app::play::RoundRequest;
use chefdash_app::route::Route;
use chefdash_app::store::Command;
use chefdash_formats::PackFile;
use chefdash_formats::save::Control;
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::{Stage, campaign, rush};
use chefdash_rules::round::assists::Assists;
use chefdash_rules::round::{Replay, Round};
use serde_json::{Value, json};
use std::rc::Rc;

fn pack(name: &str, levels: impl IntoIterator<Item = Value>) -> Rc<Pack> {
    let file = json!({"format": 2, "name": name, "levels": Vec::from_iter(levels)});
    Rc::new(Pack::read(file.to_string().as_bytes()).unwrap())
}

fn level(id: u32, recipes: Value) -> Value {
    json!({
        "id": id, "name": "Noon", "ingredients": ["bun", "patty", "cheese"],
        "recipes": recipes, "target": 2, "time_s": 60,
    })
}

/// Adds a pack, and returns the stage of its first level.
fn add(page: &mut Page, pack: &Rc<Pack>) -> Stage {
    page.command(Command::AddPack {
        pack: pack.clone(),
        in_place_of: None,
    });
    let id = page.app.saved().library.packs.last().unwrap().id.clone();
    Stage::new(id.as_str(), pack.levels[0].clone())
}

/// The last round that was played, as the history reads it back.
fn kept_replay(page: &Page) -> Replay {
    let latest = &page.app.saved().history.latest;
    assert_eq!(latest.len(), 1);
    latest[0].replay().unwrap()
}

fn watch(page: &mut Page, replay: &Replay) -> Round {
    page.begin(RoundRequest::watch(replay, Route::Home));
    page.wait(120_000);
    page.results()
}

#[test]
fn watching_a_rush_reproduces_it_with_its_perk() {
    let mut page = Page::open(&Browser::default());
    page.start(rush::stage());
    page.cook_until(Round::is_choosing);
    page.wait(800);
    page.send(PlayMessage::Press(Control::Place(0)));
    page.cook_until(|round| round.score().orders() == 6);
    page.finish();
    let (played, replay) = (page.results().outcome(), kept_replay(&page));
    assert_eq!(played.orders, 6);
    assert_eq!(watch(&mut page, &replay).outcome(), played);
}

#[test]
fn a_round_with_a_walkout_is_watched_to_the_same_end() {
    let mut line = level(1, json!([["bun", "patty"], ["bun", "cheese", "cheese"]]));
    line["twists"] = json!({"line": {"seats": 2, "patience_ms": 6000}});
    let mut page = Page::open(&Browser::default());
    let stage = add(&mut page, &pack("Lunch", [line]));
    page.start(stage);
    page.cook_until(|round| round.score().orders() == 1);
    page.wait(800);
    assert_eq!(page.round().combo(), 2);
    page.tap_next_layer();
    page.wait(30_000);
    assert_eq!(page.round().combo(), 1);
    page.cook_until(|round| round.score().orders() == 2);
    page.finish();
    let (played, replay) = (page.results().outcome(), kept_replay(&page));
    assert_eq!((played.orders, played.mistakes), (2, 0));
    assert_eq!(watch(&mut page, &replay).outcome(), played);
}

#[test]
fn a_replay_and_a_challenge_keep_their_level_after_the_pack_is_removed_and_edited() {
    let mut page = Page::open(&Browser::default());
    let original = pack("Lunch", [level(1, json!([["bun", "patty", "cheese"]]))]);
    let stage = add(&mut page, &original);
    page.play(stage.clone(), 2);
    page.command(Command::RemovePack(stage.pack.to_string()));
    add(&mut page, &pack("Lunch", [level(1, json!([["cheese"]]))]));

    let replay = kept_replay(&page);
    let watched = watch(&mut page, &replay).outcome();
    assert_eq!((watched.orders, watched.stars), (2, 3));
    page.begin(RoundRequest::versus(&replay, None, Route::Home));
    assert_eq!(page.round().order().layers.len(), 3);
    page.serve(2);
    assert_eq!(page.round().outcome().stars, 3);
}

#[test]
fn four_packs_of_200_levels_cost_no_replay() {
    let browser = Browser::default();
    let mut page = Page::past_level_1(&browser);
    let recipes = json!(vec![["bun", "patty", "cheese"].repeat(4); 26]);
    for name in ["A", "B", "C", "D"] {
        let levels = (1..=200).map(|id| level(id, recipes.clone()));
        add(&mut page, &pack(name, levels));
    }
    let reloaded = Page::open(&browser);
    assert_eq!(reloaded.app.saved().library.packs.len(), 4);
    assert_eq!(kept_replay(&reloaded).play().score().orders(), 3);
}

#[test]
fn with_no_clock_a_challenge_that_went_past_its_target_can_still_be_won() {
    let mut rival = Page::open(&Browser::default());
    rival.play(campaign::stage(1), 4);
    let mut page = Page::open(&Browser::default());
    page.set_assists(Assists {
        clock_pct: Assists::NO_CLOCK,
        ..Assists::default()
    });
    page.begin(RoundRequest::versus(
        &kept_replay(&rival),
        None,
        Route::Home,
    ));
    page.serve(5);
    page.finish();
    assert_eq!(page.results().score().orders(), 5);
}
