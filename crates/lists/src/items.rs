//! Finds the title, the header and the items among a list's rows.

use crate::{List, ListItem, ListTrouble, MAX_ITEMS, Remark, Row, headings, name_from};
use chefdash_formats::encoding::Cause;
use chefdash_formats::pack::words::answer_fault;
use chefdash_rules::content::text::is_blank;
use chefdash_rules::content::words::{Clue, MAX_CHARACTERS, Word};
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;

pub(crate) fn add(list: &mut List, mut rows: Vec<Row>, swap: bool) {
    for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
        *cell = tidy(cell);
    }
    take_title(list, &mut rows);
    let header = take_header(list, &mut rows);
    let columns = columns_of_items(list, &rows, &header);
    let has_answers_first = columns.len() == 2
        && header
            .get(columns[0])
            .is_some_and(|cell| headings::is_of_answers(cell));
    if rows.is_empty() || rows.len() > MAX_ITEMS {
        let trouble = if rows.is_empty() {
            ListTrouble::Empty
        } else {
            ListTrouble::TooManyItems
        };
        return list.remarks = vec![Remark::of_file(trouble)];
    }
    for row in &rows {
        let (word, trouble) = word_of(row, &columns, swap != has_answers_first);
        let trouble = trouble.or_else(|| fault_of(&word));
        list.remarks
            .extend(trouble.map(|trouble| Remark::at(row.line, trouble)));
        list.items.push(ListItem {
            line: row.line,
            word,
        });
    }
    remark_on_clues(list);
}

/// Gives a cell single plain spaces and one form of each accent, and removes the marks that only
/// direct or break text. The joiners stay, because Persian and emoji are spelt with them.
fn tidy(cell: &str) -> String {
    let is_mark = |letter: &char| matches!(letter, '\u{AD}' | '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}');
    let composed = String::from_iter(cell.chars().filter(|letter| !is_mark(letter)).nfc());
    Vec::from_iter(composed.split_whitespace()).join(" ")
}

fn filled(row: &Row) -> Vec<&str> {
    row.cells
        .iter()
        .map(String::as_str)
        .filter(|cell| !cell.is_empty())
        .collect()
}

fn take_title(list: &mut List, rows: &mut Vec<Row>) {
    let [first, rest @ ..] = &rows[..] else {
        return;
    };
    let has_widest_gap = rest
        .iter()
        .rev()
        .skip(1)
        .any(|row| row.gap_after < first.gap_after);
    let [text] = filled(first)[..] else {
        if has_widest_gap && !first.is_marked && !headings::is_header(&first.cells) {
            list.remarks
                .push(Remark::at(first.line, ListTrouble::MayBeTitle));
        }
        return;
    };
    let are_pairs =
        rest.iter().all(|row| filled(row).len() > 1) && (rest.len() > 1 || first.gap_after > 0);
    let is_in_first_column = first.cells[0] == text;
    let stands_out = has_widest_gap
        || are_pairs && is_in_first_column
        || rest.iter().any(|row| row.is_marked)
        || text.ends_with(':')
        || text.starts_with("# ");
    if stands_out && !first.is_marked && !rest.is_empty() {
        let title = text.trim_start_matches("# ").trim_end_matches(':').trim();
        list.title = name_from(title);
        list.remarks.push(Remark::at(
            first.line,
            ListTrouble::TakenAsTitle(text.into()),
        ));
        rows.remove(0);
    } else if is_only_phrase(text, rest) {
        list.remarks
            .push(Remark::at(first.line, ListTrouble::MayBeTitle));
    }
}

/// Whether `first` has several words, as a title often does, while each other row is one word.
fn is_only_phrase(first: &str, rest: &[Row]) -> bool {
    let is_one_word = |row: &Row| matches!(filled(row)[..], [text] if !text.contains(' '));
    first.contains(' ') && rest.len() > 1 && rest.iter().all(is_one_word)
}

/// Removes the header, and returns its cells. There are none if the list has no header.
fn take_header(list: &mut List, rows: &mut Vec<Row>) -> Vec<String> {
    match &rows[..] {
        [first, _, ..] if !first.is_marked && headings::is_header(&first.cells) => {
            list.remarks.push(Remark::at(
                first.line,
                ListTrouble::TakenAsHeader(filled(first).join(", ")),
            ));
            rows.remove(0).cells
        }
        _ => Vec::new(),
    }
}

/// The indexes of the columns that hold clues and answers. Empty columns and numbering are left out.
fn columns_of_items(list: &mut List, rows: &[Row], header: &[String]) -> Vec<usize> {
    let split_rows = rows.iter().filter(|row| row.cells.len() > 1);
    let cells = split_rows.flat_map(|row| row.cells.iter().enumerate());
    let mut columns = Vec::from_iter(
        cells
            .filter(|(_, cell)| !cell.is_empty())
            .map(|(column, _)| column),
    );
    columns.sort_unstable();
    columns.dedup();
    let [first, _, ..] = columns[..] else {
        return columns;
    };
    let number = |row: &Row| {
        row.cells
            .get(first)?
            .trim_end_matches(['.', ')'])
            .parse::<u64>()
            .ok()
    };
    let counts_up = |pair: &[Row]| {
        number(&pair[0])
            .and_then(|number| number.checked_add(1))
            .is_some_and(|next| Some(next) == number(&pair[1]))
    };
    let is_numbering = rows.len() > 1 && rows.windows(2).all(counts_up);
    let has_spare_column = rows.iter().all(|row| filled(row).len() > 2);
    if header
        .get(first)
        .is_some_and(|cell| headings::is_of_numbers(cell))
        || is_numbering && has_spare_column
    {
        list.remarks
            .push(Remark::of_file(ListTrouble::NumberingColumn));
        columns.remove(0);
    } else if is_numbering {
        list.remarks
            .push(Remark::of_file(ListTrouble::NumbersAsClues));
    }
    columns
}

fn word_of(row: &Row, columns: &[usize], swap: bool) -> (Word, Option<ListTrouble>) {
    let cell = |column: usize| row.cells.get(column).cloned().unwrap_or_default();
    let (clue, answer) = match *columns {
        _ if row.cells.len() == 1 => (String::new(), cell(0)),
        [first, second, ..] if swap => (cell(second), cell(first)),
        [first, second, ..] => (cell(first), cell(second)),
        [only] => (String::new(), cell(only)),
        [] => Default::default(),
    };
    let mut later_columns = columns
        .iter()
        .skip(2)
        .take_while(|&&column| column < row.cells.len());
    let trouble = if later_columns.any(|&column| !row.cells[column].is_empty()) {
        Some(ListTrouble::TooManyColumns)
    } else {
        answer.is_empty().then_some(ListTrouble::NoAnswer)
    };
    let clue = (!is_blank(&clue)).then_some(Clue::Text(clue));
    (Word { clue, answer }, trouble)
}

fn fault_of(word: &Word) -> Option<ListTrouble> {
    // This character stands for bytes that are no text in the file's encoding.
    let is_damaged = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
    match &word.clue {
        _ if is_damaged(&word.answer) => Some(ListTrouble::NotAList),
        Some(Clue::Text(clue)) if is_damaged(clue) => Some(ListTrouble::NotAList),
        Some(Clue::Text(clue)) if clue.contains(char::is_control) => {
            Some(ListTrouble::BadClue(Cause::ControlCharacter))
        }
        Some(Clue::Text(clue)) if clue.chars().count() > MAX_CHARACTERS => {
            Some(ListTrouble::BadClue(Cause::TooLong {
                found: clue.chars().count(),
                max: MAX_CHARACTERS,
            }))
        }
        _ => answer_fault(word).map(ListTrouble::BadAnswer),
    }
}

/// Points out each line that lacks a clue where others have one, and each clue that has two answers.
fn remark_on_clues(list: &mut List) {
    let has_clues = list.items.iter().any(|item| item.word.clue.is_some());
    let mut first_with_clue = BTreeMap::new();
    for item in list.items.iter().filter(|_| has_clues) {
        let trouble = match &item.word.clue {
            Some(Clue::Text(clue)) => {
                let first: &ListItem = first_with_clue.entry(clue).or_insert(item);
                (first.word != item.word).then_some(ListTrouble::SameClue(first.line))
            }
            _ => Some(ListTrouble::NoClue),
        };
        list.remarks
            .extend(trouble.map(|trouble| Remark::at(item.line, trouble)));
    }
}
