//! Playing with others: two chefs on one device, and a seat in a room.

mod pair;
mod room;

pub use pair::{MatchTurn, Pair, Step};
pub use room::{
    Guest, GuestEffect, GuestInput, LivePlace, RoomEffect, RoomMessage, RoomVisit, SeatKey,
    SeatKeys,
};
