//! What the level editor remembers and works out.

mod forecast;
mod undo;

pub use forecast::{FORECAST_ROUNDS, Forecast};
pub use undo::Undo;
