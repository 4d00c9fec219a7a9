//! Reads and writes the fields of a word level's JSON.

use super::{TIME_S, read};
use crate::encoding::json::Json;
use crate::encoding::walk::JsonNode;
use crate::encoding::{Cause, Shape, echo};
use chefdash_rules::content::level::Level;
use chefdash_rules::content::text::is_blank;
use chefdash_rules::content::words::*;

pub(super) const LEVEL_FIELDS: [&str; 10] = [
    "id", "name", "note", "dish", "words", "target", "time_s", "shuffle", "voice", "twists",
];
/// The ids of the twists that a word level can have.
pub const TWISTS_FOR_WORDS: [&str; 2] = ["line", "fight"];

/// The reason why an answer cannot be played, if there is one.
pub fn answer_fault(word: &Word) -> Option<Cause> {
    let (pieces, characters) = (word.pieces(), word.answer.chars().count());
    let is_long = |piece: &&&str| piece.chars().count() > MAX_PIECE_CHARACTERS;
    if characters > MAX_CHARACTERS {
        Some(Cause::TooLong {
            found: characters,
            max: MAX_CHARACTERS,
        })
    } else if pieces.iter().all(|piece| is_blank(piece)) {
        Some(Cause::Empty)
    } else if word.answer.contains(char::is_control) || pieces.iter().any(|piece| is_blank(piece)) {
        Some(Cause::ControlCharacter)
    } else if pieces.len() > MAX_PIECES {
        Some(Cause::TooManyPieces {
            found: pieces.len(),
            max: MAX_PIECES,
        })
    } else {
        let found = echo(pieces.iter().find(is_long)?);
        Some(Cause::LongPiece {
            found,
            max: MAX_PIECE_CHARACTERS,
        })
    }
}

/// Reads the rest of a word level, whose id, name, note and dish are in `level` already.
pub(super) fn read_into(level: &mut Level, node: &JsonNode, words: &JsonNode) {
    let list = WordList {
        words: words
            .list(1, MAX_WORDS)
            .iter()
            .filter_map(read_word)
            .collect(),
        has_clock: node.get("time_s").is_some(),
        shuffles: node.is_on("shuffle"),
        voice: node.get("voice").and_then(|voice| read_voice(&voice)),
    };
    let count = list.words.len() as u32;
    level.target = match node.get("target") {
        Some(_) => node.typed_number("target", 1..=count.max(1)),
        None => count,
    };
    if list.has_clock {
        level.time_s = node.typed_number("time_s", TIME_S);
    }
    level.set_words(list);
    if level
        .words
        .as_ref()
        .is_some_and(|words| words.answer_pieces > MAX_DIFFERENT_PIECES)
    {
        words.fault(Cause::TooManyDifferentPieces {
            max: MAX_DIFFERENT_PIECES,
        });
    }
    for twist in level
        .twists
        .on()
        .filter(|twist| !TWISTS_FOR_WORDS.contains(&twist.id))
    {
        node.get("twists")
            .unwrap_or(node.clone())
            .fault(Cause::Clash(["words", twist.id]));
    }
}

fn read_word(node: &JsonNode) -> Option<Word> {
    node.object(&["clue", "answer"])?;
    let clue = node.get("clue").and_then(|clue| read_clue(&clue));
    let field = node.need("answer")?;
    // A sum's answer is easily written as a number.
    let answer = match field.json {
        Json::Whole(number) => number.to_string(),
        _ => field.text()?.into(),
    };
    let word = Word { clue, answer };
    if let Some(cause) = answer_fault(&word) {
        field.fault(cause);
    }
    Some(word)
}

fn read_clue(node: &JsonNode) -> Option<Clue> {
    if let Json::Object(_) = node.json {
        node.object(&["food"])?;
        return read::food(&node.need("food")?).map(Clue::Picture);
    }
    let text = node.line(MAX_CHARACTERS).filter(|text| !is_blank(text))?;
    Some(Clue::Text(text.into()))
}

fn read_voice(node: &JsonNode) -> Option<String> {
    let code = node.text()?.trim_ascii().to_ascii_lowercase();
    if !read::is_language_code(&code) {
        node.expected(Shape::LanguageCode);
    }
    Some(code)
}

/// The fields that a word level has in place of ingredients and recipes.
pub(super) fn write(level: &Level, list: &WordList) -> Vec<(&'static str, Json)> {
    let number_if = |is_written: bool, number| {
        if is_written {
            Json::number(number)
        } else {
            Json::Null
        }
    };
    let word = |word: &Word| {
        let clue = match &word.clue {
            Some(Clue::Text(text)) => Json::text(text),
            Some(Clue::Picture(food)) => Json::object(vec![("food", Json::text(food.id))]),
            None => Json::Null,
        };
        Json::object(vec![("clue", clue), ("answer", Json::text(&word.answer))])
    };
    vec![
        ("words", Json::List(list.words.iter().map(word).collect())),
        (
            "target",
            number_if(level.target as usize != list.words.len(), level.target),
        ),
        ("time_s", number_if(list.has_clock, level.time_s)),
        ("shuffle", Json::flag_if(list.shuffles)),
        (
            "voice",
            list.voice.as_deref().map_or(Json::Null, Json::text),
        ),
    ]
}
