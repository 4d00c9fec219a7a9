//! In this twist, some customers ask to leave out or to double one layer.

use super::{Scale, Twist};
use crate::content::level::Ingredient;
use crate::round::{Order, Round, Rule, SpecialRequest};
use crate::sim::{Aim, Strain};

/// The extra time that a simulated player takes to read a request.
const READING_MS: f64 = 500.0;
/// A simulated player taps wrongly this many times as often at the changed layer, out of habit.
const MISTAKE_FACTOR: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requests {
    pub percent: u32,
}

impl Requests {
    /// The indexes of the layers that a request can change. The base never qualifies. Nor does a
    /// food that appears twice, because "no cheese" would then be ambiguous.
    pub fn places(layers: &[Ingredient]) -> Vec<usize> {
        let once = |at: &usize| layers.iter().filter(|&&layer| layer == layers[*at]).count() == 1;
        (1..layers.len()).filter(once).collect()
    }
}

pub(super) static TWIST: Twist = Twist {
    id: "requests",
    first_pack_format: 1,
    is_on: |all| all.requests.is_some(),
    set_enabled: |all, on| all.requests = on.then_some(Requests { percent: 40 }),
    dials: &[dial!("percent", Scale::Percent, 1..=100, requests.percent)],
    incompatible_with: &[],
    rule: &RequestsRule,
};

struct RequestsRule;

impl Rule for RequestsRule {
    fn change_order(&self, round: &mut Round, order: &mut Order) {
        let Some(Requests { percent }) = round.level().twists.requests else {
            return;
        };
        let (places, chance) = (Requests::places(&order.layers), &mut round.queue.requests);
        if chance.below(100) as u32 >= percent || places.is_empty() {
            return;
        }
        let at = places[chance.below(places.len())];
        let (ingredient, double) = (order.layers[at], chance.below(2) == 0);
        if double {
            order.layers.insert(at, ingredient);
        } else {
            order.layers.remove(at);
        }
        order.request = Some(SpecialRequest {
            at,
            ingredient,
            double,
        });
    }

    fn lesson(&self, round: &Round) -> Option<&'static str> {
        round.order().request.map(|_| TWIST.id)
    }

    fn strain(&self, round: &Round, aim: Aim, strain: &mut Strain) {
        if let Some(request) = aim.order.request {
            strain.reading_ms += READING_MS;
            if round.stack().len() == request.at + usize::from(request.double) {
                strain.slips *= MISTAKE_FACTOR;
            }
        }
    }
}
