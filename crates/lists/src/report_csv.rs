//! Writes a class report as CSV, in which a spreadsheet takes no text for a formula, a number or a date.

use chefdash_formats::class_report::ReportTable;
use chefdash_rules::content::words::Clue;
use chefdash_texts::{Words, class_report, food, word_list};

/// A row for each word and a column for each pupil. A pupil's cell is the number of rounds in which
/// they missed the word, and is empty if they never got to it.
pub fn report_csv(table: &ReportTable, words: &Words) -> String {
    let headings = [word_list::CLUE, word_list::ANSWER, class_report::MISSED_BY]
        .map(|phrase| words.get(phrase).into());
    let mut records = vec![Vec::from_iter(
        headings
            .into_iter()
            .chain(table.pupils.iter().map(|name| as_text(name))),
    )];
    for row in &table.rows {
        let clue = match &row.word.clue {
            Some(Clue::Text(text)) => text,
            Some(Clue::Picture(pictured)) => food::BY_ID
                .find(pictured.id)
                .map_or(pictured.id, |name| words.get(name)),
            None => "",
        };
        let start = [
            as_text(clue),
            as_text(&row.word.spelling()),
            row.missed_by().to_string(),
        ];
        let misses = row
            .misses
            .iter()
            .map(|misses| misses.map_or(String::new(), |count| count.to_string()));
        records.push(start.into_iter().chain(misses).collect());
    }
    // Without a byte order mark, Excel misreads every accent.
    let mut out = csv::Writer::from_writer(Vec::from("\u{feff}"));
    for record in records {
        out.write_record(record)
            .expect("the records are equally long, and go to memory");
    }
    String::from_utf8_lossy(&out.into_inner().unwrap_or_default()).into_owned()
}

/// Puts an apostrophe before a text that does not begin with a letter.
fn as_text(text: &str) -> String {
    // Where Excel splits at semicolons, what follows one becomes a cell of its own.
    let parts = text.split(';').enumerate().map(|(index, part)| {
        let is_safe = match index {
            0 => part.is_empty() || part.starts_with(char::is_alphabetic),
            _ => !part
                .trim_start_matches([' ', '"'])
                .starts_with(['=', '+', '-', '@']),
        };
        [if is_safe { "" } else { "'" }, part].concat()
    });
    Vec::from_iter(parts).join(";")
}
