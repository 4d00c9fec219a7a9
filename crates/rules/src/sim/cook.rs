//! A simulated player at work: how long each tap takes, and where it lands.
//!
//! Times are a typical player's, in milliseconds; the pace scales them all. Chances are multiples
//! of the player's slip rate.

use super::Player;
use super::luck::Luck;
use crate::content::level::Ingredient;
use crate::round::{Input, Phase, Round, Tile};
use crate::units::Ms;

const REACT_AND_POINT: f64 = 417.0;
const SEARCH_PER_TILE: f64 = 40.0;
const READ_PER_LAYER: f64 = 60.0;

/// The share of the search that is left when the tiles keep their places.
const STILL_GRID_SEARCH: f64 = 0.25;
const READ_REQUEST: f64 = 500.0;
/// Habit, at the layer that a request changes.
const REQUEST_SLIPS: f64 = 3.0;
/// Telling the fresh tile from its spoiled twin.
const CHECK_TWIN: f64 = 150.0;
const TWIN_SLIPS: f64 = 2.0;
/// A hurried player taps a little faster, and worse.
const VIP_HURRY: f64 = 0.95;
const VIP_SLIPS: f64 = 2.0;
/// From the cue to the tap, with the tile already found.
const REACT_TO_PAN: f64 = 300.0;
const EARLY_SLIPS: f64 = 1.0;
/// A tap this close to landing can no longer be held back.
const COMMITTED: f64 = 200.0;
const LEARN_PER_LAYER: f64 = 120.0;
/// For each tap since the ticket was last seen.
const FORGET_SLIPS: f64 = 0.5;
/// The share of forgotten layers that are looked up; the rest are guessed wrong.
const PEEKS: f64 = 2.0 / 3.0;

#[derive(Clone, Debug)]
pub struct Cook {
    player: Player,
    luck: Luck,
    /// The number of the last order that was read.
    read: Option<u32>,
    /// Taps since the ticket was last on show.
    blind_taps: u32,
}

impl Cook {
    pub fn new(player: Player, seed: u32) -> Self {
        Self {
            player,
            luck: Luck::new(seed),
            read: None,
            blind_taps: 0,
        }
    }

    /// Plays `round` from where it stands to its end.
    pub fn finish(&mut self, round: &mut Round) {
        while !round.is_over() {
            self.step(round);
        }
    }

    /// Does one thing: waits out a flash, picks a perk at random, peeks or taps.
    pub fn step(&mut self, round: &mut Round) {
        match (round.phase(), round.next_layer()) {
            (Phase::Flash { until, .. }, _) => drop(round.advance(until)),
            (Phase::Choosing(offer), _) => {
                let perk = offer[self.luck.below(offer.len())];
                round.input(round.now(), Input::Pick(perk));
            }
            (_, Some(layer)) => self.cook(round, layer),
            _ => {}
        }
    }

    fn cook(&mut self, round: &mut Round, layer: Ingredient) {
        let start = round.now() + self.read(round);
        let input = self.choose(round, layer);
        let mut at = start + self.find(round, layer);
        let mut held_back = false;
        if input == Input::Tap(layer) {
            (at, held_back) = self.watch_pan(round, at);
        }
        match round.fuse().filter(|fuse| fuse.until <= at) {
            Some(fuse) => round.advance(fuse.until),
            None if held_back => round.advance(at),
            None => round.input(at, input),
        };
    }

    /// The time that a new order takes to read, and none for one already read.
    fn read(&mut self, round: &Round) -> Ms {
        let order = round.order();
        if self.read.replace(order.number) == Some(order.number) {
            return Ms(0);
        }
        let layers = order.layers.len() as u32;
        let fades_at = round.terms().fades_at;
        let hidden = fades_at.map_or(0, |height| layers.saturating_sub(height));
        self.paced(
            READ_PER_LAYER * f64::from(layers)
                + LEARN_PER_LAYER * f64::from(hidden)
                + order.request.map_or(0.0, |_| READ_REQUEST),
        )
    }

    fn choose(&mut self, round: &Round, layer: Ingredient) -> Input {
        self.blind_taps = match round.ticket_faded() {
            true => self.blind_taps + 1,
            false => 0,
        };
        let forgot = self.slips(FORGET_SLIPS * f64::from(self.blind_taps));
        if forgot && self.luck.happens(PEEKS) {
            return Input::Peek;
        }
        if has_twin(round, layer) && self.slips(TWIN_SLIPS) {
            return Input::TapSpoiled;
        }
        let changed = round
            .order()
            .request
            .is_some_and(|request| round.stack().len() == request.at + usize::from(request.double));
        let habit = if changed { REQUEST_SLIPS } else { 1.0 };
        let nerves = round.fuse().map_or(1.0, |_| VIP_SLIPS);
        let others = round.grid().len() - 1;
        if (forgot || self.slips(habit * nerves)) && others > 0 {
            let mut wrong = round.grid().iter().filter(|&&t| t != Tile::Fresh(layer));
            if let Some(tile) = wrong.nth(self.luck.below(others)) {
                return tile.tap();
            }
        }
        Input::Tap(layer)
    }

    fn find(&mut self, round: &Round, layer: Ingredient) -> Ms {
        let mut search = SEARCH_PER_TILE * round.grid().len() as f64;
        if round.terms().still_grid {
            search *= STILL_GRID_SEARCH;
        }
        if has_twin(round, layer) {
            search += CHECK_TWIN;
        }
        let hurry = round.fuse().map_or(1.0, |_| VIP_HURRY);
        let time = self.luck.around((REACT_AND_POINT + search) * hurry);
        self.paced(time)
    }

    /// When a player who has found the tile at `found` taps it, and whether they see it burn in
    /// time to hold back instead.
    fn watch_pan(&mut self, round: &Round, found: Ms) -> (Ms, bool) {
        let (Some(pan), Some(timing)) = (round.pan(), round.level().twists.timing) else {
            return (found, false);
        };
        let Some(timer) = pan.timer else {
            return (found, false);
        };
        let (mut at, mut burns) = (found, Some(timer.until));
        if !pan.ready {
            if found < timer.until && self.slips(EARLY_SLIPS) {
                return (found, false);
            }
            let reaction = self.luck.around(REACT_TO_PAN);
            at = found.max(timer.until + self.paced(reaction));
            let window = round.options().assists.stretch(timing.window);
            burns = window.map(|window| timer.until + window);
        }
        match burns.filter(|&burns| burns + self.paced(COMMITTED) <= at) {
            Some(burns) => (burns, true),
            None => (at, false),
        }
    }

    fn slips(&mut self, times: f64) -> bool {
        self.luck.happens(self.player.slip() * times)
    }

    fn paced(&self, ms: f64) -> Ms {
        Ms((self.player.pace() * ms + 0.5) as u32)
    }
}

fn has_twin(round: &Round, layer: Ingredient) -> bool {
    round.terms().spoiled && round.order().spoiled_as == layer
}
