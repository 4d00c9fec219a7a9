//! Splits a text into lines, and takes their numbers and bullets off.

use crate::{ListTrouble, MAX_ITEMS, MOST_OTHER_LINES, Remark};

/// A cell in quotes may go on over this many more lines.
const LONGEST_CELL_LINES: usize = 10;
/// An export may have this many lines of directives, such as `#html:true`.
const MOST_DIRECTIVES: usize = 10;
const BULLETS: &str = "•◦▪●○■□☐·・*-–—";

#[derive(Clone, Debug, Default)]
pub(crate) struct TextLine {
    pub number: usize,
    pub text: String,
    pub is_marked: bool,
    pub gap_after: usize,
}

/// The lines that are not empty. A cell in quotes that has line breaks in it becomes one line.
pub(crate) fn split(text: &str) -> Result<Vec<TextLine>, Remark> {
    let text = text
        .replace("\r\n", "\n")
        .replace(['\r', '\u{2028}', '\u{2029}'], "\n");
    let (mut rest, mut lines) = (text.split('\n').zip(1..), Vec::<TextLine>::new());
    while let Some((first, number)) = rest.next() {
        let mut text = String::from(first);
        if opens_a_quote(first) {
            let mut later = rest.clone().take(LONGEST_CELL_LINES);
            let count = later
                .position(|(line, _)| has_odd_quotes(line))
                .map_or(0, |last| last + 1);
            for (line, _) in rest.by_ref().take(count) {
                text.extend([" ", line]);
            }
        }
        // A spreadsheet saves an empty row as its separators.
        let is_empty = text
            .chars()
            .all(|letter| letter.is_whitespace() || ",;\"\u{feff}".contains(letter));
        if !is_empty {
            // A tab at either end stays, because it stands for an empty cell.
            let text = text.trim_matches(|letter: char| letter.is_whitespace() && letter != '\t');
            lines.push(TextLine {
                number,
                text: text.into(),
                ..TextLine::default()
            });
        } else if let Some(last) = lines.last_mut() {
            last.gap_after += 1;
        }
        if lines.len() > MAX_ITEMS + MOST_OTHER_LINES + MOST_DIRECTIVES {
            return Err(Remark::of_file(ListTrouble::TooManyItems));
        }
    }
    Ok(lines)
}

pub(crate) fn has_odd_quotes(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}

/// Whether a cell begins with a quote that this line does not close.
fn opens_a_quote(line: &str) -> bool {
    let begins_cell = line.starts_with('"')
        || ["\t\"", ",\"", ";\""]
            .iter()
            .any(|start| line.contains(start));
    begins_cell && has_odd_quotes(line)
}

/// The rest of a line that starts with a number such as `3.`, `3)` or `(3)`, or with a bullet.
fn without_marker(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let rest = match line.strip_prefix(|first| BULLETS.contains(first)) {
        // A dash without a space is a minus sign, or the start of a suffix.
        Some(rest)
            if rest.starts_with(char::is_whitespace) || !line.starts_with(['-', '–', '—', '*']) =>
        {
            rest
        }
        Some(_) => return None,
        None => {
            let digits = line.strip_prefix('(').unwrap_or(line);
            let after = digits.trim_start_matches(char::is_numeric);
            let rest = after
                .strip_prefix(['.', ')', '．', '）'])
                .filter(|_| after.len() < digits.len())?;
            Some(rest).filter(|rest| {
                rest.starts_with(|next: char| next.is_whitespace() || next.is_alphabetic())
            })?
        }
    };
    // In `1. = erste` and in `(3) × 2`, the number belongs to the clue.
    Some(rest.trim_start())
        .filter(|rest| !rest.is_empty() && !rest.starts_with(['=', '-', '+', '×', '÷', ',', ';']))
}

/// Takes the numbers and bullets off, if at least half of the lines have one. Otherwise they are part
/// of the text, as in `1. Mai`.
pub(crate) fn remove_markers(lines: &mut [TextLine], remarks: &mut Vec<Remark>) {
    let marked = lines
        .iter()
        .filter(|line| without_marker(&line.text).is_some());
    if marked.clone().count() * 2 < lines.len() {
        return remarks.extend(marked.map(|line| Remark::at(line.number, ListTrouble::MarkerKept)));
    }
    for line in lines {
        if let Some(rest) = without_marker(&line.text) {
            (line.text, line.is_marked) = (rest.into(), true);
        }
    }
}
