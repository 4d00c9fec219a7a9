//! The World Tour's files, for tests and the balance report. The page fetches them instead, to keep
//! its download small.

use super::PackFile;
use chefdash_rules::content::level::Pack;
use chefdash_rules::modes::tour::{RESTAURANTS, Restaurant};

/// The files are in the order of [`RESTAURANTS`].
const FILES: [&[u8]; RESTAURANTS.len()] = [
    include_bytes!("../../../rules/tour/tacos.json"),
    include_bytes!("../../../rules/tour/sushi.json"),
    include_bytes!("../../../rules/tour/pizza.json"),
    include_bytes!("../../../rules/tour/pancakes.json"),
    include_bytes!("../../../rules/tour/icecream.json"),
    include_bytes!("../../../rules/tour/noodles.json"),
];

/// Each restaurant with its levels.
pub fn tour() -> impl Iterator<Item = (&'static Restaurant, Pack)> {
    let packs = FILES.map(|file| Pack::read(file).expect("the Tour's own files are valid"));
    RESTAURANTS.iter().zip(packs)
}

/// The levels of the guest stops.
pub fn guest_stops() -> Pack {
    let file = include_bytes!("../../../rules/tour/guest-stops.json");
    Pack::read(file).expect("the guest stops' file is valid")
}
