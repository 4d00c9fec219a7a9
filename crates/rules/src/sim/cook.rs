//! How a simulated player plays: how long each tap takes, and which tile it hits.
//!
//! The times here are a typical player's in milliseconds, and each player's pace scales them. The
//! probabilities are multiples of the player's mistake rate. Each twist adds a [`Strain`].

use super::random::PlayerRandom;
use super::{Picker, SimulatedPlayer, truck, usual_mistake_rate};
use crate::content::level::Ingredient;
use crate::round::{Event, Input, Order, Phase, Round, Tile};
use crate::units::Ms;

const REACT_AND_POINT: f64 = 417.0;
const SEARCH_PER_TILE: f64 = 40.0;
const READ_PER_LAYER: f64 = 60.0;
/// The share of the search time that remains when the tiles keep their places.
const STILL_GRID_SEARCH: f64 = 0.25;
/// The share of forgotten layers that the player peeks at. They guess the rest wrong.
const PEEKS: f64 = 2.0 / 3.0;
/// The time that a second tap on the same tile takes.
const TAP_AGAIN: f64 = 220.0;

/// What the player means to do next.
#[derive(Clone, Copy)]
pub(crate) struct Aim<'a> {
    pub order: &'a Order,
    pub layer: Ingredient,
}

/// The difficulty that the twists add to a tap.
pub(crate) struct Strain {
    /// The time to read the ticket, which is spent once for each order.
    pub reading_ms: f64,
    /// The extra time to check the tile, which is spent on each tap.
    pub looking_ms: f64,
    /// Multiplies the time spent searching the grid.
    pub search: f64,
    /// Multiplies the tap's time.
    pub hurry: f64,
    /// Multiplies the chance of a wrong tap.
    pub slips: f64,
    /// The chance of tapping the spoiled tile, as a multiple of the mistake rate.
    pub twin_slips: f64,
    /// The chance of forgetting, as a multiple of the mistake rate, for each tap since the ticket
    /// was last seen.
    pub forgetting: f64,
    stops_at: Option<Ms>,
}

impl Strain {
    /// The difficulty that the round's twists give a tap.
    pub(super) fn of(round: &Round, aim: Aim) -> Self {
        let mut strain = Self {
            reading_ms: READ_PER_LAYER * aim.order.layers.len() as f64,
            looking_ms: 0.0,
            search: 1.0,
            hurry: 1.0,
            slips: 1.0,
            twin_slips: 0.0,
            forgetting: 0.0,
            stops_at: None,
        };
        for rule in round.rules() {
            rule.strain(round, aim, &mut strain);
        }
        strain
    }

    /// The median time in which a typical player finds a tile and taps it.
    pub(super) fn finding_ms(&self, round: &Round) -> f64 {
        let mut search = SEARCH_PER_TILE * round.grid().len() as f64 * self.search;
        if round.terms().still_grid {
            search *= STILL_GRID_SEARCH;
        }
        (REACT_AND_POINT + search + self.looking_ms) * self.hurry
    }

    /// Whether a wrong tile is no more likely than usual.
    pub(super) fn has_usual_risk(&self) -> bool {
        self.slips <= 1.0 && self.twin_slips <= 0.0
    }

    /// Makes the player give up a tap that would land at `moment` or later, and look again.
    pub fn stop_at(&mut self, moment: Ms) {
        self.stops_at = Some(self.stops_at.map_or(moment, |stop| stop.min(moment)));
    }
}

/// A tap that the player is about to make.
pub(crate) struct PlannedTap {
    pub at: Ms,
    /// This is false if the player decides not to tap after all.
    pub lands: bool,
}

#[derive(Clone, Debug)]
pub struct SimulatedCook {
    /// The factor by which all of the player's times are multiplied.
    pace: f64,
    /// The probability that a tap is wrong, before any twist.
    mistake_rate: f64,
    picker: Picker,
    random: PlayerRandom,
    /// The number of the last order that was read.
    read: Option<u32>,
    /// The number of taps since the ticket was last visible.
    blind_taps: u32,
}

impl SimulatedCook {
    /// Makes a simulated player who plans their choices.
    pub fn new(player: SimulatedPlayer, seed: u32) -> Self {
        Self {
            pace: player.time_factor(),
            mistake_rate: player.mistake_rate(),
            picker: Picker::Planner,
            random: PlayerRandom::new(seed),
            read: None,
            blind_taps: 0,
        }
    }

    /// Makes a simulated player of any pace, where a typical player's is 1 and slower is higher.
    pub fn at_pace(pace: f64, seed: u32) -> Self {
        Self {
            pace,
            mistake_rate: usual_mistake_rate(pace),
            ..Self::new(SimulatedPlayer::Typical, seed)
        }
    }

    #[must_use]
    pub fn picking(self, picker: Picker) -> Self {
        Self { picker, ..self }
    }

    /// Plays `round` from where it stands to its end.
    pub fn finish(&mut self, round: &mut Round) {
        while !round.is_over() {
            self.step(round);
        }
    }

    /// Takes one step: waits for a flash to end, picks a perk at random, shops, peeks or taps.
    pub fn step(&mut self, round: &mut Round) {
        match round.phase() {
            Phase::Flash { until, .. } => drop(round.advance(until)),
            Phase::Choosing(offer) => {
                let perk = offer[self.random.below(offer.len())];
                round.input(round.now(), Input::Pick(perk));
            }
            Phase::Shopping => truck::shop(&mut self.random, self.picker, round),
            Phase::Cooking => self.cook(round),
            Phase::Over => {}
        }
    }

    /// How long this player expects an order to take on a grid of `tiles`.
    fn usual_time(&self, layers: usize, tiles: usize) -> Ms {
        self.at_own_pace(
            layers as f64 * (READ_PER_LAYER + REACT_AND_POINT + SEARCH_PER_TILE * tiles as f64),
        )
    }

    /// The order that the player cooks next. In a Line, a planner keeps to the order that they have
    /// begun while the stack fits it, and otherwise picks the best customer.
    fn ticket<'a>(&self, round: &'a Round) -> &'a Order {
        let mut orders = round.customers().map(|customer| &customer.order);
        let begun = orders.find(|order| Some(order.number) == self.read && round.fits(order));
        let time_for = |order: &Order| self.usual_time(order.layers.len(), round.grid().len());
        let chosen = match self.picker {
            Picker::Random => None,
            _ if begun.is_some() && !round.stack().is_empty() => begun,
            _ if round.run().is_some() => truck::best_ticket(round, time_for),
            _ => round
                .best_customer(time_for)
                .map(|customer| &customer.order),
        };
        chosen.unwrap_or(round.order())
    }

    fn cook(&mut self, round: &mut Round) {
        let order = self.ticket(round);
        let aim = Aim {
            order,
            layer: order.layers[round.stack().len()],
        };
        let strain = Strain::of(round, aim);
        let is_new = self.read.replace(order.number) != Some(order.number);
        let reading = self.at_own_pace(if is_new { strain.reading_ms } else { 0.0 });
        let input = self.choose(round, aim.layer, &strain);
        let mut tap = PlannedTap {
            at: round.now() + reading + self.random_time_around(strain.finding_ms(round)),
            lands: true,
        };
        if input == Input::Tap(aim.layer) {
            round
                .rules()
                .for_each(|rule| rule.time_tap(round, aim, self, &mut tap));
        }
        let events = match strain.stops_at.filter(|&at| at <= tap.at) {
            Some(at) => round.advance(at),
            None if tap.lands => round.input(tap.at, input),
            None => round.advance(tap.at),
        };
        if events.contains(&Event::Cracked) {
            round.input(round.now() + self.random_time_around(TAP_AGAIN), input);
        }
    }

    fn choose(&mut self, round: &Round, layer: Ingredient, strain: &Strain) -> Input {
        self.blind_taps = if round.ticket_faded() {
            self.blind_taps + 1
        } else {
            0
        };
        let forgot = self.slips(strain.forgetting * f64::from(self.blind_taps));
        if forgot && self.random.happens(PEEKS) {
            return Input::Peek;
        }
        if strain.twin_slips > 0.0 && self.slips(strain.twin_slips) {
            return Input::TapSpoiled;
        }
        let others = round.grid().len() - 1;
        if (forgot || self.slips(strain.slips)) && others > 0 {
            let mut wrong = round.grid().iter().filter(|&&t| t != Tile::Fresh(layer));
            if let Some(tile) = wrong.nth(self.random.below(others)) {
                return tile.tap();
            }
        }
        Input::Tap(layer)
    }

    /// Draws whether the player makes a mistake, at `times` their usual mistake rate.
    pub(crate) fn slips(&mut self, times: f64) -> bool {
        self.random.happens(self.mistake_rate * times)
    }

    /// A time that varies around `ms`, at this player's pace.
    pub(crate) fn random_time_around(&mut self, ms: f64) -> Ms {
        let time = self.random.around(ms);
        self.at_own_pace(time)
    }

    pub(crate) fn at_own_pace(&self, ms: f64) -> Ms {
        Ms((self.pace * ms + 0.5) as u32)
    }
}
