//! The Food Truck, with a file for each edition. The tests that need a particular truck are beside
//! the code, in `src/modes/truck/tests.rs`.

mod first_edition;
mod second_edition;

use crate::script::*;
use chefdash_rules::modes::truck::{Deal, Run};
use chefdash_rules::round::{Event, Input, Round};

fn run(round: &Round) -> &Run {
    round.run().unwrap()
}

fn deal(round: &mut Round, deal: Deal) -> Vec<Event> {
    round.act(Input::Deal(deal))
}
