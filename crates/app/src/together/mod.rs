//! Playing with others: two chefs on one device, and a seat in a room.

mod guest;
mod pair;
mod seat;

pub use guest::{Deed, Guest, News};
pub use pair::{Pair, Step};
