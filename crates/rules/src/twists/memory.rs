//! In this twist, the ticket fades once the stack is high enough, and looking at it again costs
//! time.

use super::{Scale, Twist};
use crate::round::{Event, Input, Round, Rule, Terms};
use crate::sim::{Aim, Strain};
use crate::units::Ms;

/// What a look at a faded ticket costs.
pub const PEEK_COST: Ms = Ms(1000);
/// How long a simulated player needs to memorise one layer.
const MEMORISING_MS_PER_LAYER: f64 = 120.0;
/// A simulated player's chance of forgetting the order is their mistake rate, times this factor,
/// times the number of taps since they last saw the ticket.
const FORGETTING: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory {
    pub after_layers: u32,
}

pub(super) static TWIST: Twist = Twist {
    id: "memory",
    first_pack_format: 1,
    is_on: |twists| twists.memory.is_some(),
    set_enabled: |twists, on| twists.memory = on.then_some(Memory { after_layers: 2 }),
    dials: &[dial!(
        "after_layers",
        Scale::Count,
        1..=12,
        memory.after_layers
    )],
    incompatible_with: &[],
    rule: &MemoryRule,
};

struct MemoryRule;

impl Rule for MemoryRule {
    fn set_terms(&self, round: &Round, terms: &mut Terms) {
        if let Some(memory) = round.level().twists.memory {
            terms.fade_after_layers = Some(memory.after_layers);
        }
    }

    fn take_input(&self, round: &mut Round, input: Input, events: &mut Vec<Event>) -> bool {
        let peeks = input == Input::Peek && round.ticket_faded();
        if peeks {
            round.peeking = true;
            events.push(Event::Peeked {
                lost: round.lose_time(PEEK_COST),
            });
        }
        peeks
    }

    /// The lesson comes before the ticket fades, while there is still time to read it.
    fn lesson(&self, round: &Round) -> Option<&'static str> {
        round.level().twists.memory.map(|_| TWIST.id)
    }

    /// A simulated player reads the ticket for longer, and sometimes forgets it.
    fn strain(&self, round: &Round, aim: Aim, strain: &mut Strain) {
        if let Some(height) = round.terms().fade_after_layers {
            let hidden = (aim.order.layers.len() as u32).saturating_sub(height);
            strain.reading_ms += MEMORISING_MS_PER_LAYER * f64::from(hidden);
            strain.forgetting = FORGETTING;
        }
    }
}
