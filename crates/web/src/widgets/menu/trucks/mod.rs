//! The pieces of the Food Truck that its shop and its screens share.

pub mod truck;
pub mod truck_challenge;
