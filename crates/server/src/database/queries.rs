//! Ways to run a statement. Every statement runs on both SQLite and PostgreSQL.

use super::{Connection, is_sqlite};
use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, FromRow};

/// Runs a statement, and gives how many rows it changed.
macro_rules! run {
    ($on:expr, $sql:expr $(, $value:expr)* $(,)?) => {
        sqlx::query($sql)$(.bind($value))*.execute(&mut *$on).await.map(|done| done.rows_affected())
    };
}

/// Every row, as tuples.
macro_rules! rows {
    ($on:expr, $row:ty, $sql:expr $(, $value:expr)* $(,)?) => {
        sqlx::query_as::<_, $row>($sql)$(.bind($value))*.fetch_all(&mut *$on).await
    };
}

/// The one row, if there is one.
macro_rules! row {
    ($($all:tt)*) => { rows!($($all)*).map(|mut all| all.pop()) };
}

/// The number that a statement selects.
macro_rules! number {
    ($on:expr, $($rest:tt)*) => { row!($on, (i64,), $($rest)*).map(|row| row.map_or(0, |(number,)| number)) };
}

/// Runs one statement for many tuples, which it finds in the table `batch`. `columns` declares
/// them, as in `id TEXT, sent BIGINT`, and one more, `n`, numbers them from 0.
///
/// The statement follows a `WITH`, which it may go on with after a comma.
pub async fn for_each<Row>(
    connection: &mut Connection,
    columns: &'static str,
    tuples: impl IntoIterator<Item = impl Serialize>,
    statement: &'static str,
) -> crate::Result<Vec<Row>>
where
    Row: for<'r> FromRow<'r, AnyRow> + Send + Unpin,
{
    let tuples = serde_json::to_string(&Vec::from_iter(tuples))?;
    if tuples == "[]" {
        return Ok(Vec::new());
    }
    let column = |(index, column): (usize, &str)| {
        let (name, kind) = column.trim().split_once(' ').unwrap_or_default();
        format!(", CAST(value ->> {index} AS {kind}) AS {name}")
    };
    let columns = String::from_iter(columns.split(',').enumerate().map(column));
    let (n, source) = match is_sqlite(connection) {
        true => ("key", "json_each($1)"),
        false => (
            "ordinality - 1",
            "jsonb_array_elements(CAST($1 AS JSONB)) WITH ORDINALITY",
        ),
    };
    let sql =
        format!("WITH batch AS MATERIALIZED (SELECT {n} AS n{columns} FROM {source}) {statement}");
    Ok(rows!(connection, Row, AssertSqlSafe(sql), tuples)?)
}

/// Puts rows that begin with their `n` back in a batch of `count`.
pub fn by_number<T>(count: usize, rows: impl IntoIterator<Item = (i64, T)>) -> Vec<Option<T>> {
    let mut all = Vec::from_iter((0..count).map(|_| None));
    for (n, row) in rows {
        all[n as usize] = Some(row);
    }
    all
}
