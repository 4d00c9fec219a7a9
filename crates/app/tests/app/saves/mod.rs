//! Tests that the save survives reloads, other tabs, failures, imports and new releases.

mod chefs;
mod closing;
mod disconnected;
mod failing;
mod merging;
mod notes;
mod properties;
mod releases;
mod run_transfer;
mod save;
mod simulation;
mod tabs;
mod transfer;
