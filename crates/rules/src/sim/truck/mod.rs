//! The choices that a simulated player makes in the Food Truck. They rest only on what a real player
//! can see: the offers, the truck, the roads and the tickets.

mod figures;
mod planner;
mod simple;
mod tickets;

pub use figures::TruckFigures;
pub(super) use tickets::best_ticket;

use super::Picker;
use super::random::PlayerRandom;
use crate::modes::truck::{Deal, Hands};
use crate::round::{Input, Round};

/// Makes all the deals of one visit to the shop, and then drives on.
pub(super) fn shop(random: &mut PlayerRandom, picker: Picker, round: &mut Round) {
    let hands = Hands::of(round);
    for step in 0.. {
        let Some(run) = round.run() else { return };
        let deals = match picker {
            Picker::Random => simple::at_random(run, random, step),
            Picker::BiggestMultiplier => simple::biggest_multiplier(run),
            Picker::Planner | Picker::CutMenu | Picker::WidenMenu => {
                planner::next_deals(run, hands, picker, step)
            }
        };
        if deals.is_empty() {
            break;
        }
        for deal in deals {
            round.input(round.now(), Input::Deal(deal));
        }
    }
    round.input(round.now(), Input::Deal(Deal::Drive));
}
