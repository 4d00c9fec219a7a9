//! Keeps the tabs of one browser in step, through the database that they share.

mod catch_up;
mod database;
mod replica;
mod storage;

pub use database::{Database, DatabaseFailure, MemoryDatabase, StoredRow};
pub use replica::Replica;
pub use storage::{MemoryStorage, Storage};
