//! Reads a replay as the taps that say something about the player.

use chefdash_rules::content::pantry::Food;
use chefdash_rules::round::{Event, FLASH, Input, Replay, Round};
use chefdash_rules::units::Ms;

/// A tap for which the player only had to find one food.
#[derive(Clone, Copy, Debug)]
pub struct PlainTap {
    pub wanted: &'static Food,
    pub tapped: &'static Food,
    /// The number of tiles that were wrong.
    pub wrong_tiles: u32,
    /// Whether it began an order, so that the ticket had to be read first.
    pub is_first: bool,
    /// The time that it took. It is `None` after a pause or a mistake, and for a round's first tap,
    /// because the player may not have been ready.
    pub took: Option<Ms>,
    pub par: Ms,
}

impl PlainTap {
    pub fn is_slip(&self) -> bool {
        self.wanted != self.tapped
    }
}

/// The plain taps of one round.
#[derive(Clone, Debug, Default)]
pub struct RoundTaps {
    pub taps: Vec<PlainTap>,
    /// The time that the wrong ones cost: their penalties, their flashes and the lost layers.
    pub lost_to_slips: Ms,
}

impl RoundTaps {
    pub fn of(replay: &Replay) -> Self {
        let mut round = Round::new(replay.stage.clone(), replay.options);
        let mut read = Self::default();
        let (mut tapped_plate, mut was_ready, mut stack_since) = (0, false, Ms(0));
        for &(at, input) in &replay.inputs {
            round.advance(at);
            let is_first = round.plates() != tapped_plate;
            let plain_tap = plain_tap(&round, input, is_first, was_ready);
            if round.stack().is_empty() || round.terms().keep_stack {
                stack_since = round.waiting_since();
            }
            let is_tap = matches!(input, Input::Tap(_) | Input::TapSpoiled);
            if is_tap {
                tapped_plate = round.plates();
            }
            let penalty = round.input(at, input).iter().find_map(|event| match event {
                Event::Mistake { lost, .. } => Some(*lost),
                _ => None,
            });
            was_ready = is_tap && penalty.is_none();
            if let (Some(_), Some(penalty)) = (plain_tap, penalty) {
                read.lost_to_slips += penalty + FLASH + (at - stack_since);
            }
            read.taps.extend(plain_tap);
        }
        read
    }
}

fn plain_tap(round: &Round, input: Input, is_first: bool, was_ready: bool) -> Option<PlainTap> {
    let Input::Tap(tapped) = input else {
        return None;
    };
    let wanted = round.next_layer().filter(|_| round.is_plain_tap())?;
    Some(PlainTap {
        wanted: round.level().food(wanted),
        tapped: round.level().food(tapped),
        wrong_tiles: round.grid().len() as u32 - 1,
        is_first,
        took: was_ready.then(|| round.now() - round.waiting_since()),
        par: round.tap_par(is_first)?,
    })
}
