//! Keeps the tabs of one browser in step, through the database that they share.

mod catch_up;
mod database;
mod replica;
mod storage;

pub use database::{Database, Failure, MemoryDatabase, Row};
pub use replica::Replica;
pub use storage::{MemoryStorage, Storage};
