//! The hooks through which a twist or a mode changes a round.

use super::{Event, Input, Order, Round, Slip, Terms, Tile};
use crate::content::level::Ingredient;
use crate::sim::{Aim, PlannedTap, SimulatedCook, Strain};
use crate::units::{Coins, Ms};
use std::fmt;

/// A serve pays `(coins + tip) × portions × combo`, and adds `time`.
pub(crate) struct Pay {
    pub coins: Coins,
    pub tip: Coins,
    pub portions: u32,
    pub time: Ms,
    /// The serve's score, if that differs from its coins.
    pub points: Option<Coins>,
}

/// The hooks of one twist or mode. Every method does nothing by default. A twist's rule is also
/// called on levels that do not have the twist, and must then do nothing.
pub(crate) trait Rule: Sync {
    /// Called before the first order.
    fn begin(&self, _round: &mut Round) {}

    fn set_terms(&self, _round: &Round, _terms: &mut Terms) {}

    /// The tiles in play, if they are not all of the level's ingredients.
    fn tiles(&self, _round: &Round) -> Option<Vec<Ingredient>> {
        None
    }

    /// Lets the rule set the next order itself, instead of the queue. Returns true if it did.
    fn bring_order(&self, _round: &mut Round) -> bool {
        false
    }

    /// Called when an order has just been drawn.
    fn change_order(&self, _round: &mut Round, _order: &mut Order) {}

    fn order_shown(&self, _round: &mut Round) {}

    /// Called when the stack has lost layers, just before cooking resumes.
    fn before_retry(&self, _round: &mut Round) {}

    /// Called when a flash begins, and whenever the round starts waiting for a tap.
    fn phase_changed(&self, _round: &mut Round) {}

    /// The time at which [`Rule::happen`] should next be called.
    fn due(&self, _round: &Round) -> Option<Ms> {
        None
    }

    fn on_due(&self, _round: &mut Round, _events: &mut Vec<Event>) {}

    /// Called when a serve's flash ends or the clock runs out. Returns true if the rule decides
    /// what comes next.
    fn take_break(&self, _round: &mut Round, _events: &mut Vec<Event>) -> bool {
        false
    }

    fn refuses(&self, _round: &Round, _input: Input) -> bool {
        false
    }

    /// Offers the rule an input that is not a tap. Returns true if the rule took it.
    fn take_input(&self, _round: &mut Round, _input: Input, _events: &mut Vec<Event>) -> bool {
        false
    }

    /// Called before a tap stacks its layer. Returns false to use up the tap without stacking
    /// anything.
    fn before_tap(&self, _round: &mut Round, _tile: Tile, _events: &mut Vec<Event>) -> bool {
        true
    }

    /// The reason why tapping `tile` is a mistake, even if it is the next layer.
    fn find_slip(&self, _round: &Round, _tile: Tile) -> Option<Slip> {
        None
    }

    fn change_pay(&self, _round: &mut Round, _pay: &mut Pay) {}

    fn after_serve(&self, _round: &mut Round, _events: &mut Vec<Event>) {}

    /// Returns the id of the rule's lesson, at a moment when a new player should be shown it.
    fn lesson(&self, _round: &Round) -> Option<&'static str> {
        None
    }

    /// Adds the difficulty that this rule gives a simulated player's next tap.
    fn strain(&self, _round: &Round, _aim: Aim, _strain: &mut Strain) {}

    /// Adjusts the time at which a simulated player taps the right tile, once they have found it.
    fn time_tap(
        &self,
        _round: &Round,
        _aim: Aim,
        _cook: &mut SimulatedCook,
        _tap: &mut PlannedTap,
    ) {
    }
}

/// The rules that apply to a stage's rounds. A campaign stage has none, which keeps the code of
/// every twist and mode out of the page's first download. [`Round::new`] panics if a level needs
/// rules that its stage lacks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rules {
    pub twists: &'static [&'static crate::twists::Twist],
    pub mode: Option<&'static dyn Rule>,
}

impl Rules {
    /// The twists' rules, and then the mode's rule if there is one.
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
