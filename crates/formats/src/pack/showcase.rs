//! The showcase packs' files, for the server. The page fetches them instead.

use super::PackFile;
use chefdash_rules::content::level::Pack;

/// The names of the showcase packs. Each is the file `crates/rules/showcase/NAME.json`.
pub const SHOWCASE: [&str; 6] = [
    "small-hands",
    "night-shift",
    "fusion-lab",
    "by-heart",
    "tall-orders",
    "boss-parade",
];

const FILES: [&[u8]; SHOWCASE.len()] = [
    include_bytes!("../../../rules/showcase/small-hands.json"),
    include_bytes!("../../../rules/showcase/night-shift.json"),
    include_bytes!("../../../rules/showcase/fusion-lab.json"),
    include_bytes!("../../../rules/showcase/by-heart.json"),
    include_bytes!("../../../rules/showcase/tall-orders.json"),
    include_bytes!("../../../rules/showcase/boss-parade.json"),
];

pub fn showcase(name: &str) -> Option<Pack> {
    Pack::read(FILES[SHOWCASE.iter().position(|id| *id == name)?]).ok()
}
