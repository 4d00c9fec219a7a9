//! Checking the texts of packs and levels that the server is asked to show to other players.

use crate::refusal::{Refusal, Result};
use crate::typed_text::{has_insult, reorders_text};
use chefdash_formats::wire::ErrorCode;
use chefdash_rules::content::level::{Level, Pack};
use chefdash_rules::content::text::{Text, is_blank};
use chefdash_rules::content::words::Clue;

/// Lists every text of a pack, each with words that say where it is.
pub fn of_pack(pack: &Pack) -> Vec<(String, Text)> {
    let mut texts = vec![("the pack's name".into(), pack.name.clone())];
    texts.extend(pack.levels.iter().flat_map(of_level));
    texts
}

fn of_level(level: &Level) -> Vec<(String, Text)> {
    let id = level.id;
    let mut texts = vec![(format!("the name of level {id}"), level.name.clone())];
    texts.extend(
        level
            .note
            .iter()
            .map(|note| (format!("the note of level {id}"), note.clone())),
    );
    for name in level.recipes.iter().flat_map(|recipe| &recipe.name) {
        texts.push((format!("the name of a recipe in level {id}"), name.clone()));
    }
    // A word has no language of its own, and `und` is the code for an unknown one.
    for (word, number) in level
        .word_list()
        .iter()
        .flat_map(|list| &list.words)
        .zip(1..)
    {
        if let Some(Clue::Text(clue)) = &word.clue {
            texts.push((
                format!("clue {number} of level {id}"),
                Text::new("und", clue),
            ));
        }
        texts.push((
            format!("answer {number} of level {id}"),
            Text::new("und", word.spelling()),
        ));
    }
    texts
}

pub fn check_pack(pack: &Pack) -> Result<()> {
    of_pack(pack)
        .iter()
        .try_for_each(|(place, text)| check_text(text, place))
}

pub fn check_level(level: &Level) -> Result<()> {
    of_level(level)
        .iter()
        .try_for_each(|(place, text)| check_text(text, place))
}

/// Checks a text in each of its languages. A refusal names the text by its `place`.
fn check_text(text: &Text, place: &str) -> Result<()> {
    for (language, words) in &text.0 {
        let (error, fault) = if is_blank(words) {
            (ErrorCode::BadText, "has nothing that can be seen")
        } else if words.contains(reorders_text) {
            (
                ErrorCode::BadText,
                "has a character that changes the direction of text",
            )
        } else if has_insult(words) {
            (ErrorCode::RudeText, "has a word that is not allowed here")
        } else {
            continue;
        };
        return Err(Refusal::new(error, format!("{place} ({language}) {fault}")));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use chefdash_formats::PackFile;

    #[test]
    fn the_games_own_packs_pass() {
        for folder in ["tour", "showcase"] {
            let folder = format!("{}/../rules/{folder}", env!("CARGO_MANIFEST_DIR"));
            for file in std::fs::read_dir(folder).unwrap() {
                let pack = Pack::read(&std::fs::read(file.unwrap().path()).unwrap()).unwrap();
                check_pack(&pack).unwrap();
            }
        }
    }
}
