//! Finds what stands between a list's clues and answers, and splits a line there.

use crate::lines::{TextLine, has_odd_quotes};
use crate::{ListTrouble, Remark};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    /// A tab, a semicolon or a comma. A cell may then be in quotes, as in CSV.
    Delimiter(u8),
    Equals,
    /// A dash with a space on each side.
    Dash,
}

const TAB: Separator = Separator::Delimiter(b'\t');
/// If several separators fit a list equally well, the first of these is used. So `9 - 4 = 5` is a sum,
/// and `hello, friend - hola` has a comma in its clue.
const ALL: [Separator; 5] = [
    TAB,
    Separator::Equals,
    Separator::Dash,
    Separator::Delimiter(b';'),
    Separator::Delimiter(b','),
];

impl Separator {
    fn sign(self) -> char {
        match self {
            Self::Delimiter(byte) => byte.into(),
            Self::Equals => '=',
            Self::Dash => '-',
        }
    }

    fn is_in(self, line: &str) -> bool {
        cells(line, Some(self)).len() > 1
    }

    /// Whether the separator splits a line badly, which suggests that another one is meant.
    fn splits_badly(self, line: &str) -> bool {
        let cells = cells(line, Some(self));
        let is_minus = |pair: &[String]| {
            pair[0].ends_with(char::is_numeric) && pair[1].starts_with(char::is_numeric)
        };
        cells.iter().filter(|cell| !cell.is_empty()).count() > 2
            || cells
                .iter()
                .any(|cell| cell.starts_with([',', ';']) || cell.ends_with([',', ';']))
            || self == Self::Dash && cells.windows(2).any(is_minus)
    }
}

/// Whether a line has any separator.
pub(crate) fn is_in(line: &str) -> bool {
    ALL.iter().any(|separator| separator.is_in(line))
}

/// A line's cells, without the spaces and quotes around them.
pub(crate) fn cells(line: &str, separator: Option<Separator>) -> Vec<String> {
    let mut cells = match separator {
        Some(Separator::Delimiter(byte)) => csv_cells(line, byte),
        Some(Separator::Equals) => cells_outside_quotes(&line.replace('＝', "="), "="),
        Some(Separator::Dash) => {
            let spaced = line
                .replace('\u{a0}', " ")
                .replace(" – ", " - ")
                .replace(" — ", " - ");
            cells_outside_quotes(&spaced, " - ")
        }
        None => vec![unquoted(line)],
    };
    for cell in &mut cells {
        *cell = cell.trim().into();
    }
    cells
}

fn csv_cells(line: &str, delimiter: u8) -> Vec<String> {
    let sign = char::from(delimiter);
    let plain = || line.split(sign).map(String::from).collect();
    if !line.contains('"') {
        return plain();
    }
    // People type a space after a comma, but CSV sees a quote only right after its delimiter.
    let tight = line.replace(&format!("{sign} \""), &format!("{sign}\""));
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .from_reader(tight.as_bytes());
    let record = reader
        .into_records()
        .next()
        .and_then(Result::ok)
        .unwrap_or_default();
    // The `csv` crate drops the quotes of `"Hello," he said`, which are part of a pasted text.
    let mut rest = tight.as_str();
    for cell in &record {
        let quoted = format!("\"{}\"", cell.trim_end().replace('"', "\"\""));
        let padded = format!("\"{}\"", cell.replace('"', "\"\""));
        match [&quoted, &padded, cell]
            .iter()
            .find_map(|form| rest.strip_prefix(*form))
        {
            Some(after) => {
                rest = after
                    .trim_start_matches(' ')
                    .strip_prefix(sign)
                    .unwrap_or(after)
            }
            None if tight.contains(&format!("\"{sign}"))
                || tight.contains(&format!("{sign}\""))
                || delimiter == b'\t' =>
            {
                return plain();
            }
            // The quotes belong to a cell that another separator marks off.
            None => return cells_outside_quotes(line, &String::from(sign)),
        }
    }
    record.iter().map(String::from).collect()
}

/// Splits a line at each `sign` that is not between quotes.
fn cells_outside_quotes(line: &str, sign: &str) -> Vec<String> {
    // A lone quote, as in `12" = 1 foot`, opens nothing.
    let (are_quotes_paired, mut is_in_quotes) = (!has_odd_quotes(line), false);
    let mut cells = Vec::<String>::new();
    for part in line.split(sign) {
        match cells.last_mut().filter(|_| is_in_quotes) {
            Some(open) => open.extend([sign, part]),
            None => cells.push(part.into()),
        }
        is_in_quotes ^= are_quotes_paired && has_odd_quotes(part);
    }
    cells.iter().map(|cell| unquoted(cell)).collect()
}

/// Takes off the quotes around a whole cell.
fn unquoted(cell: &str) -> String {
    let inside = cell
        .trim()
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    match inside.filter(|inside| !inside.replace("\"\"", "").contains('"')) {
        Some(inside) => inside.replace("\"\"", "\""),
        None => cell.into(),
    }
}

/// The one separator of these lines, or `None` if each line is an answer alone.
pub(crate) fn choose(
    lines: &[TextLine],
    remarks: &mut Vec<Remark>,
) -> Result<Option<Separator>, Remark> {
    let found_in = |line: &TextLine| {
        Vec::from_iter(
            ALL.into_iter()
                .filter(|separator| separator.is_in(&line.text)),
        )
    };
    let mut split = Vec::from_iter(lines.iter().map(|line| (line, found_in(line))));
    split.retain(|(_, found)| !found.is_empty());
    let Some((first, in_first)) = split.first() else {
        return Ok(None);
    };
    let is_in_all =
        |separator: &Separator| split.iter().all(|(_, found)| found.contains(separator));
    let mut fitting = Vec::from_iter(ALL.into_iter().filter(is_in_all));
    let is_bad = |separator: Separator| {
        separator != TAB
            && split
                .iter()
                .any(|(line, _)| separator.splits_badly(&line.text))
    };
    fitting.sort_by_cached_key(|&separator| is_bad(separator));
    let Some(&best) = fitting.first() else {
        let there = in_first[0];
        let (line, found) = split
            .iter()
            .find(|(_, found)| !found.contains(&there))
            .unwrap_or(&split[0]);
        let trouble = ListTrouble::MixedSeparators {
            here: found[0].sign(),
            other_line: first.number,
            there: there.sign(),
        };
        return Err(Remark::at(line.number, trouble));
    };
    // In a list of sentences, a comma is more likely to be part of one.
    if matches!(best, Separator::Delimiter(b',' | b';')) && split.len() * 2 <= lines.len() {
        return Err(Remark::at(
            first.number,
            ListTrouble::RareSeparator(best.sign()),
        ));
    }
    if let Some(other) = fitting
        .get(1)
        .filter(|&&other| best != TAB && !is_bad(other))
    {
        let trouble = ListTrouble::AlsoSplitsAt {
            used: best.sign(),
            other: other.sign(),
        };
        remarks.push(Remark::at(first.number, trouble));
    }
    Ok(Some(best))
}
