//! Checks outside input and turns it into levels. Every file and link comes through here.
//!
//! After a fault, the walk goes on with a stand-in value so that it finds the other faults too.
//! Only a draft keeps those stand-ins.

use super::*;
use crate::encoding::walk::JsonNode;
use crate::encoding::{NameKind, Shape};
use chefdash_rules::content::level::{Ingredient, Level, MAX_TILES, Recipe};
use chefdash_rules::content::pantry::{Dish, Food, PANTRY};
use chefdash_rules::content::text::Text;
use chefdash_rules::twists::{Dial, Scale, TWISTS, Twists};

const LEVEL_FIELDS: [&str; 9] = [
    "id",
    "name",
    "note",
    "dish",
    "ingredients",
    "recipes",
    "target",
    "time_s",
    "twists",
];

pub fn pack(node: &JsonNode) -> Option<Pack> {
    if node.json.get("taps").is_some() && node.json.get("levels").is_none() {
        node.fault(Cause::IsAReplay);
        return None;
    }
    let format = node.format()?;
    node.object(&["$schema", "format", "name", "levels"])?;
    let name = name(node);
    let mut levels: Vec<Level> = Vec::new();
    for item in node.need("levels")?.list(1, MAX_LEVELS) {
        let Some(level) = level(&item) else { continue };
        let place = levels.partition_point(|other| other.id < level.id);
        if LEVEL_ID.contains(&level.id)
            && levels.get(place).is_some_and(|other| other.id == level.id)
        {
            item.get("id")?.repeated(NameKind::LevelId);
        }
        levels.insert(place, level);
    }
    check_format(node, format, format_of_all(&levels));
    Some(Pack { name, levels })
}

/// Notes a fault if the file at `node` names a `format` that is older than the one that it needs.
pub fn check_format(node: &JsonNode, format: u32, needed: u32) {
    if let Some(field) = node.get("format").filter(|_| format < needed) {
        field.fault(Cause::NeedsFormat { needed });
    }
}

pub fn level(node: &JsonNode) -> Option<Level> {
    let word_list = node.get("words");
    node.object(if word_list.is_some() {
        &words::LEVEL_FIELDS
    } else {
        &LEVEL_FIELDS
    })?;
    let mut level = Level {
        id: node.need_number("id", LEVEL_ID).unwrap_or(0),
        name: name(node),
        note: node.get("note").and_then(|note| text(&note, MAX_NOTE)),
        ..Level::blank()
    };
    let dish = node
        .get("dish")
        .and_then(|dish| dish.one_of(NameKind::Dish, &Dish::ALL.map(Dish::id)));
    let mut ingredient_list = Ingredients {
        foods: Vec::new(),
        suggestions: Vec::new(),
        listed: false,
    };
    let read_twists = |ingredient_list: &Ingredients| {
        let twists = node
            .get("twists")
            .and_then(|field| twists(&field, ingredient_list));
        twists.unwrap_or_default()
    };
    if let Some(word_list) = word_list {
        level.dish = dish.map_or(Dish::Burger, |index| Dish::ALL[index]);
        level.twists = read_twists(&ingredient_list);
        words::read_into(&mut level, node, &word_list);
        return Some(level);
    }
    if let Some(ingredients) = node.need("ingredients") {
        ingredient_list.stock(&ingredients);
    }
    for item in node
        .need("recipes")
        .map_or(Vec::new(), |list| list.list(1, MAX_RECIPES))
    {
        level.recipes.extend(recipe(&item, &ingredient_list));
    }
    level.target = node.typed_number("target", TARGET);
    level.time_s = node.typed_number("time_s", TIME_S);
    level.twists = read_twists(&ingredient_list);
    level.ingredients = ingredient_list.foods;
    level.dish = dish.map_or(write::default_dish(&level), |index| Dish::ALL[index]);
    Some(level)
}

/// The food that a node names, from any dish.
pub fn food(node: &JsonNode) -> Option<&'static Food> {
    let index = node.one_of(NameKind::Ingredient, &PANTRY.each_ref().map(|food| food.id))?;
    Some(&PANTRY[index])
}

/// A level's ingredients, as far as they could be read.
struct Ingredients {
    foods: Vec<&'static Food>,
    /// The likeliest meaning of each misspelt ingredient. With these, one misspelling is reported
    /// once, and not again in each recipe.
    suggestions: Vec<&'static str>,
    /// Whether the list could be read to its end, so that a food not on it is surely missing.
    listed: bool,
}

impl Ingredients {
    fn stock(&mut self, list: &JsonNode) {
        self.listed =
            matches!(list.json, Json::List(items) if (1..=MAX_TILES).contains(&items.len()));
        for item in list.list(MIN_INGREDIENTS, MAX_TILES) {
            match food(&item) {
                Some(food) if self.foods.contains(&food) => item.repeated(NameKind::Ingredient),
                Some(food) => self.foods.push(food),
                None => self.suggestions.extend(item.last_suggestion()),
            }
        }
    }

    fn find(&self, node: &JsonNode) -> Option<Ingredient> {
        let food = food(node)?;
        let index = self.foods.iter().position(|listed| listed.id == food.id);
        if index.is_none() && self.listed && !self.suggestions.contains(&food.id) {
            node.fault(Cause::NotInLevel { food: food.id });
        }
        Some(Ingredient(index? as u8))
    }
}

fn recipe(node: &JsonNode, ingredient_list: &Ingredients) -> Option<Recipe> {
    let (name, layers) = match node.json {
        Json::Object(_) => {
            node.object(&["name", "layers"])?;
            (
                node.get("name").and_then(|name| text(&name, MAX_NAME)),
                node.need("layers")?,
            )
        }
        _ => (None, node.clone()),
    };
    let layers = layers.list(1, MAX_LAYERS);
    Some(Recipe {
        name,
        layers: layers
            .iter()
            .filter_map(|layer| ingredient_list.find(layer))
            .collect(),
    })
}

fn twists(node: &JsonNode, ingredient_list: &Ingredients) -> Option<Twists> {
    node.object(&TWISTS.map(|twist| twist.id))?;
    let mut twists = Twists::default();
    // A twist with nothing to set is `true` or `false`.
    for twist in TWISTS.iter().filter(|twist| twist.dials.is_empty()) {
        (twist.set_enabled)(&mut twists, node.is_on(twist.id));
    }
    if twists.spoiled
        && ingredient_list.listed
        && ingredient_list.foods.len() + ingredient_list.suggestions.len() == MAX_TILES
    {
        node.get("spoiled")?
            .fault(Cause::TooManyTiles { max: MAX_TILES });
    }
    for twist in TWISTS.iter().filter(|twist| !twist.dials.is_empty()) {
        let names = Vec::from_iter(twist.dials.iter().map(|dial| dial.id));
        if let Some(fields) = node
            .get(twist.id)
            .filter(|fields| fields.object(&names).is_some())
        {
            (twist.set_enabled)(&mut twists, true);
            for dial in twist.dials {
                (dial.set)(
                    &mut twists,
                    setting(&fields, dial, ingredient_list).unwrap_or(0),
                );
            }
        }
    }
    for pair in twists.clashes() {
        node.get(pair[0])?.fault(Cause::Clash(pair));
    }
    Some(twists)
}

fn setting(twist: &JsonNode, dial: &Dial, ingredient_list: &Ingredients) -> Option<u32> {
    Some(match dial.scale {
        Scale::Ingredient => ingredient_list.find(&twist.need(dial.id)?)?.0.into(),
        Scale::Choice(ids) => twist.need(dial.id)?.one_of(NameKind::Choice, ids)? as u32,
        Scale::Count | Scale::Percent | Scale::Milliseconds => {
            twist.typed_number(dial.id, dial.range.clone())
        }
    })
}

fn name(owner: &JsonNode) -> Text {
    let Some(node) = owner.need("name") else {
        return Text::default();
    };
    text(&node, MAX_NAME).unwrap_or_else(|| {
        node.fault(Cause::Empty);
        Text::default()
    })
}

pub(super) fn is_language_code(code: &str) -> bool {
    (2..=3).contains(&code.len()) && code.bytes().all(|letter| letter.is_ascii_lowercase())
}

/// Reads a text in one or more languages. Returns `None` if it is blank in all of them. A blank
/// translation counts as one that has not been made yet.
fn text(node: &JsonNode, max: usize) -> Option<Text> {
    let mut versions = Vec::new();
    match node.json {
        Json::Object(fields) if fields.len() > MAX_LANGUAGES => {
            node.fault(Cause::TooMany {
                found: fields.len(),
                max: MAX_LANGUAGES,
            });
            return Some(Text::default());
        }
        Json::Object(fields) => {
            for (key, json) in fields {
                let (code, found) = (
                    key.trim_ascii().to_ascii_lowercase(),
                    Json::text(key).echo(),
                );
                if !is_language_code(&code) {
                    node.fault(Cause::Expected {
                        shape: Shape::LanguageCode,
                        found,
                    });
                } else if versions.iter().any(|(other, _)| *other == code) {
                    node.fault(Cause::Repeated {
                        kind: NameKind::Language,
                        found,
                    });
                }
                if !matches!(json, Json::Null) {
                    let version = node.child(&encoding::echo(&code), json);
                    versions.push((code, version));
                }
            }
        }
        _ => versions.push(("en".into(), node.clone())),
    }
    let mut text = Text::default();
    for (code, version) in versions {
        let words = version.line(max).unwrap_or("?");
        if !words.trim().is_empty() {
            text.0.push((code, words.into()));
        }
    }
    Some(text).filter(|text| !text.0.is_empty())
}
