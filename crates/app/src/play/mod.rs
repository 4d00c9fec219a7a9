//! One go at a round, from its booking to its results.

mod booking;
mod controls;
mod led;
mod playback;
mod report;
mod session;
mod ticket;

pub use booking::{Booking, Purpose, Rival};
pub use controls::place;
pub use report::Report;
pub(crate) use session::SLEEP_MS;
pub use session::{Exit, Rest, Session, State, TAP_GUARD_MS};
