//! A word level has words to spell in place of recipes. Its tiles are the pieces of those words.

use super::decoys;
use super::level::{Ingredient, Level, MAX_TILES, Recipe};
use super::pantry::{Dish, Food};
use std::sync::Arc;
use unicode_segmentation::UnicodeSegmentation;

pub const MAX_WORDS: usize = 50;
/// The most pieces in one answer.
pub const MAX_PIECES: usize = 24;
pub const MAX_PIECE_CHARACTERS: usize = 30;
/// The most different pieces in all of a level's answers. An [`Ingredient`] can number 256 pieces,
/// and the rest are kept for decoys.
pub const MAX_DIFFERENT_PIECES: usize = 200;
/// The most characters in a clue or an answer.
pub const MAX_CHARACTERS: usize = 200;
/// A word's dish is built from this many of the dish's foods.
pub(super) const DISH_FOODS: usize = 6;
/// A tile is drawn wide if its piece has more characters than this.
const NARROW_CHARACTERS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clue {
    Text(String),
    Picture(&'static Food),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word {
    pub clue: Option<Clue>,
    /// The answer as its author typed it, with any `|` that splits it.
    pub answer: String,
}

impl Word {
    /// The pieces that are tapped. They are the parts between `|` if there is one, or else the words
    /// if there is a space, or else the letters as a reader sees them.
    pub fn pieces(&self) -> Vec<&str> {
        let answer = self.answer.trim();
        if answer.contains('|') {
            let parts = answer.split('|').map(str::trim);
            parts.filter(|part| !part.is_empty()).collect()
        } else if answer.contains(char::is_whitespace) {
            answer.split_whitespace().collect()
        } else {
            answer.graphemes(true).collect()
        }
    }

    /// The answer as a player reads it.
    pub fn spelling(&self) -> String {
        self.answer.replace('|', "").trim().into()
    }
}

/// What the author of a word level chooses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WordList {
    pub words: Vec<Word>,
    /// Whether the level's `time_s` is a clock. If not, the level has a time limit only in a room.
    pub has_clock: bool,
    /// Whether the grid is shuffled after each tap.
    pub shuffles: bool,
    /// The code of the language that the clues are spoken in, if it is not the player's.
    pub voice: Option<String>,
}

/// A word list, with the tiles that have been worked out for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vocabulary {
    pub list: WordList,
    /// Every piece that a tile can show. An [`Ingredient`] of a word level is an index into this.
    pub pieces: Vec<String>,
    /// How many of the `pieces` are in some answer. The others are only ever decoys.
    pub answer_pieces: usize,
}

impl Vocabulary {
    fn of(list: WordList) -> Self {
        let mut pieces = Vec::<String>::new();
        for piece in list.words.iter().flat_map(Word::pieces) {
            // One piece too many is kept, so that the pack reader can see that the limit is passed.
            if pieces.len() <= MAX_DIFFERENT_PIECES && !pieces.iter().any(|known| known == piece) {
                pieces.push(piece.into());
            }
        }
        let answer_pieces = pieces.len();
        decoys::add_to(&mut pieces);
        Self {
            list,
            pieces,
            answer_pieces,
        }
    }

    pub fn piece(&self, ingredient: Ingredient) -> &str {
        &self.pieces[usize::from(ingredient.0)]
    }

    pub fn ingredient(&self, piece: &str) -> Option<Ingredient> {
        let index = self.pieces.iter().position(|known| known == piece)?;
        Some(Ingredient(index as u8))
    }

    /// Whether some tiles hold whole words, and so need a grid with fewer columns.
    pub fn has_wide_pieces(&self) -> bool {
        let is_wide = |piece: &String| piece.chars().count() > NARROW_CHARACTERS;
        self.pieces.iter().any(is_wide)
    }
}

impl Level {
    /// Makes a word level with no clock, in which three stars need every word.
    pub fn of_words(id: u32, name: super::text::Text, dish: Dish, words: Vec<Word>) -> Self {
        let mut level = Self {
            id,
            name,
            dish,
            target: words.len() as u32,
            ..Self::blank()
        };
        level.set_words(WordList {
            words,
            ..WordList::default()
        });
        level
    }

    /// Makes this a word level, whose recipes are its answers.
    pub fn set_words(&mut self, list: WordList) {
        let vocabulary = Vocabulary::of(list);
        let words = &vocabulary.list.words;
        let recipe = |word: &Word| {
            let layers = word.pieces().into_iter().take(MAX_PIECES);
            Recipe::unnamed(
                layers
                    .filter_map(|piece| vocabulary.ingredient(piece))
                    .collect(),
            )
        };
        self.recipes = words.iter().map(recipe).collect();
        // The page loads the art of each ingredient's dish, so one pictured food of each dish is listed.
        self.ingredients = self.dish.foods().take(DISH_FOODS).collect();
        for word in words {
            if let Some(Clue::Picture(food)) = word.clue
                && self
                    .ingredients
                    .iter()
                    .all(|listed| listed.dish != food.dish)
            {
                self.ingredients.push(food);
            }
        }
        if !vocabulary.list.has_clock {
            self.time_s = Self::blank().time_s;
        }
        self.words = Some(Arc::new(vocabulary));
    }

    /// Changes a word level's list. If three stars needed every word, they still do.
    pub fn edit_words(&mut self, change: impl FnOnce(&mut WordList)) {
        let Some(mut list) = self.word_list().cloned() else {
            return;
        };
        let needed_all = self.target as usize >= list.words.len();
        change(&mut list);
        let count = list.words.len() as u32;
        self.target = if needed_all {
            count
        } else {
            self.target.min(count)
        };
        self.set_words(list);
    }

    pub fn word_list(&self) -> Option<&WordList> {
        Some(&self.words.as_ref()?.list)
    }

    /// How many tiles a word level's grid has.
    pub fn word_tiles(&self) -> usize {
        let is_short = |recipe: &Recipe| recipe.layers.len() <= 5;
        match &self.words {
            Some(vocabulary) if vocabulary.has_wide_pieces() => 9,
            _ if self.twists.line.is_none() && self.recipes.iter().all(is_short) => 8,
            _ => MAX_TILES,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_split_as_a_reader_sees_it() {
        for (answer, pieces) in [
            (" cat ", "c/a/t"),
            ("el  perro", "el/perro"),
            ("sh|i|p", "sh/i/p"),
            ("ice |cream||", "ice/cream"),
            ("e\u{301}te\u{301}", "e\u{301}/t/e\u{301}"),
            ("きょう", "き/ょ/う"),
            ("كَتَبَ", "كَ/تَ/بَ"),
            ("144", "1/4/4"),
            ("👩‍🍳!", "👩‍🍳/!"),
        ] {
            let word = Word {
                clue: None,
                answer: answer.into(),
            };
            assert_eq!(word.pieces().join("/"), pieces);
        }
    }
}
