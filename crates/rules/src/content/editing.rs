//! The edits that the editor makes to a draft. While it is being edited, a draft may break the
//! limits of a pack.

use crate::content::level::{Ingredient, Level, MAX_LEVELS, MAX_TILES, Pack, Recipe};
use crate::content::pantry::{Dish, Food};
use crate::content::text::Text;
use crate::content::words::Word;

impl Text {
    /// The words in exactly this language, or an empty string if there are none.
    pub fn written_in(&self, language: &str) -> &str {
        let found = self.0.iter().find(|(code, _)| code == language);
        found.map_or("", |(_, words)| words)
    }

    /// Sets the words in one language, and leaves the others alone.
    pub fn write(&mut self, language: &str, words: &str) {
        match self.0.iter().position(|(code, _)| code == language) {
            Some(index) if words.is_empty() => drop(self.0.remove(index)),
            Some(index) => self.0[index].1 = words.into(),
            None if words.is_empty() => {}
            None => self.0.push((language.into(), words.into())),
        }
    }
}

impl Pack {
    /// A new draft with one level, which can be played without any edit.
    pub fn starter(name: Text, first_level: Text) -> Self {
        let mut draft = Self {
            name,
            levels: Vec::new(),
        };
        draft.add_level(first_level);
        draft
    }

    /// Adds a playable level at the end, with the dish of the one before it.
    pub fn add_level(&mut self, name: Text) {
        let mut level = Level {
            name,
            target: 6,
            time_s: 40,
            ..Level::blank()
        };
        level.start_with(self.levels.last().map_or(Dish::Burger, |last| last.dish));
        self.insert_level(self.levels.len(), level);
    }

    /// Adds a word level at the end, with one empty row to fill in.
    pub fn add_word_level(&mut self, name: Text) {
        let level = Level::of_words(1, name, Dish::Burger, vec![Word::default()]);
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

    /// Gives the levels ids that match their positions, because levels are played in order of id.
    pub fn renumber(&mut self) {
        for (level, id) in self.levels.iter_mut().zip(1..) {
            level.id = id;
        }
    }
}

impl Level {
    /// Gives the level a dish, with that dish's starting ingredients and recipes.
    fn start_with(&mut self, dish: Dish) {
        let recipe = |layers: &[u8]| {
            Recipe::unnamed(layers.iter().map(|&layer| Ingredient(layer)).collect())
        };
        self.dish = dish;
        self.ingredients = dish.foods().take(4).collect();
        self.recipes = vec![recipe(&[0, 1, 2]), recipe(&[0, 1, 2, 3])];
    }

    /// Changes the level's dish. The ingredients and recipes change with it, unless the author has
    /// edited them.
    pub fn set_dish(&mut self, dish: Dish) {
        if self.words.is_some() {
            self.dish = dish;
            return self.edit_words(|_| {});
        }
        let mut untouched = self.clone();
        untouched.start_with(self.dish);
        if untouched == *self {
            self.start_with(dish);
        }
        self.dish = dish;
    }

    /// Adds a food to the grid, or removes it from the grid and from every recipe. Returns false,
    /// and changes nothing, if the grid is full.
    pub fn toggle(&mut self, food: &'static Food) -> bool {
        let Some(gone) = self.ingredient(food.id) else {
            let fits = self.ingredients.len() < MAX_TILES;
            self.ingredients.extend(fits.then_some(food));
            return fits;
        };
        self.ingredients.remove(gone.0.into());
        // An ingredient is an index, so every ingredient after the removed one moves down by one.
        let moved = |ingredient: Ingredient| {
            (ingredient != gone).then(|| Ingredient(ingredient.0 - u8::from(ingredient > gone)))
        };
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
