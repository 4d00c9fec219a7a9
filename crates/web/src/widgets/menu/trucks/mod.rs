//! The widgets that the Food Truck's shop and screens share.

pub mod truck;
pub mod truck_challenge;
