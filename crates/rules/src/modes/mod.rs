//! The game's modes, and the levels of each.

pub mod campaign;
pub mod daily;
pub mod guest_stops;
pub mod journey;
pub mod rush;
mod stage;
pub mod together;
pub mod tour;
pub mod truck;
mod weekday;
pub mod words;

pub use stage::{FIGHT_BESTS, Mode, PackId, Stage};

/// What a mode remembers during a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ModeState {
    None,
    Rush(rush::Picks),
    Truck(std::sync::Arc<truck::Run>),
    Together(together::Side),
    Words(std::sync::Arc<words::WordQueue>),
}
