//! Where a twist or a mode has its say in a round.

use super::{Event, Input, Order, Round, Slip, Terms, Tile};
use crate::content::level::Ingredient;
use crate::sim::{Aim, Cook, Reach, Strain};
use crate::units::{Coins, Ms};
use std::fmt;

/// A serve pays `(coins + tip) × portions × combo`, and adds `time`.
pub(crate) struct Pay {
    pub coins: Coins,
    pub tip: Coins,
    pub portions: u32,
    pub time: Ms,
    /// What it scores, where that is not its coins.
    pub points: Option<Coins>,
}

/// Every method does nothing unless it is written, and must do nothing where its twist is off.
pub(crate) trait Rule: Sync {
    /// Before the first order.
    fn begin(&self, _round: &mut Round) {}

    fn set_terms(&self, _round: &Round, _terms: &mut Terms) {}

    /// The tiles in play, if they are not all of the level's ingredients.
    fn tiles(&self, _round: &Round) -> Option<Vec<Ingredient>> {
        None
    }

    /// Sets the round's next order in place of the queue, and says that it has.
    fn bring_order(&self, _round: &mut Round) -> bool {
        false
    }

    /// An order has just been drawn.
    fn change_order(&self, _round: &mut Round, _order: &mut Order) {}

    fn order_shown(&self, _round: &mut Round) {}

    /// The stack has lost layers, and cooking is about to go on.
    fn before_retry(&self, _round: &mut Round) {}

    /// A flash has begun, or the round waits for a tap anew.
    fn phase_changed(&self, _round: &mut Round) {}

    /// When [`Rule::happen`] is next to be called.
    fn due(&self, _round: &Round) -> Option<Ms> {
        None
    }

    fn happen(&self, _round: &mut Round, _events: &mut Vec<Event>) {}

    /// A serve's flash has ended, or the clock has run out. True if the rule has taken over.
    fn take_break(&self, _round: &mut Round, _events: &mut Vec<Event>) -> bool {
        false
    }

    fn refuses(&self, _round: &Round, _input: Input) -> bool {
        false
    }

    /// Handles an input that is not a tap, and says that it has.
    fn take_input(&self, _round: &mut Round, _input: Input, _events: &mut Vec<Event>) -> bool {
        false
    }

    /// False if the tap is used up, and stacks nothing.
    fn before_tap(&self, _round: &mut Round, _tile: Tile, _events: &mut Vec<Event>) -> bool {
        true
    }

    /// Why tapping `tile` is a mistake, even if it is the next layer.
    fn find_slip(&self, _round: &Round, _tile: Tile) -> Option<Slip> {
        None
    }

    fn change_pay(&self, _round: &mut Round, _pay: &mut Pay) {}

    fn after_serve(&self, _round: &mut Round, _events: &mut Vec<Event>) {}

    /// Its id, at a moment when a player who has never met it should be shown what to do.
    fn lesson(&self, _round: &Round) -> Option<&'static str> {
        None
    }

    /// What it costs a simulated player at the next tap.
    fn strain(&self, _round: &Round, _aim: Aim, _strain: &mut Strain) {}

    /// When a simulated player who has found the right tile taps it.
    fn time_tap(&self, _round: &Round, _aim: Aim, _cook: &mut Cook, _reach: &mut Reach) {}
}

/// The rules that a stage's rounds ask. A campaign level has none, which keeps the code of every
/// twist and mode out of the page's first download. [`Round::new`] refuses a level that needs more.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rules {
    pub twists: &'static [&'static crate::twists::Twist],
    pub mode: Option<&'static dyn Rule>,
}

impl Rules {
    pub fn iter(self) -> impl DoubleEndedIterator<Item = &'static dyn Rule> {
        (0..=self.twists.len()).filter_map(move |index| {
            self.twists
                .get(index)
                .map_or(self.mode, |twist| Some(twist.rule))
        })
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("..")
    }
}
