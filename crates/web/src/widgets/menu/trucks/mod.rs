//! The widgets that the Food Truck's shop and screens share.

pub mod endless;
pub mod gadget;
pub mod road;
pub mod truck;
pub mod truck_challenge;
