//! In this twist, one customer orders every recipe in turn and a mistake costs more. It is kept for
//! the packs and replays that use it. The Tour's bosses use the [fight](super::fight) twist.

use super::{Scale, Twist};
use crate::round::{Round, Rule, Terms};
use crate::units::Ms;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boss {
    pub mistake: Ms,
}

pub(super) static TWIST: Twist = Twist {
    id: "boss",
    first_pack_format: 1,
    is_on: |all| all.boss.is_some(),
    set_enabled: |all, on| all.boss = on.then_some(Boss { mistake: Ms(5000) }),
    dials: &[dial!(
        "mistake_ms",
        Scale::Milliseconds,
        0..=30_000,
        boss.mistake
    )],
    incompatible_with: &[],
    rule: &BossRule,
};

struct BossRule;

impl Rule for BossRule {
    fn set_terms(&self, round: &Round, terms: &mut Terms) {
        if let Some(boss) = round.level().twists.boss {
            (terms.penalty, terms.in_turn) = (boss.mistake, true);
        }
    }
}
