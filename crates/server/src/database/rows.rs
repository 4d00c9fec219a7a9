//! Reading the rows that a statement returns into structs.

use sqlx::Row as _;
use sqlx::any::AnyRow;

/// A type that one column can be read as.
pub trait Column: Sized {
    fn read(row: &AnyRow, index: usize) -> sqlx::Result<Self>;
}

macro_rules! decoded_by_sqlx {
    ($($type:ty),*) => {$(
        impl Column for $type {
            fn read(row: &AnyRow, index: usize) -> sqlx::Result<Self> {
                row.try_get(index)
            }
        }
    )*};
}

decoded_by_sqlx!(String, i64, Option<String>, Option<i64>);

/// The schema stores a flag as an integer. Any number but 0 is true, so a count can be read as one.
impl Column for bool {
    fn read(row: &AnyRow, index: usize) -> sqlx::Result<Self> {
        Ok(row.try_get::<i64, _>(index)? != 0)
    }
}

impl Column for Option<bool> {
    fn read(row: &AnyRow, index: usize) -> sqlx::Result<Self> {
        let number: Option<i64> = row.try_get(index)?;
        Ok(number.map(|number| number != 0))
    }
}

/// A type that a whole row can be read as. [`row_structs`] implements it for structs.
pub trait Row: Sized {
    fn read(row: &AnyRow) -> sqlx::Result<Self>;
}

impl<T: Column> Row for T {
    fn read(row: &AnyRow) -> sqlx::Result<Self> {
        Column::read(row, 0)
    }
}

/// Implements [`Row`] for a struct. The fields are listed in the order of the statement's columns.
macro_rules! read_columns_into {
    ($name:ident { $($field:ident),* }) => {
        impl $crate::database::Row for $name {
            fn read(row: &sqlx::any::AnyRow) -> sqlx::Result<Self> {
                let mut indexes = 0..;
                let mut next_index = || indexes.next().unwrap_or_default();
                Ok(Self { $($field: $crate::database::Column::read(row, next_index())?),* })
            }
        }
    };
}

/// Defines structs that rows are read into. Each has its fields in the order of the columns.
///
/// sqlx can derive this, but its derive macros compile a second copy of sqlx for every build.
macro_rules! row_structs {
    ($(
        $(#[$attribute:meta])*
        pub struct $name:ident { $($(#[$doc:meta])* pub $field:ident: $type:ty,)* }
    )*) => {$(
        $(#[$attribute])*
        pub struct $name { $($(#[$doc])* pub $field: $type,)* }

        read_columns_into!($name { $($field),* });
    )*};
}
