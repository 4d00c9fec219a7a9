//! Turns pasted text, or a file of text in any encoding, into rows.

use crate::anki::Directives;
use crate::lines::{self, TextLine};
use crate::separator::{self, Separator};
use crate::{ListTrouble, Remark, Row, headings};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Terms and definitions on lines of their own are recognised from this many pairs on.
const FEWEST_PAIRS: usize = 3;

pub(crate) fn rows(bytes: &[u8], remarks: &mut Vec<Remark>) -> Result<Vec<Row>, Remark> {
    let text = decode(bytes, remarks);
    if text.contains('\0') {
        return Err(Remark::of_file(ListTrouble::NotAList));
    }
    let mut lines = lines::split(&text)?;
    let directives = Directives::take_from(&mut lines);
    if let Some(separator) = directives.separator {
        return Ok(lines
            .iter()
            .map(|line| directives.fields_of(row(line, Some(separator))))
            .collect());
    }
    split_at_commas_and_semicolons(&mut lines);
    lines::remove_markers(&mut lines, remarks);
    let (title, separator) = title_and_separator(&lines, remarks)?;
    let mut rows = Vec::from_iter(lines.iter().map(|line| row(line, separator)));
    if title {
        rows[0] = row(&lines[0], None);
    }
    if separator.is_none() && is_in_pairs(&rows) {
        remarks.push(Remark::of_file(ListTrouble::PairsOfLines));
        let joined = |pair: &[Row]| Row {
            line: pair[0].line,
            cells: [&pair[0].cells[..], &pair[1].cells].concat(),
            ..Row::default()
        };
        rows = rows.chunks(2).map(joined).collect();
    }
    Ok(rows)
}

fn decode(bytes: &[u8], remarks: &mut Vec<Remark>) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte order mark overrules the guess.
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if !encoding.name().starts_with("UTF") {
        remarks.push(Remark::of_file(ListTrouble::Encoding(encoding.name())));
    }
    text.into_owned()
}

fn row(line: &TextLine, separator: Option<Separator>) -> Row {
    Row {
        line: line.number,
        cells: separator::cells(&line.text, separator),
        is_marked: line.is_marked,
        gap_after: line.gap_after,
    }
}

/// Quizlet can copy a whole set as one line, such as `cat,gato;dog,perro`.
fn split_at_commas_and_semicolons(lines: &mut Vec<TextLine>) {
    let [only] = &lines[..] else { return };
    let cards = || only.text.trim_end_matches(';').split(';');
    let is_card = |card: &str| card.matches([',', '\t']).count() == 1;
    if cards().count() > 1 && cards().all(is_card) {
        let card = |text: &str| TextLine {
            number: only.number,
            text: text.into(),
            ..TextLine::default()
        };
        *lines = cards().map(card).collect();
    }
}

/// Finds the separator, and whether the first line is a title that must not be split.
fn title_and_separator(
    lines: &[TextLine],
    remarks: &mut Vec<Remark>,
) -> Result<(bool, Option<Separator>), Remark> {
    let mut remarks_on_rest = Vec::new();
    if let [first, rest @ ..] = lines
        && !rest.is_empty()
        && let Ok(separator) = separator::choose(rest, &mut remarks_on_rest)
    {
        let is_unnumbered = !first.is_marked && rest.iter().any(|line| line.is_marked);
        let stands_apart = is_unnumbered || first.gap_after > 0 || first.text.ends_with(':');
        let cells = separator::cells(&first.text, separator);
        let is_title = is_unnumbered && !headings::is_header(&cells)
            || separator.is_some_and(|separator| has_title_over_header(lines, separator));
        // A first line that has a separator of its own is a title only if no other line stands apart.
        let is_only_gap = rest
            .iter()
            .rev()
            .skip(1)
            .all(|line| line.gap_after < first.gap_after);
        let fits_separator = cells.len() > 1 || !separator::is_in(&first.text) || is_only_gap;
        if is_title || stands_apart && fits_separator {
            remarks.extend(remarks_on_rest);
            return Ok((is_title, separator));
        }
    }
    Ok((false, separator::choose(lines, remarks)?))
}

/// Whether the second line is a header, which makes the first line a title. The header must be
/// capitalised, because `question,Frage` is more likely an item.
fn has_title_over_header(lines: &[TextLine], separator: Separator) -> bool {
    let [first, second, _, ..] = lines else {
        return false;
    };
    let cells_of = |line: &TextLine| {
        let cells = separator::cells(&line.text, Some(separator));
        let filled = cells
            .iter()
            .map(|cell| cell.trim())
            .filter(|cell| !cell.is_empty());
        Vec::from_iter(filled.map(String::from))
    };
    let (title, header) = (cells_of(first), cells_of(second));
    let is_capitalised = |cell: &String| !cell.starts_with(char::is_lowercase);
    let is_header =
        header.len() > 1 && header.iter().all(is_capitalised) && headings::is_header(&header);
    is_header && !second.is_marked && title.len() > 1 && !headings::is_header(&title)
}

/// Whether the lines come in twos with empty lines between, as they do when copied from Quizlet's page.
fn is_in_pairs(rows: &[Row]) -> bool {
    let pairs = rows.len() / 2;
    let is_pair = |(index, pair): (usize, &[Row])| match pair {
        [term, definition] => {
            !term.is_marked
                && term.gap_after == 0
                && (definition.gap_after > 0 || index + 1 == pairs)
        }
        _ => false,
    };
    pairs >= FEWEST_PAIRS && rows.chunks(2).enumerate().all(is_pair)
}
