//! The World Tour's files, for measuring. The page fetches them instead, to keep its download small.

use crate::level::Pack;
use crate::tour::{RESTAURANTS, Restaurant};

/// In the order of [`RESTAURANTS`].
const FILES: [&[u8]; RESTAURANTS.len()] = [
    include_bytes!("../../tour/tacos.json"),
    include_bytes!("../../tour/sushi.json"),
    include_bytes!("../../tour/pizza.json"),
    include_bytes!("../../tour/pancakes.json"),
    include_bytes!("../../tour/icecream.json"),
];

/// Each restaurant with its levels.
pub fn tour() -> impl Iterator<Item = (&'static Restaurant, Pack)> {
    let packs = FILES.map(|file| Pack::read(file).expect("the Tour's own files are valid"));
    RESTAURANTS.iter().zip(packs)
}
