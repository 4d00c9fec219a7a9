//! The rules against the reference levels and rounds in `fixtures`.

use chefdash_formats::ReplayFile;
use chefdash_rules::content::level::{Ingredient, Level};
use chefdash_rules::modes::campaign;
use chefdash_rules::round::{Replay, Round, Tile};
use serde_json::{Value, json};

fn ids(level: &Level, layers: &[Ingredient]) -> Value {
    layers.iter().map(|&layer| level.food(layer).id).collect()
}

fn grid(round: &Round) -> Value {
    let id = |tile: &Tile| match *tile {
        Tile::Fresh(ingredient) => round.level().food(ingredient).id,
        Tile::Spoiled => "spoiled",
    };
    round.grid().iter().map(id).collect()
}

fn cases() -> Vec<(Value, Replay)> {
    let cases: Vec<Value> = serde_json::from_str(include_str!("fixtures/rounds.json")).unwrap();
    assert_eq!(cases.len(), 21);
    let read = |case: Value| {
        let replay = Replay::read(case["replay"].to_string().as_bytes()).unwrap();
        (case, replay)
    };
    cases.into_iter().map(read).collect()
}

#[test]
fn the_campaign_is_the_reference_campaign() {
    let listed = |level: &Level| {
        json!({
            "id": level.id,
            "name": level.name.get("en"),
            "ingredients": level.ingredients.iter().map(|food| food.id).collect::<Value>(),
            "target_orders": level.target,
            "base_time_s": level.time_s,
            "recipes": level.recipes.iter().map(|recipe| ids(level, &recipe.layers)).collect::<Value>(),
        })
    };
    let reference: Vec<Value> =
        serde_json::from_str(include_str!("fixtures/campaign.json")).unwrap();
    assert_eq!(
        campaign::pack()
            .levels
            .iter()
            .map(listed)
            .collect::<Vec<_>>(),
        reference
    );
}

#[test]
fn every_reference_round_starts_with_its_order_and_grid() {
    for (case, replay) in cases() {
        let round = Round::new(replay.stage, replay.options);
        assert_eq!(
            ids(round.level(), &round.order().layers),
            case["first_order"],
            "{}",
            case["claim"]
        );
        assert_eq!(grid(&round), case["first_grid"], "{}", case["claim"]);
    }
}

#[test]
fn every_reference_round_ends_with_its_outcome_and_grid() {
    for (case, replay) in cases() {
        let round = replay.play();
        assert_eq!(json!(round.outcome()), case["outcome"], "{}", case["claim"]);
        assert_eq!(grid(&round), case["last_grid"], "{}", case["claim"]);
    }
}

#[test]
fn what_a_reference_round_records_has_its_outcome_as_a_file_and_as_a_code() {
    for (case, replay) in cases() {
        let round = replay.play();
        for text in [round.replay().to_json(), round.replay().code()] {
            let outcome = Replay::read(text.as_bytes()).unwrap().play().outcome();
            assert_eq!(json!(outcome), case["outcome"], "{}", case["claim"]);
        }
    }
}
