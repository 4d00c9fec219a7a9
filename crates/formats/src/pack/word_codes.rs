//! A word list as the bits of a code.

use crate::encoding::code::{CodeWriter, Reader};
use crate::encoding::{Cause, Fault};
use chefdash_rules::content::pantry::PANTRY;
use chefdash_rules::content::words::{Clue, MAX_CHARACTERS, MAX_WORDS, Word, WordList};

const FOOD_BITS: u32 = 5;
const LONGEST_LANGUAGE_CODE: usize = 3;

pub fn write(out: &mut CodeWriter, list: &WordList) {
    out.has_words = true;
    out.flag(list.has_clock);
    out.flag(list.shuffles);
    out.text(list.voice.as_deref().unwrap_or_default());
    out.count(list.words.len());
    for word in &list.words {
        // A picture's number comes first. If there is none, a text follows, which is empty for no clue.
        match &word.clue {
            Some(Clue::Picture(food)) => out.optional(Some(food.number() as u32), FOOD_BITS),
            Some(Clue::Text(text)) => {
                out.flag(false);
                out.text(text);
            }
            None => {
                out.flag(false);
                out.text("");
            }
        }
        out.text(&word.answer);
    }
}

pub fn read(code: &mut Reader) -> Result<WordList, Fault> {
    let unless_empty = |text: String| Some(text).filter(|text| !text.is_empty());
    let mut list = WordList {
        has_clock: code.flag()?,
        shuffles: code.flag()?,
        voice: unless_empty(code.text("voice", LONGEST_LANGUAGE_CODE)?),
        words: Vec::new(),
    };
    for _ in 0..code.count("words", MAX_WORDS)? {
        let clue = match code.optional(FOOD_BITS)? {
            Some(food) => Some(Clue::Picture(
                PANTRY.get(food as usize).ok_or(Cause::NewerCode)?,
            )),
            None => unless_empty(code.text("clue", MAX_CHARACTERS)?).map(Clue::Text),
        };
        let answer = code.text("answer", MAX_CHARACTERS)?;
        list.words.push(Word { clue, answer });
    }
    Ok(list)
}
