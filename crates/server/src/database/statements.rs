//! Running a statement. Every statement has to work on both SQLite and PostgreSQL.

use super::{Connection, Row};
use futures_util::TryStreamExt;
use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Either, Executor, SqlSafeStr, SqlStr};

/// The value of one of a statement's parameters.
pub enum Parameter<'a> {
    Text(&'a str),
    Integer(i64),
}

impl<'a> From<&'a str> for Parameter<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl From<i64> for Parameter<'_> {
    fn from(number: i64) -> Self {
        Self::Integer(number)
    }
}

impl From<bool> for Parameter<'_> {
    fn from(flag: bool) -> Self {
        Self::Integer(flag.into())
    }
}

/// Everything that the database answered to one statement.
#[derive(Default)]
pub struct Response {
    pub rows: Vec<AnyRow>,
    rows_changed: RowsChanged,
}

/// The number of rows that a statement inserted, updated or deleted. This is only an alias, so any
/// query that returns `u64` gets that count. To get a number that the statement selects, such as a
/// `COUNT(*)`, return `i64`.
pub type RowsChanged = u64;

/// A type that a query can return.
pub trait QueryOutput: Sized {
    fn from_response(response: Response) -> sqlx::Result<Self>;
}

impl QueryOutput for Response {
    fn from_response(response: Response) -> sqlx::Result<Self> {
        Ok(response)
    }
}

impl QueryOutput for () {
    fn from_response(_: Response) -> sqlx::Result<Self> {
        Ok(())
    }
}

impl QueryOutput for RowsChanged {
    fn from_response(response: Response) -> sqlx::Result<Self> {
        Ok(response.rows_changed)
    }
}

impl<R: Row> QueryOutput for Vec<R> {
    fn from_response(response: Response) -> sqlx::Result<Self> {
        response.rows.into_iter().map(|row| R::read(&row)).collect()
    }
}

impl<R: Row> QueryOutput for Option<R> {
    fn from_response(response: Response) -> sqlx::Result<Self> {
        response.rows.first().map(R::read).transpose()
    }
}

/// A query that returns a number gives 0 if the statement selects no row.
impl QueryOutput for i64 {
    fn from_response(response: Response) -> sqlx::Result<Self> {
        Ok(Option::from_response(response)?.unwrap_or(0))
    }
}

/// A query that returns a flag gives `false` if the statement selects no row, or selects 0.
impl QueryOutput for bool {
    fn from_response(response: Response) -> sqlx::Result<Self> {
        Ok(Option::from_response(response)?.unwrap_or(false))
    }
}

async fn send(
    connection: &mut Connection,
    sql: SqlStr,
    parameters: &[Parameter<'_>],
) -> sqlx::Result<Response> {
    let mut query = sqlx::query(sql);
    for parameter in parameters {
        query = match *parameter {
            Parameter::Text(text) => query.bind(text),
            Parameter::Integer(number) => query.bind(number),
        };
    }
    let mut response = Response::default();
    let mut results = connection.fetch_many(query);
    while let Some(result) = results.try_next().await? {
        match result {
            Either::Left(done) => response.rows_changed += done.rows_affected(),
            Either::Right(row) => response.rows.push(row),
        }
    }
    Ok(response)
}

/// Runs a statement, in which `$1`, `$2` and so on stand for the `parameters`.
pub async fn run<T: QueryOutput>(
    connection: &mut Connection,
    sql: &'static str,
    parameters: &[Parameter<'_>],
) -> sqlx::Result<T> {
    T::from_response(send(connection, sql.into_sql_str(), parameters).await?)
}

/// Defines an `async fn` for each query. It takes a connection and then the listed arguments, which
/// are the statement's `$1`, `$2` and so on. The return type is any [`QueryOutput`].
macro_rules! queries {
    ($(
        $(#[$doc:meta])*
        $visibility:vis fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty = $sql:expr;
    )*) => {$(
        $(#[$doc])*
        $visibility async fn $name(
            connection: &mut $crate::database::Connection,
            $($argument: $type),*
        ) -> sqlx::Result<$output> {
            $crate::database::run(connection, $sql, &[$($argument.into()),*]).await
        }
    )*};
}

/// Runs one statement for many `tuples`, which the statement finds in a table named `batch`.
///
/// `columns` declares the table's columns, as in `id TEXT, sent BIGINT`. One more column, `n`,
/// numbers the tuples from 0. The SQL that runs is `WITH batch AS (...) statement`, so `statement`
/// cannot start with a `WITH` of its own. To define another table, start it with `, name AS (...)`.
/// Nothing is run if there are no tuples.
pub async fn run_batch<T: QueryOutput>(
    connection: &mut Connection,
    columns: &'static str,
    tuples: Vec<impl Serialize>,
    statement: &'static str,
) -> sqlx::Result<T> {
    if tuples.is_empty() {
        return T::from_response(Response::default());
    }
    let json = serde_json::to_string(&tuples).map_err(|cause| sqlx::Error::Encode(cause.into()))?;
    let sql = AssertSqlSafe(batch_sql(connection, columns, statement)).into_sql_str();
    T::from_response(send(connection, sql, &[Parameter::Text(&json)]).await?)
}

/// Puts the definition of the `batch` table before `statement`. The only parameter, `$1`, is a JSON
/// array with an array for each tuple, such as `[["a", 1], ["b", 2]]`.
fn batch_sql(connection: &Connection, columns: &str, statement: &str) -> String {
    // Both databases name each element of the outer array `value`, and `value ->> 0` is the first
    // field of that tuple.
    let extract = |(index, column): (usize, &str)| {
        let (name, sql_type) = column.trim().split_once(' ').unwrap_or_default();
        format!(", CAST(value ->> {index} AS {sql_type}) AS {name}")
    };
    let columns = String::from_iter(columns.split(',').enumerate().map(extract));
    // SQLite gives an element's index as `key`, from 0. PostgreSQL gives it as `ordinality`, from
    // 1.
    let (n, source) = if connection.is_sqlite() {
        ("key", "json_each($1)")
    } else {
        let elements = "jsonb_array_elements(CAST($1 AS JSONB)) WITH ORDINALITY";
        ("ordinality - 1", elements)
    };
    format!("WITH batch AS MATERIALIZED (SELECT {n} AS n{columns} FROM {source}) {statement}")
}

/// Runs a batch that selects at most one row for each tuple, with `n` as its last column. The
/// result has an item for each tuple, in order, which is `None` if the tuple got no row.
pub async fn look_up_batch<R: Row>(
    connection: &mut Connection,
    columns: &'static str,
    tuples: Vec<impl Serialize>,
    statement: &'static str,
) -> sqlx::Result<Vec<Option<R>>> {
    use sqlx::Row as _;
    let mut found = Vec::from_iter((0..tuples.len()).map(|_| None));
    let response: Response = run_batch(connection, columns, tuples, statement).await?;
    for row in &response.rows {
        let n: i64 = row.try_get(row.len() - 1)?;
        found[n as usize] = Some(R::read(row)?);
    }
    Ok(found)
}
