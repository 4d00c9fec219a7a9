//! What the fuzz targets share with the property tests of the formats.

#[path = "../../crates/formats/tests/samples/checks.rs"]
mod checks;

pub use checks::*;
