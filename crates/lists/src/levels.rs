//! Cuts a list of words into levels.

use chefdash_formats::PackFile;
use chefdash_formats::encoding::Fault;
use chefdash_rules::content::level::{Level, Pack};
use chefdash_rules::content::pantry::Dish;
use chefdash_rules::content::text::Text;
use chefdash_rules::content::words::{MAX_DIFFERENT_PIECES, Word};
use std::collections::BTreeSet;

pub const WORDS_IN_LEVEL: usize = 20;

/// Makes a pack of these words, in which each level has another dish.
pub fn pack_of(name: &Text, mut words: Vec<Word>) -> Result<Pack, Fault> {
    let (mut levels, mut done) = (Vec::new(), 0);
    for (dish, id) in Dish::ALL.into_iter().cycle().zip(1..) {
        let count = count_that_fits(&words);
        let is_whole_list = done == 0 && count == words.len();
        let level_name = if is_whole_list {
            name.clone()
        } else {
            Text::english(format!("{}–{}", done + 1, done + count))
        };
        levels.push(Level::of_words(
            id,
            level_name,
            dish,
            words.drain(..count).collect(),
        ));
        done += count;
        if words.is_empty() {
            break;
        }
    }
    // The pack is read back as a friend's game would read it, which checks every limit.
    let file = Pack {
        name: name.clone(),
        levels,
    }
    .to_json();
    Pack::read(file.as_bytes()).map_err(|mut faults| faults.swap_remove(0))
}

/// How many of the first words make one level. Long sentences can have too many different pieces for
/// a whole level of them.
fn count_that_fits(words: &[Word]) -> usize {
    let mut pieces = BTreeSet::new();
    let fitting = words.iter().take(WORDS_IN_LEVEL).take_while(|word| {
        pieces.extend(word.pieces());
        pieces.len() <= MAX_DIFFERENT_PIECES
    });
    fitting.count().max(1).min(words.len())
}
