//! Writes packs and levels as JSON, including drafts that have faults.

use super::{format_of_all, words};
use crate::encoding::json::Json;
use chefdash_rules::content::level::{Ingredient, Level, Pack, Recipe};
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::content::text::Text;
use chefdash_rules::twists::{Dial, Scale};

pub fn pack(pack: &Pack) -> Json {
    Json::object(vec![
        ("format", Json::number(format_of_all(&pack.levels))),
        ("name", text(&pack.name)),
        (
            "levels",
            Json::List(pack.levels.iter().map(level).collect()),
        ),
    ])
}

/// The dish that a level gets when its file names none: its first ingredient's, or else a burger.
pub fn default_dish(level: &Level) -> Dish {
    let first = level.ingredients.first().filter(|_| level.words.is_none());
    first.map_or(Dish::Burger, |food| food.dish)
}

pub fn level(level: &Level) -> Json {
    let dish = Some(level.dish).filter(|&dish| dish != default_dish(level));
    let mut fields = vec![
        ("id", Json::number(level.id)),
        ("name", text(&level.name)),
        ("note", level.note.as_ref().map_or(Json::Null, text)),
        (
            "dish",
            dish.map_or(Json::Null, |dish| Json::text(dish.id())),
        ),
    ];
    fields.extend(match level.word_list() {
        Some(list) => words::write(level, list),
        None => food_fields(level),
    });
    fields.push(("twists", twists(level)));
    Json::object(fields)
}

fn food_fields(level: &Level) -> Vec<(&'static str, Json)> {
    let ingredients = level.ingredients.iter().map(|food| Json::text(food.id));
    let recipes = level.recipes.iter().map(|each| recipe(level, each));
    vec![
        ("ingredients", Json::List(ingredients.collect())),
        ("recipes", Json::List(recipes.collect())),
        ("target", Json::number(level.target)),
        ("time_s", Json::number(level.time_s)),
    ]
}

/// The food's id, or `?` if a draft refers to an ingredient that is not in its list.
pub fn ingredient(level: &Level, ingredient: Ingredient) -> Json {
    let food = level.ingredients.get(usize::from(ingredient.0));
    Json::text(food.map_or("?", |food| food.id))
}

fn recipe(level: &Level, recipe: &Recipe) -> Json {
    let layers = Json::List(
        recipe
            .layers
            .iter()
            .map(|&layer| ingredient(level, layer))
            .collect(),
    );
    match &recipe.name {
        Some(name) => Json::object(vec![("name", text(name)), ("layers", layers)]),
        None => layers,
    }
}

fn twists(level: &Level) -> Json {
    let setting = |dial: &Dial| {
        let number = (dial.get)(&level.twists);
        let value = match dial.scale {
            Scale::Ingredient => ingredient(level, Ingredient(number as u8)),
            Scale::Choice(ids) => Json::text(ids[number as usize]),
            Scale::Count | Scale::Percent | Scale::Milliseconds => Json::number(number),
        };
        (dial.id, value)
    };
    let fields = level.twists.on().map(|twist| match twist.dials {
        [] => (twist.id, Json::Flag(true)),
        dials => (twist.id, Json::object(dials.iter().map(setting).collect())),
    });
    Json::object_if_any(fields.collect())
}

fn text(text: &Text) -> Json {
    match &text.0[..] {
        [(code, words)] if code == "en" => Json::text(words),
        all => Json::Object(
            all.iter()
                .map(|(code, words)| (code.clone(), Json::text(words)))
                .collect(),
        ),
    }
}
