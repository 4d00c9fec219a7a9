//! Tests of the online parts that need no server. Those that do are in `crates/server/tests`.

mod permits;
mod publishing;
mod room_visit;
mod server_search;
