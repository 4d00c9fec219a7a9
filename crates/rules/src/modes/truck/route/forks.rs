//! Draws the two stops that a shop offers, in an edition whose roads fork.

use super::towns::{LINE_TOWN, TOWNS};
use super::{BossRule, Reward, Stop};
use crate::chance::{Chance, Stream};
use crate::modes::truck::FEWEST_BOSS_SERVES;
use crate::units::Coins;

/// The steep road's quota, as a percentage of the gentle road's.
const STEEP_QUOTA_PCT: u32 = 130;
const GENTLE_REWARD: Reward = Reward::Dollars(1);
const STEEP_REWARDS: [Reward; 4] = [
    Reward::Dollars(3),
    Reward::Dollars(4),
    Reward::Stars,
    Reward::RareOffer,
];
const BOSS_REWARD: Reward = Reward::Dollars(3);

/// Draws two stops in different towns, exactly one of which has a Line. Two bosses have the same
/// quota and different rules. Otherwise the second stop is the steep one, with a higher quota and
/// a better reward. `plain` holds the shift's number and its usual quota.
pub(super) fn draw(plain: Stop, seed: u32) -> [Stop; 2] {
    let mut chance = Chance::nth(seed, Stream::Route, plain.shift as u32);
    let line_road = chance.below(2);
    // The stop without a Line has its town's twist, so it cannot be in the town of the Line.
    let twist_town = chance.below(LINE_TOWN);
    let line_town = (twist_town + 1 + chance.below(TOWNS.len() - 1)) % TOWNS.len();
    let mut rules = BossRule::ALL;
    chance.shuffle(&mut rules);
    let steep_reward = STEEP_REWARDS[chance.below(STEEP_REWARDS.len())];

    [0, 1].map(|road| {
        let (quota, reward) = match road {
            _ if plain.boss => {
                let for_each_serve = rounded(Coins(plain.quota.0 / FEWEST_BOSS_SERVES));
                (for_each_serve.times(FEWEST_BOSS_SERVES), BOSS_REWARD)
            }
            0 => (rounded(plain.quota), GENTLE_REWARD),
            _ => (rounded(plain.quota.percent(STEEP_QUOTA_PCT)), steep_reward),
        };
        Stop {
            town: Some(if road == line_road {
                line_town
            } else {
                twist_town
            }),
            brings_line: road == line_road,
            boss_rule: plain.boss.then_some(rules[road]),
            quota,
            reward: Some(reward),
            ..plain
        }
    })
}

/// Rounds down to two significant digits.
fn rounded(quota: Coins) -> Coins {
    let unit = 10_u32.pow(quota.0.max(10).ilog10() - 1);
    Coins(quota.0 / unit * unit)
}
