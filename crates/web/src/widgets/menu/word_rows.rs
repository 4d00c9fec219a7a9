//! Draws the clues and answers of a word level, wherever they are listed.

use crate::ui::{El, el, players_text};
use crate::widgets::art;
use crate::widgets::names::Named;
use chefdash_rules::content::words::{Clue, Word};

/// A word's clue as a text. A picture is its food's name.
pub fn clue_in_words(word: &Word) -> Option<String> {
    Some(match word.clue.as_ref()? {
        Clue::Text(text) => text.clone(),
        Clue::Picture(food) => food.name().into(),
    })
}

/// Draws a word's clue, if it has one. A picture's art must already be loaded.
pub fn clue(word: &Word) -> Option<El> {
    Some(match word.clue.as_ref()? {
        Clue::Text(text) => players_text(text),
        Clue::Picture(food) => el("span")
            .attr("role", "img")
            .label(food.name())
            .attr("data-picture", food.id)
            .child(art::tile(food)),
    })
}

/// Lists the words that a player has missed, each with its clue.
pub fn missed(words: &[Word]) -> El {
    let row = |word: &Word| {
        let answer = el("b").child(players_text(&word.spelling()));
        el("li")
            .attr("data-missed", &word.spelling())
            .children(clue(word))
            .child(answer)
    };
    el("ul.word-rows").children(words.iter().map(row))
}
