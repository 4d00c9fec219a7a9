//! What a player earns, and how it is kept.

mod browser;
mod career;
mod chef;
mod closing;
mod disconnected;
mod failing;
mod merging;
mod notes;
mod progress;
mod properties;
mod releases;
mod rewards;
mod runs;
mod save;
mod sessions;
mod together;
mod transfer;
mod visits;
