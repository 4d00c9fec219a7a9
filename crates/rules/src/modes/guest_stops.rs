//! Guest stops are short levels beside the campaign's map, which show a newcomer what the World Tour
//! has. They open nothing, and their stars count towards nothing. The levels are a pack, in
//! `tour/guest-stops.json`.

use crate::content::pantry::Dish;

pub const ID: &str = "guest-stops";

#[derive(Debug, PartialEq, Eq)]
pub struct GuestStop {
    /// The id of the stop's level in the pack.
    pub level: u32,
    /// A star on this campaign level opens the stop.
    pub after: u32,
    pub dish: Dish,
    /// Whether Play leads here only while the Tour is closed. Such a stop breaks up the campaign for
    /// a player who is slow to collect the Tour's stars.
    pub stands_in_for_tour: bool,
}

#[rustfmt::skip]
pub static GUEST_STOPS: [GuestStop; 5] = [
    GuestStop { level: 1, after: 2, dish: Dish::Pancakes, stands_in_for_tour: false },
    GuestStop { level: 2, after: 3, dish: Dish::Noodles, stands_in_for_tour: false },
    GuestStop { level: 3, after: 5, dish: Dish::Tacos, stands_in_for_tour: false },
    GuestStop { level: 4, after: 8, dish: Dish::Pizza, stands_in_for_tour: true },
    GuestStop { level: 5, after: 12, dish: Dish::IceCream, stands_in_for_tour: true },
];

impl GuestStop {
    pub fn find(level: u32) -> Option<&'static Self> {
        GUEST_STOPS.iter().find(|stop| stop.level == level)
    }
}
