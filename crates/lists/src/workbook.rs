//! Turns an xlsx file into rows.

use crate::{ListTrouble, MAX_ITEMS, MOST_OTHER_LINES, Remark, Row};
use calamine::{DataRef, Reader, Xlsx};
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

/// The most that a workbook may unpack to.
const MAX_UNPACKED_BYTES: u64 = 16 << 20;
/// The most columns that may have something in them, and the most text in all cells together.
const MOST_COLUMNS: usize = 20;
const MOST_TEXT_BYTES: usize = 4 << 20;
/// Excel shows a number with this many digits at most.
const SIGNIFICANT_DIGITS: usize = 15;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;
/// The texts of a sheet's cells, by row and then by column, both counted from 0.
type Cells = BTreeMap<u32, BTreeMap<u32, String>>;

pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn unreadable<E>(_: E) -> Remark {
    Remark::of_file(ListTrouble::NotAList)
}

/// The rows of the first sheet that has any.
pub(crate) fn rows(bytes: &[u8], remarks: &mut Vec<Remark>) -> Result<Vec<Row>, Remark> {
    check_unpacked_size(bytes)?;
    let mut workbook: Workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut first = Cells::new();
    for name in workbook.sheet_names() {
        if first.is_empty() {
            first = cells_of(&mut workbook, &name, remarks)?;
        } else if cells_of(&mut workbook, &name, &mut Vec::new()) != Ok(Cells::new()) {
            remarks.push(Remark::of_file(ListTrouble::OtherSheet(name)));
        }
    }
    let mut columns = Vec::from_iter(first.values().flat_map(BTreeMap::keys));
    columns.sort_unstable();
    columns.dedup();
    if let Some(extra) = columns.get(MOST_COLUMNS) {
        let row = first.iter().find(|(_, cells)| cells.contains_key(extra));
        return Err(Remark::at(
            row.map_or(0, |(&row, _)| line_of(row)),
            ListTrouble::TooManyColumns,
        ));
    }
    let next_rows = first.keys().skip(1).map(Some).chain([None]);
    let rows = first
        .iter()
        .zip(next_rows)
        .map(|((&row, cells), next)| Row {
            line: line_of(row),
            cells: columns
                .iter()
                .map(|column| cells.get(column).cloned().unwrap_or_default())
                .collect(),
            is_marked: false,
            gap_after: next.map_or(0, |next| (next - row - 1) as usize),
        });
    Ok(rows.collect())
}

fn line_of(row: u32) -> usize {
    (row as usize).saturating_add(1)
}

/// A small zip file can unpack to gigabytes, and the sizes that it states may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), Remark> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut allowed = MAX_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut file.take(allowed + 1), &mut io::sink()).map_err(unreadable)?;
        allowed = allowed
            .checked_sub(size)
            .ok_or(Remark::of_file(ListTrouble::TooLarge))?;
    }
    Ok(())
}

fn cells_of(
    workbook: &mut Workbook,
    sheet: &str,
    remarks: &mut Vec<Remark>,
) -> Result<Cells, Remark> {
    let (mut cells, mut text_bytes) = (Cells::new(), 0);
    // A sheet that holds only a chart has no cells to read.
    let Ok(mut reader) = workbook.worksheet_cells_reader(sheet) else {
        return Ok(cells);
    };
    while let Some(cell) = reader.next_cell().map_err(unreadable)? {
        let (row, column) = cell.get_position();
        let mut remark = |trouble| remarks.push(Remark::at(line_of(row), trouble));
        let text = match cell.get_value() {
            DataRef::Empty => continue,
            DataRef::String(text) => text.trim().into(),
            DataRef::SharedString(text) => text.trim().into(),
            DataRef::Int(number) => number.to_string(),
            DataRef::Bool(value) => value.to_string(),
            DataRef::Float(number) => {
                let rounded = format!("{number:.*e}", SIGNIFICANT_DIGITS - 1)
                    .parse()
                    .unwrap_or(*number);
                if rounded.fract() != 0.0 {
                    // The sheet may show it as 0,5 or as 50%, and the file does not say which.
                    remark(ListTrouble::Decimal(rounded.to_string()));
                }
                rounded.to_string()
            }
            DataRef::DateTime(_)
            | DataRef::DateTimeIso(_)
            | DataRef::DurationIso(_)
            | DataRef::Error(_) => {
                remark(ListTrouble::DateOrError);
                "?".into()
            }
        };
        text_bytes += text.len();
        if !text.is_empty() {
            cells.entry(row).or_default().insert(column, text);
        }
        if cells.len() > MAX_ITEMS + MOST_OTHER_LINES {
            return Err(Remark::of_file(ListTrouble::TooManyItems));
        } else if text_bytes > MOST_TEXT_BYTES {
            return Err(Remark::of_file(ListTrouble::TooLarge));
        }
    }
    Ok(cells)
}
