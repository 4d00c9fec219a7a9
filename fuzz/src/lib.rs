//! What the fuzz targets share with the property tests of the rules.

#[path = "../../crates/rules/tests/samples/checks.rs"]
mod checks;

pub use checks::*;
