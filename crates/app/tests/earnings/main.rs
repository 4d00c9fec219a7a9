//! What a player earns, and how it is kept.

mod career;
mod chef;
mod notes;
mod progress;
mod properties;
mod rewards;
mod save;
mod transfer;
