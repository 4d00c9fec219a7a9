//! The word packs that come with the game.

use chefdash_rules::content::level::{Level, Pack};
use chefdash_rules::content::pantry::{Dish, Food};
use chefdash_rules::content::text::Text;
use chefdash_rules::content::words::{Clue, Word};
use chefdash_texts::{Words, dish, food, language_code};

const LAST_TABLE: u32 = 12;

/// The times tables from 2 to 12, with one level for each.
pub fn times_tables(name: Text) -> Pack {
    let level = |(table, dish): (u32, Dish)| {
        let sum = |factor: u32| Word {
            clue: Some(Clue::Text(format!("{factor} × {table}"))),
            answer: (factor * table).to_string(),
        };
        Level::of_words(
            table,
            Text::english(format!("× {table}")),
            dish,
            (1..=LAST_TABLE).map(sum).collect(),
        )
    };
    let tables = (2..=LAST_TABLE).zip(Dish::ALL.into_iter().cycle());
    Pack {
        name,
        levels: tables.map(level).collect(),
    }
}

/// The names of the foods in the language of `words`, to spell from their pictures. Each dish is a level.
pub fn foods(name: Text, words: &Words) -> Pack {
    let language = language_code(words.language);
    let name_of = |area: chefdash_texts::Area, id| {
        area.find(id)
            .map_or(id, |phrase| words.get(phrase))
            .replace('\u{ad}', "")
    };
    let word = |food: &'static Food| {
        let name = name_of(food::BY_ID, food.id);
        // German keeps a noun's capital letter.
        let name = if language == "de" {
            name
        } else {
            name.to_lowercase()
        };
        Word {
            clue: Some(Clue::Picture(food)),
            answer: letter_by_letter(&name),
        }
    };
    let level = |(dish, id): (Dish, u32)| {
        let name = Text::new(language, name_of(dish::BY_ID, dish.id()));
        Level::of_words(id, name, dish, dish.foods().map(word).collect())
    };
    Pack {
        name,
        levels: Dish::ALL.into_iter().zip(1..).map(level).collect(),
    }
}

/// A name with a space would be split into words, so it is split by hand.
fn letter_by_letter(name: &str) -> String {
    if !name.contains(' ') {
        return name.into();
    }
    Vec::from_iter(name.chars().map(String::from)).join("|")
}
