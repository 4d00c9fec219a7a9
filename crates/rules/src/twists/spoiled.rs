//! In this twist, the grid has one more tile, which is a rotten copy of a layer of the order.
//! Tapping it is a mistake.

use super::Twist;
use crate::round::{Round, Rule, Terms};
use crate::sim::{Aim, Strain};

/// The time that a simulated player takes to tell the fresh tile from its spoiled copy.
const LOOKING_MS: f64 = 150.0;
/// A simulated player's chance of tapping the spoiled copy, as a multiple of their usual chance of
/// a wrong tap.
const SPOILED_TAP_FACTOR: f64 = 2.0;

pub(super) static TWIST: Twist = Twist {
    id: "spoiled",
    first_pack_format: 1,
    is_on: |all| all.spoiled,
    set_enabled: |all, on| all.spoiled = on,
    dials: &[],
    incompatible_with: &[],
    rule: &SpoiledRule,
};

struct SpoiledRule;

impl Rule for SpoiledRule {
    fn set_terms(&self, round: &Round, terms: &mut Terms) {
        terms.spoiled |= round.level().twists.spoiled;
    }

    fn lesson(&self, round: &Round) -> Option<&'static str> {
        round.level().twists.spoiled.then_some(TWIST.id)
    }

    fn strain(&self, round: &Round, aim: Aim, strain: &mut Strain) {
        if round.terms().spoiled && round.spoiled_as() == aim.layer {
            strain.looking_ms += LOOKING_MS;
            strain.twin_slips = SPOILED_TAP_FACTOR;
        }
    }
}
