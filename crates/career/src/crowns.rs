//! Crowns: three stars, and as many orders as the simulated expert's median.

use chefdash_rules::round::upgrades::{Upgrade, Upgrades};

/// The orders that a crown needs on each level of a pack, from level 1.
struct Row {
    pack: &'static str,
    plain: &'static [u8],
    oven: &'static [u8],
}

/// Measured ahead, so that the page simulates nothing. A test measures it again.
#[rustfmt::skip]
static CROWNS: [Row; 6] = [
    Row { pack: "campaign",
        plain: &[16, 17, 14, 17, 16, 14, 14, 14, 14, 13, 14, 13, 13, 12, 11, 12, 12, 13, 13, 14],
        oven: &[23, 25, 21, 25, 24, 22, 22, 22, 22, 22, 23, 24, 23, 23, 21, 22, 21, 21, 20, 21] },
    Row { pack: "tour-tacos",
        plain: &[15, 15, 14, 16, 15, 15, 14, 11],
        oven: &[27, 25, 23, 28, 25, 24, 22, 18] },
    Row { pack: "tour-sushi",
        plain: &[17, 15, 16, 19, 14, 15, 13, 13],
        oven: &[29, 25, 26, 36, 22, 23, 19, 20] },
    Row { pack: "tour-pizza",
        plain: &[20, 18, 17, 17, 19, 18, 16, 13],
        oven: &[36, 31, 27, 28, 30, 28, 23, 21] },
    Row { pack: "tour-pancakes",
        plain: &[15, 13, 13, 13, 14, 14, 15, 12],
        oven: &[25, 21, 20, 22, 23, 21, 23, 17] },
    Row { pack: "tour-icecream",
        plain: &[18, 16, 15, 15, 19, 14, 15, 13],
        oven: &[33, 28, 26, 24, 30, 22, 23, 19] },
];

/// The orders that a crown needs, never fewer than the target. Of the upgrades only the oven
/// changes how many orders fit in a round. `None` outside the campaign and the Tour.
pub fn orders(pack: &str, level: u32, upgrades: Upgrades) -> Option<u32> {
    let row = CROWNS.iter().find(|row| row.pack == pack)?;
    let levels = match upgrades.has(Upgrade::Oven) {
        true => row.oven,
        false => row.plain,
    };
    let orders = levels.get(level.checked_sub(1)? as usize)?;
    Some(u32::from(*orders))
}
