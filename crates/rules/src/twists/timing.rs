//! In this twist, one ingredient starts cooking when it becomes the next layer. It is then ready for a
//! while, after which it burns and starts again. Tapping it while it cooks is a mistake.

use super::{Scale, Twist};
use crate::content::level::{Ingredient, MAX_TILES};
use crate::round::{Event, Round, Rule, Slip, Tile, Timer};
use crate::sim::{Aim, PlannedTap, SimulatedCook};
use crate::units::Ms;

/// The time that a simulated player takes to tap once the food is ready, having found its tile.
const REACTION_MS: f64 = 300.0;
/// A simulated player's chance of tapping too early, as a multiple of their usual chance of a wrong
/// tap.
const EARLY_TAP_FACTOR: f64 = 1.0;
/// A simulated player cannot hold back a tap that is this close to landing.
const COMMITTED_MS: f64 = 200.0;

/// The twist's settings. Both times are above zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    pub ingredient: Ingredient,
    /// How long the food takes to become ready.
    pub cook: Ms,
    /// How long the food stays ready before it burns.
    pub window: Ms,
}

/// The state of the timed ingredient, while it is the next layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pan {
    pub ingredient: Ingredient,
    pub ready: bool,
    /// The timer until the food is ready, and then until it burns. Without a clock it never burns.
    pub timer: Option<Timer>,
}

const DEFAULT_TIMING: Timing = Timing {
    ingredient: Ingredient(0),
    cook: Ms(900),
    window: Ms(1500),
};

pub(super) static TWIST: Twist = Twist {
    id: "timing",
    first_pack_format: 1,
    is_on: |all| all.timing.is_some(),
    set_enabled: |all, on| all.timing = on.then_some(DEFAULT_TIMING),
    dials: &[
        dial!(
            "ingredient",
            Scale::Ingredient,
            0..=MAX_TILES as u32 - 1,
            timing.ingredient
        ),
        dial!("cook_ms", Scale::Milliseconds, 100..=10_000, timing.cook),
        dial!(
            "window_ms",
            Scale::Milliseconds,
            100..=10_000,
            timing.window
        ),
    ],
    incompatible_with: &[],
    rule: &TimingRule,
};

impl Round {
    pub fn pan(&self) -> Option<Pan> {
        self.twists.pan
    }

    fn fresh_pan(&self) -> Option<Pan> {
        let timing = self.level().twists.timing?;
        self.could_stack(timing.ingredient).then(|| Pan {
            ingredient: timing.ingredient,
            ready: false,
            timer: Some(self.timer(timing.cook)),
        })
    }

    /// Updates the pan after the Line has changed. Food keeps cooking as long as some customer
    /// still wants it.
    pub(super) fn update_pan(&mut self) {
        self.twists.pan = self.fresh_pan().map(|fresh| self.pan().unwrap_or(fresh));
    }
}

struct TimingRule;

impl Rule for TimingRule {
    fn phase_changed(&self, round: &mut Round) {
        round.twists.pan = round.fresh_pan();
    }

    fn due(&self, round: &Round) -> Option<Ms> {
        Some(round.pan()?.timer?.until)
    }

    fn on_due(&self, round: &mut Round, events: &mut Vec<Event>) {
        let (Some(pan), Some(timing)) = (round.pan(), round.level().twists.timing) else {
            return;
        };
        if pan.ready {
            events.push(Event::Burnt);
            round.twists.pan = round.fresh_pan();
        } else {
            events.push(Event::Ready);
            round.twists.pan = Some(Pan {
                ready: true,
                timer: round.stretched_timer(timing.window),
                ..pan
            });
        }
    }

    fn find_slip(&self, round: &Round, tile: Tile) -> Option<Slip> {
        let pan = round.pan()?;
        (!pan.ready && tile == Tile::Fresh(pan.ingredient)).then_some(Slip::Undercooked)
    }

    fn lesson(&self, round: &Round) -> Option<&'static str> {
        round.pan().map(|_| TWIST.id)
    }

    /// A simulated player finds the tile while the food cooks, and holds back the tap if they see
    /// it burn in time.
    fn time_tap(&self, round: &Round, aim: Aim, cook: &mut SimulatedCook, tap: &mut PlannedTap) {
        let pan = round.pan().filter(|pan| pan.ingredient == aim.layer);
        let (Some(pan), Some(timing)) = (pan, round.level().twists.timing) else {
            return;
        };
        let Some(timer) = pan.timer else { return };
        let mut burns_at = Some(timer.until);
        if !pan.ready {
            if tap.at < timer.until && cook.slips(EARLY_TAP_FACTOR) {
                return;
            }
            tap.at = tap
                .at
                .max(timer.until + cook.random_time_around(REACTION_MS));
            let window = round.options().assists.stretch(timing.window);
            burns_at = window.map(|window| timer.until + window);
        }
        if let Some(burns_at) =
            burns_at.filter(|&burns_at| burns_at + cook.at_own_pace(COMMITTED_MS) <= tap.at)
        {
            *tap = PlannedTap {
                at: burns_at,
                lands: false,
            };
        }
    }
}
