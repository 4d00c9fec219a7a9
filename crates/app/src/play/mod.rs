//! Playing a round, from the request to start it to its results.

mod confirmations;
mod message;
mod next_up;
mod report;
mod round_request;
mod session;
mod solo;
mod typing;

pub use message::{PlayEffect, PlayMessage};
pub use next_up::NextUp;
pub use report::RoundReport;
pub use round_request::{Purpose, Rival, RoundRequest};
pub(crate) use session::SLEEP_MS;
pub use session::{Exit, NextTick, Session, SessionState, TAP_GUARD_MS, key_place};
pub(crate) use solo::Solo;
pub use typing::Typed;
