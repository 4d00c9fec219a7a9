//! Drafts: packs in the making, which may break the rules until they are shared or played.

mod forecast;
mod undo;

pub use forecast::{FORECAST_ROUNDS, Forecast};
pub use undo::Undo;

use crate::encoding::{self, Cause, Fault, json::Json, walk::Faults};
use crate::level::{Ingredient, Level, MAX_TILES, Pack, Recipe};
use crate::link::Source;
use crate::pack::{self, MAX_BYTES, MAX_LEVELS};
use crate::pantry::{Dish, Food};
use crate::text::{Language, Text};

/// Reads what [`Pack::to_json`] wrote, faults and all.
pub fn read(json: &str) -> Option<Pack> {
    let tree = Json::parse(json).ok()?;
    pack::read::pack(&Faults::default().root(&tree))
}

/// A file as a draft: a good pack, or one whose faults a draft can hold with nothing dropped.
pub fn open(bytes: &[u8]) -> Result<Pack, Vec<Fault>> {
    let listed = match Pack::read(bytes) {
        Ok(pack) => return Ok(pack),
        Err(faults) => faults,
    };
    let Ok(Source::Json(tree)) = Source::of(&encoding::decode(bytes, MAX_BYTES)?) else {
        return Err(listed);
    };
    let Some(mut draft) = pack::read::pack(&Faults::default().root(&tree)) else {
        return Err(listed);
    };
    // Whatever the reader drops takes its fault with it. A list that is cut off proves nothing.
    let held = faults(&draft);
    let count = |all: &[Fault], cause| all.iter().filter(|own| own.cause == cause).count();
    let still_there = |own: &Fault| {
        own.cause != Cause::More
            && count(&held, own.cause.clone()) >= count(&listed, own.cause.clone())
    };
    if !listed.iter().all(still_there) && draft.to_json() != tree.layout(MAX_BYTES) {
        return Err(listed);
    }
    // The editor has no field for a level's id.
    if listed.iter().any(|own| own.path.ends_with(".id")) {
        draft.renumber();
    }
    Ok(draft)
}

pub fn faults(draft: &Pack) -> Vec<Fault> {
    Pack::read(draft.to_json().as_bytes())
        .err()
        .unwrap_or_default()
}

/// A pack of one level, to check or play it whatever the state of the others.
pub fn alone(level: &Level) -> Pack {
    Pack {
        name: Text::both("Draft", "Borrador"),
        levels: vec![level.clone()],
    }
}

/// A level's faults, with paths that start inside it: `recipes[1]`.
pub fn level_faults(level: &Level) -> Vec<Fault> {
    let mut faults = faults(&alone(level));
    for fault in &mut faults {
        fault.path = fault.path.trim_start_matches("levels[0].").into();
    }
    faults
}

impl Text {
    /// The words in exactly this language; empty if there are none.
    pub fn own(&self, language: Language) -> &str {
        let found = self.0.iter().find(|(code, _)| code == language.code());
        found.map_or("", |(_, words)| words)
    }

    /// Sets the words in one language, and leaves the others alone.
    pub fn write(&mut self, language: Language, words: &str) {
        match self.0.iter().position(|(code, _)| code == language.code()) {
            Some(index) if words.is_empty() => drop(self.0.remove(index)),
            Some(index) => self.0[index].1 = words.into(),
            None if words.is_empty() => {}
            None => self.0.push((language.code().into(), words.into())),
        }
    }
}

impl Pack {
    /// A draft that can be played as it is. Its texts are in its author's language alone, so that
    /// renaming it leaves no stale translation.
    pub fn starter(language: Language) -> Self {
        let mut draft = Self {
            name: only(language, ["My pack", "Mi paquete"][language as usize]),
            levels: Vec::new(),
        };
        draft.add_level(language);
        draft
    }

    /// Adds a playable level at the end, with the dish of the one before it.
    pub fn add_level(&mut self, language: Language) {
        let word = ["Level", "Nivel"][language as usize];
        let mut level = Level {
            name: only(language, &format!("{word} {}", self.levels.len() + 1)),
            target: 6,
            time_s: 40,
            ..Level::blank()
        };
        level.stock(self.levels.last().map_or(Dish::Burger, |last| last.dish));
        self.insert_level(self.levels.len(), level);
    }

    pub fn duplicate_level(&mut self, index: usize) {
        if let Some(level) = self.levels.get(index).cloned() {
            self.insert_level(index + 1, level);
        }
    }

    pub fn move_level(&mut self, from: usize, to: usize) {
        if from.max(to) < self.levels.len() {
            let level = self.levels.remove(from);
            self.levels.insert(to, level);
            self.renumber();
        }
    }

    pub fn remove_level(&mut self, index: usize) {
        if index < self.levels.len() {
            self.levels.remove(index);
            self.renumber();
        }
    }

    fn insert_level(&mut self, index: usize, level: Level) {
        if self.levels.len() < MAX_LEVELS {
            self.levels.insert(index, level);
            self.renumber();
        }
    }

    /// Levels are played in order of id.
    fn renumber(&mut self) {
        for (level, id) in self.levels.iter_mut().zip(1..) {
            level.id = id;
        }
    }
}

fn only(language: Language, words: &str) -> Text {
    Text(vec![(language.code().into(), words.into())])
}

impl Level {
    /// Gives it the starting menu of a dish.
    fn stock(&mut self, dish: Dish) {
        let recipe =
            |layers: &[u8]| Recipe::unnamed(layers.iter().map(|&own| Ingredient(own)).collect());
        self.dish = dish;
        self.ingredients = dish.foods().take(4).collect();
        self.recipes = vec![recipe(&[0, 1, 2]), recipe(&[0, 1, 2, 3])];
    }

    /// Changes the dish. A starting menu changes with it; one that the author has touched stays.
    pub fn serve(&mut self, dish: Dish) {
        let mut untouched = self.clone();
        untouched.stock(self.dish);
        if untouched == *self {
            self.stock(dish);
        }
        self.dish = dish;
    }

    /// Puts a food on the grid, or takes it off the grid and out of every recipe. False, and no
    /// change, if the grid is full.
    pub fn toggle(&mut self, food: &'static Food) -> bool {
        let Some(gone) = self.ingredient(food.id) else {
            let fits = self.ingredients.len() < MAX_TILES;
            self.ingredients.extend(fits.then_some(food));
            return fits;
        };
        self.ingredients.remove(gone.0.into());
        let moved =
            |own: Ingredient| (own != gone).then(|| Ingredient(own.0 - u8::from(own > gone)));
        for recipe in &mut self.recipes {
            recipe.layers = recipe.layers.iter().copied().filter_map(moved).collect();
        }
        self.twists.timing = self.twists.timing.and_then(|mut timing| {
            timing.ingredient = moved(timing.ingredient)?;
            Some(timing)
        });
        true
    }
}
