//! A crown is won by serving as many orders as the simulated expert's median, which always earns
//! three stars too. In a fight, it is won by a knockout that is as quick as that expert's.

use chefdash_rules::modes::{PackId, Stage};
use chefdash_rules::round::Round;
use chefdash_rules::units::Ms;

use chefdash_rules::round::upgrades::{Upgrade, Upgrades};

/// What a crown needs on each level of one pack, starting at level 1. A figure is a number of
/// orders, or for a fight a time in tenths of a second.
struct Row {
    pack: &'static str,
    plain: &'static [u16],
    oven: &'static [u16],
}

/// The figures are measured in advance, so that the page need not simulate. A test measures them
/// again.
#[rustfmt::skip]
static CROWNS: [Row; 7] = [
    Row { pack: "campaign",
        plain: &[16, 17, 14, 17, 16, 14, 14, 14, 14, 13, 14, 13, 13, 12, 11, 12, 12, 13, 13, 14],
        oven: &[23, 25, 21, 25, 24, 22, 22, 22, 22, 22, 23, 24, 23, 23, 21, 22, 21, 21, 20, 21] },
    Row { pack: "tour-tacos",
        plain: &[15, 15, 14, 16, 15, 15, 14, 354],
        oven: &[27, 25, 23, 28, 25, 24, 22, 354] },
    Row { pack: "tour-sushi",
        plain: &[17, 15, 16, 19, 14, 15, 13, 370],
        oven: &[29, 25, 26, 36, 22, 23, 19, 370] },
    Row { pack: "tour-pizza",
        plain: &[20, 18, 17, 17, 19, 18, 16, 389],
        oven: &[36, 31, 27, 28, 30, 28, 23, 389] },
    Row { pack: "tour-pancakes",
        plain: &[15, 13, 13, 13, 14, 14, 15, 438],
        oven: &[25, 21, 20, 22, 23, 21, 23, 438] },
    Row { pack: "tour-icecream",
        plain: &[18, 16, 15, 15, 19, 14, 15, 443],
        oven: &[33, 28, 26, 24, 30, 22, 23, 443] },
    Row { pack: "tour-noodles",
        plain: &[16, 16, 16, 15, 13, 12, 14, 322],
        oven: &[28, 28, 29, 28, 23, 21, 24, 322] },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crown {
    /// The number of orders to serve, which is never below the level's target.
    Orders(u32),
    KnockoutBy(Ms),
}

impl Crown {
    /// The crown of a stage. The oven is the only upgrade that changes it. Returns `None` outside
    /// the campaign and the Tour, and for a Tour level that has the older `boss` twist instead of a
    /// fight.
    pub fn of(stage: &Stage, upgrades: Upgrades) -> Option<Self> {
        let is_ours = matches!(stage.pack, PackId::Campaign | PackId::Tour(_))
            && stage.level.twists.boss.is_none();
        let row = CROWNS
            .iter()
            .find(|row| is_ours && row.pack == stage.pack.as_str())?;
        let levels = if upgrades.has(Upgrade::Oven) {
            row.oven
        } else {
            row.plain
        };
        let figure = u32::from(*levels.get(stage.level.id.checked_sub(1)? as usize)?);
        Some(match stage.level.twists.fight {
            Some(_) => Self::KnockoutBy(Ms(figure * 100)),
            None => Self::Orders(figure),
        })
    }

    pub fn is_won_by(self, round: &Round) -> bool {
        match self {
            Self::Orders(needed) => round.score().orders() >= needed,
            Self::KnockoutBy(time) => round.is_knockout() && round.now() <= time,
        }
    }
}
