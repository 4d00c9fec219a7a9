//! Par is the time that the typical simulated player needs. Serves are graded against it, and the
//! coach compares taps with it. It changes what is shown, and never a score.

use super::cook::{Aim, Strain};
use crate::content::level::Ingredient;
use crate::round::{Order, Round, Tile};
use crate::twists::fight::{FightState, Stance};
use crate::units::Ms;

/// The time that par allows for tapping a food once it has cooked.
const REACTION_TO_PAN: Ms = Ms(300);

/// How quick a serve was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Slow,
    Good,
    Great,
    Perfect,
}

impl Grade {
    /// Grades an order that `took` this long. `allowed` is its par as the clock assist lengthens
    /// it, which helps towards every grade but the best.
    pub(crate) fn of(took: Ms, par: Ms, allowed: Ms) -> Self {
        if took <= par.percent(85) {
            Self::Perfect
        } else if took <= allowed.percent(110) {
            Self::Great
        } else if took <= allowed.percent(160) {
            Self::Good
        } else {
            Self::Slow
        }
    }

    pub fn id(self) -> &'static str {
        ["slow", "good", "great", "perfect"][self as usize]
    }
}

impl Round {
    /// Par for reading the current order and tapping all of its layers.
    pub fn order_par(&self) -> Ms {
        let order = self.order();
        let taps = order.layers.iter().enumerate();
        taps.fold(Ms(0), |sum, (index, &layer)| {
            let is_first = index == 0;
            sum + self.par_of(order, layer, is_first)
        })
    }

    /// Par for the next tap. The first tap of an order includes the time to read the ticket.
    pub fn tap_par(&self, is_first: bool) -> Option<Ms> {
        Some(self.par_of(self.order(), self.next_layer()?, is_first))
    }

    fn par_of(&self, order: &Order, layer: Ingredient, is_first: bool) -> Ms {
        let strain = Strain::of(self, Aim { order, layer });
        let reading = if is_first { strain.reading_ms } else { 0.0 };
        let par = Ms((reading + strain.finding_ms(self)) as u32);
        match self.level().twists.timing {
            Some(timing) if timing.ingredient == layer => par.max(timing.cook + REACTION_TO_PAN),
            _ => par,
        }
    }

    /// Whether the next tap is only a matter of finding one food. A twist that slows the tap, makes
    /// it riskier or gives it a choice would say nothing about the player.
    pub fn is_plain_tap(&self) -> bool {
        let (order, Some(layer)) = (self.order(), self.next_layer()) else {
            return false;
        };
        let place = self.place_of(Tile::Fresh(layer));
        let is_attacked = self.fight_state().is_some_and(|fight: FightState| {
            let has_just_ended = fight.timer.from > self.waiting_since();
            fight.stance != Stance::Resting || has_just_ended || fight.ice.has(place)
        });
        let has_choice = self.customers().any(|customer| {
            let wants = customer.order.layers.get(self.stack().len());
            self.stack().is_empty() || self.fits(&customer.order) && wants != Some(&layer)
        });
        Strain::of(self, Aim { order, layer }).has_usual_risk()
            && self.level().words.is_none()
            && self.pan().is_none()
            && !(order.vip || self.ticket_faded() || is_attacked || has_choice)
    }
}
