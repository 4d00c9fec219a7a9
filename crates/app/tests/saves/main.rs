//! Tests of what a player earns, and of how it is saved.

mod browser;
mod career;
mod chef;
mod closing;
mod disconnected;
mod editing;
mod failing;
mod merging;
mod notes;
mod page;
mod permits;
mod progress;
mod properties;
mod publishing;
mod releases;
mod rewards;
mod room_visit;
mod run_transfer;
mod runs;
mod save;
mod sessions;
mod stray_taps;
mod together;
mod transfer;
mod visits;
