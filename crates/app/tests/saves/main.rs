//! What a player earns, and how it is kept.

mod browser;
mod career;
mod chef;
mod closing;
mod disconnected;
mod failing;
mod merging;
mod notes;
mod page;
mod progress;
mod properties;
mod publishing;
mod releases;
mod rewards;
mod run_transfer;
mod runs;
mod save;
mod sessions;
mod stray_taps;
mod tickets;
mod together;
mod transfer;
mod visits;
