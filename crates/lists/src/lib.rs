//! Turns a list of words, as people paste or save it, into a pack. The page has this code in a
//! download of its own.
//!
//! Nothing is dropped or guessed in silence. Each guess, and each line that cannot be played, gets a
//! [`Remark`] that names its line.
//!
//! This crate is internal to the game and has no stable API.
//!
//! ```
//! let list = chefdash_lists::read(b"Animals\n\n1. cat - gato\n2. dog - perro\n", false);
//! assert_eq!(list.title.as_deref(), Some("Animals"));
//! assert_eq!(list.items[1].word.answer, "perro");
//! ```

mod anki;
mod headings;
mod items;
mod levels;
mod lines;
pub mod ready_made;
mod remark;
mod report_csv;
mod separator;
mod text_file;
mod workbook;

pub use levels::{WORDS_IN_LEVEL, pack_of};
pub use remark::{ListTrouble, Remark};
pub use report_csv::report_csv;

use chefdash_formats::pack::MAX_NAME;
use chefdash_rules::content::level::Pack;
use chefdash_rules::content::text::{Text, is_blank};
use chefdash_rules::content::words::{Clue, Word};
use chefdash_texts::{Words, word_list};

/// The limit on a list's file or pasted text.
pub const MAX_BYTES: usize = 2 << 20;
pub const MAX_ITEMS: usize = 2000;
/// A list may have this many lines besides its items, such as a title and a header.
const MOST_OTHER_LINES: usize = 2;
/// At most this many remarks are listed.
const MOST_REMARKS: usize = 100;
/// An untitled list is named after at most this many items, or fewer if they would take more characters.
const ITEMS_IN_NAME: usize = 3;
const SHORT_NAME: usize = 32;

/// One line of a text, or one row of a sheet, that is not empty.
#[derive(Clone, Debug, Default)]
struct Row {
    /// The number of the line, counted from 1.
    line: usize,
    cells: Vec<String>,
    /// Whether the line had a number or a bullet in front, which has been taken off.
    is_marked: bool,
    /// How many empty lines follow it.
    gap_after: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListItem {
    pub line: usize,
    pub word: Word,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List {
    pub title: Option<String>,
    pub items: Vec<ListItem>,
    /// The faults come first, and then the guesses.
    pub remarks: Vec<Remark>,
}

/// Reads a list. With `swap`, the first column has the answers and the second has the clues.
pub fn read(bytes: &[u8], swap: bool) -> List {
    let mut list = List::default();
    let rows = if bytes.len() > MAX_BYTES {
        Err(Remark::of_file(ListTrouble::TooLarge))
    } else if workbook::is_workbook(bytes) {
        workbook::rows(bytes, &mut list.remarks)
    } else {
        text_file::rows(bytes, &mut list.remarks)
    };
    match rows {
        Ok(rows) => items::add(&mut list, rows, swap),
        Err(fault) => list.remarks = vec![fault],
    }
    list.remarks
        .sort_by_key(|remark| (!remark.is_fault(), remark.line));
    list.remarks.truncate(MOST_REMARKS);
    list
}

/// As much of `text` as a pack's name can hold, or `None` if that is blank.
fn name_from(text: &str) -> Option<String> {
    let printable = text.chars().filter(|letter| !letter.is_control());
    let name = String::from_iter(printable.take(MAX_NAME));
    (!is_blank(&name)).then(|| name.trim().into())
}

impl List {
    /// The name that the list's pack gets, unless its maker types another. A list with no title is
    /// named after its first items, because packs with one name are taken for versions of one pack.
    pub fn name(&self, words: &Words) -> String {
        let shown = |item: &ListItem| match &item.word.clue {
            Some(Clue::Text(clue)) => clue.clone(),
            _ => item.word.spelling(),
        };
        let mut first_items = Vec::from_iter(self.items.iter().take(ITEMS_IN_NAME).map(shown));
        while first_items.len() > 1 && first_items.join(", ").chars().count() > SHORT_NAME {
            first_items.pop();
        }
        let name = self
            .title
            .clone()
            .or_else(|| name_from(&first_items.join(", ")));
        name.unwrap_or_else(|| words.get(word_list::UNTITLED).into())
    }

    /// The list as a pack, or else the faults that are in the way.
    pub fn pack(&self, name: &Text) -> Result<Pack, Vec<Remark>> {
        let faults = Vec::from_iter(
            self.remarks
                .iter()
                .filter(|remark| remark.is_fault())
                .cloned(),
        );
        if !faults.is_empty() {
            return Err(faults);
        }
        let words = self.items.iter().map(|item| item.word.clone());
        pack_of(name, words.collect())
            .map_err(|fault| vec![Remark::of_file(ListTrouble::NoPack(fault))])
    }
}
