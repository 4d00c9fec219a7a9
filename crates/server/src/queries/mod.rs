//! All the SQL that reads and writes the game's data, as named queries with a file for each subject.
//!
//! A query decides nothing. Limits, refusals and the order of a transaction's steps belong to the
//! code that calls it. The tables are described in `schema/`.

pub mod accounts;
pub mod activity;
pub mod backups;
pub mod clubs;
pub mod devices;
pub mod gallery;
pub mod ladder;
pub mod operator;
pub mod permits;
pub mod players;
pub mod reports;
pub mod rooms;
pub mod saves;
pub mod scores;
pub mod upkeep;
