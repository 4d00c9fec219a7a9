//! Playing with others: two chefs on one device, and a seat in a room.

mod pair;
mod room;

pub use pair::{MatchTurn, Pair, PairStep};
pub use room::{
    ClassReports, LivePlace, RoomClient, RoomClientEffect, RoomClientInput, RoomEffect,
    RoomMessage, RoomVisit, SeatKey, SeatKeys,
};
