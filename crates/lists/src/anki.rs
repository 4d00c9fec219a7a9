//! Reads the lines at the top of Anki's text export, which say how to read the rest. Excel's `sep=;`
//! is such a line too.

use crate::Row;
use crate::lines::TextLine;
use crate::separator::Separator;

/// The entities that Anki writes. `&amp;` comes last, so that nothing is decoded twice.
const ENTITIES: [(&str, &str); 7] = [
    ("&nbsp;", " "),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&#x27;", "'"),
    ("&amp;", "&"),
];

#[derive(Default)]
pub(crate) struct Directives {
    pub separator: Option<Separator>,
    is_html: bool,
    /// The columns, counted from 1, that hold a note's id, type, deck or tags.
    other_columns: Vec<usize>,
}

impl Directives {
    /// Reads the directives, and removes their lines.
    pub fn take_from(lines: &mut Vec<TextLine>) -> Self {
        let mut directives = Self::default();
        let count = lines
            .iter()
            .take_while(|line| directives.take(&line.text))
            .count();
        lines.drain(..count);
        if count > 0 {
            directives
                .separator
                .get_or_insert(Separator::Delimiter(b'\t'));
        }
        directives
    }

    /// Returns false if the line is no directive.
    fn take(&mut self, line: &str) -> bool {
        let line = line.to_ascii_lowercase();
        let of_anki = line.strip_prefix('#').and_then(|rest| rest.split_once(':'));
        let Some((key, value)) =
            of_anki.or_else(|| Some(("separator", line.strip_prefix("sep=")?)))
        else {
            return false;
        };
        // A spreadsheet that has saved the file again pads each line with separators.
        let word = value.trim_matches([' ', '\t', ',', ';']);
        match key.trim() {
            "separator" => {
                let delimiter = match (word, value.trim_start_matches(' ').as_bytes()) {
                    ("tab", _) => b'\t',
                    ("comma", _) => b',',
                    ("semicolon", _) => b';',
                    ("pipe", _) => b'|',
                    ("colon", _) => b':',
                    ("space", _) => b' ',
                    (_, [sign @ (b'\t' | b',' | b';' | b'|' | b':'), ..]) => *sign,
                    _ => return false,
                };
                self.separator = Some(Separator::Delimiter(delimiter));
            }
            "html" => self.is_html = word == "true",
            "guid column" | "notetype column" | "deck column" | "tags column" => {
                self.other_columns.extend(word.parse::<usize>())
            }
            "tags" | "columns" | "notetype" | "deck" | "if matches" => {}
            _ => return false,
        }
        true
    }

    /// Keeps only the cells of a row that are a card's fields, as plain text.
    pub fn fields_of(&self, row: Row) -> Row {
        let numbered = row.cells.iter().zip(1..);
        let fields = numbered.filter(|(_, column)| !self.other_columns.contains(column));
        let cells = fields.map(|(field, _)| {
            let field = without(field, "[sound:", ']');
            if self.is_html {
                plain_text(&field)
            } else {
                field
            }
        });
        Row {
            cells: cells.collect(),
            ..row
        }
    }
}

/// Removes each part of `text` that begins with `start` and ends with `end`.
fn without(text: &str, start: &str, end: char) -> String {
    let mut parts = text.split(start);
    let mut kept = String::from(parts.next().unwrap_or_default());
    for part in parts {
        match part.split_once(end) {
            Some((_, after)) => kept += after,
            None => kept.extend([start, part]),
        }
    }
    kept
}

fn plain_text(html: &str) -> String {
    let spaced = html
        .replace("<br", " <br")
        .replace("<div", " <div")
        .replace("<li", " <li");
    let text = without(&spaced, "<", '>');
    let decoded = ENTITIES
        .iter()
        .fold(text, |text, (entity, letter)| text.replace(entity, letter));
    decoded.trim().into()
}
