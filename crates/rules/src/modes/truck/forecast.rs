//! Estimates what a truck will take in a shift, by serving imagined orders with it. The shop shows
//! these estimates, and the simulated planner shops by them. No replay depends on this file.

use super::run::foods;
use super::{Deal, MenuItem, Owned, Plate, RankRule, Run, SHIFTS, SLOTS, Stop, Tally, TapPlace};
use crate::chance::Chance;
use crate::round::{FLASH, KEYS_IN_ROW, Round, Terms};
use crate::twists::VIP_PAY;
use crate::units::Ms;

/// The share of a tap's time that is spent searching for each tile of a grid that is shuffled.
const SEARCH_PER_TILE: f64 = 0.05;
/// A player's measured pace is taken to be on a grid of this many tiles, with a mild twist.
const USUAL_TILES: f64 = 8.0;
/// The measured rate of mistakes starts from one mistake in this many imagined taps.
const TAPS_TO_A_USUAL_SLIP: f64 = 35.0;
/// In a Line the player picks the best ticket, except that every nth serve goes to whoever is about
/// to leave.
const FORCED_IN_LINE_EVERY: u32 = 5;

/// How quickly and how cleanly a player cooks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hands {
    /// The time of a tap in milliseconds, on the player's own clock.
    tap_ms: f64,
    /// The share of taps that are mistakes.
    slip_rate: f64,
    /// How much of a normal clock's time passes in each millisecond of the player's clock.
    clock_speed: f64,
    /// The terms of a shift with no twist and no gadget, which include the player's assists.
    plain_terms: Terms,
}

impl Hands {
    /// The hands that have played this round so far.
    pub fn of(round: &Round) -> Self {
        let score = round.score();
        Self {
            tap_ms: score.time_per_tap().unwrap_or_default().0.into(),
            slip_rate: (score.mistakes.len() + 1) as f64
                / (f64::from(score.taps) + TAPS_TO_A_USUAL_SLIP),
            clock_speed: f64::from(round.unstretched(Ms(1000)).0) / 1000.0,
            plain_terms: Terms::plain(round.level(), round.options()),
        }
    }
}

/// The averages of a shift.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShiftForecast {
    /// The takings, without the limit that a boss puts on a serve.
    pub takings: f64,
    /// The takings with that limit.
    pub counted: f64,
    pub dollars: f64,
    /// By how much the count of the gadget in each slot rises.
    pub growth: [f64; SLOTS],
}

/// Everything about an imagined shift that stays the same from serve to serve.
struct ImaginedShift<'a> {
    run: &'a Run,
    stop: Stop,
    hands: Hands,
    terms: Terms,
    on_sale: Vec<MenuItem>,
    tiles: usize,
    tap_ms: f64,
    slip_rate: f64,
}

impl Run {
    /// What the truck can expect at a stop. `worth` says what a scored serve counts as.
    pub(crate) fn forecast_by(
        &self,
        stop: Stop,
        hands: Hands,
        worth: &dyn Fn(&Tally) -> f64,
    ) -> ShiftForecast {
        let shift = ImaginedShift::new(self, stop, hands);
        let mut forecast = ShiftForecast::default();
        for first_recipe in 0..shift.on_sale.len() {
            shift.add_to(&mut forecast, first_recipe, worth);
        }
        forecast
    }

    pub fn forecast(&self, stop: Stop, hands: Hands) -> ShiftForecast {
        self.forecast_by(stop, hands, &|tally| tally.total.0.into())
    }

    /// About how much a deal would add to the next shift's takings. A gadget or a recipe that there is
    /// no room for is judged in place of the one that is missed least, whose index is returned too.
    pub fn gain_from(&self, deal: Deal, hands: Hands) -> (f64, Option<u8>) {
        let takings = |deals: &[Deal]| {
            let run = self.after(deals);
            let forecast = run.forecast(run.next_stop(), hands);
            // The last boss's limit on a serve decides the run. An earlier boss's limit would hide
            // what the deal is worth afterwards.
            if run.shift() + 2 == SHIFTS {
                forecast.counted
            } else {
                forecast.takings
            }
        };
        let best_swap = |remove: fn(u8) -> Deal, count: usize| {
            let swaps =
                (0..count as u8).map(|index| (takings(&[remove(index), deal]), Some(index)));
            swaps
                .max_by(|(one, _), (other, _)| one.total_cmp(other))
                .unwrap_or_default()
        };
        let (after, replaced) = match deal {
            Deal::Buy(_) if !self.has_room_for(deal) => best_swap(Deal::Sell, self.gadgets.len()),
            Deal::Learn(_) if !self.has_room_for(deal) => best_swap(Deal::Drop, self.menu.len()),
            _ => (takings(&[deal]), None),
        };
        (after - takings(&[]), replaced)
    }
}

impl<'a> ImaginedShift<'a> {
    fn new(run: &'a Run, stop: Stop, hands: Hands) -> Self {
        let twists = stop.twists();
        let mut terms = hands.plain_terms;
        terms.spoiled = twists.spoiled;
        terms.fade_after_layers = twists.memory.map(|memory| memory.after_layers);
        run.change_terms(stop, &mut terms);
        let on_sale = run.on_sale(stop);
        let tiles = foods(&on_sale).len();

        // Each hindrance has a factor for the time of a tap, and one for the chance of a mistake.
        let hindrances = [
            (terms.spoiled, 1.1, 1.5),
            (terms.fade_after_layers.is_some(), 1.08, 1.3),
            (twists.requests.is_some(), 1.05, 1.15),
            (twists.line.is_some(), 1.06, 1.0),
            (twists.fight.is_some(), 1.1, 1.15),
        ];
        let search = |tiles: f64, is_still: bool| {
            SEARCH_PER_TILE * tiles * if is_still { 0.25 } else { 1.0 }
        };
        let pace = 1.0 + search(tiles as f64, terms.still_grid)
            - search(USUAL_TILES, hands.plain_terms.still_grid);
        let (mut tap_ms, mut slip_rate) = (hands.tap_ms * pace, hands.slip_rate);
        for (_, slower, clumsier) in hindrances.into_iter().filter(|&(is_on, ..)| is_on) {
            (tap_ms, slip_rate) = (tap_ms * slower, slip_rate * clumsier);
        }
        Self {
            run,
            stop,
            hands,
            terms,
            on_sale,
            tiles,
            tap_ms,
            slip_rate,
        }
    }

    /// Serves one of the imagined shifts. There is one for each recipe, so that every recipe comes
    /// equally often as every customer's order.
    fn add_to(
        &self,
        forecast: &mut ShiftForecast,
        first_recipe: usize,
        worth: &dyn Fn(&Tally) -> f64,
    ) {
        let (run, recipes) = (self.run, self.on_sale.len());
        let (most, vip) = (self.stop.most_for_a_serve(), self.stop.twists().vip);
        let mut gadgets = run.gadgets.clone();
        let mut plate = run.blank_plate(self.stop);
        plate.combo = if run.setup.has(RankRule::ColdStart) {
            1
        } else {
            self.terms.combo_cap.min(4)
        };
        plate.clean_streak = 3;
        let mut left_ms = f64::from(run.seconds(self.stop) * 1000);
        // Mistakes come at even distances, and each imagined shift has its first at another time.
        let mut slip_due = (first_recipe as f64 + 0.5) / recipes as f64;
        let mut ordered = first_recipe;

        for customer in 1..=run.customers(self.stop) {
            // With these steps, a recipe follows itself as often as it does in a real shift.
            ordered = (ordered + customer as usize) % recipes;
            (plate.recipe_before_last, plate.last_recipe) = (plate.last_recipe, plate.recipe);
            plate.customer = customer;
            plate.clean_streak += 1;
            plate.portions = vip
                .filter(|vip| customer % vip.every == 0)
                .map_or(1, |_| VIP_PAY);
            plate.left = Ms(left_ms as u32);
            let has_choice = plate.is_in_line && customer % FORCED_IN_LINE_EVERY != 0;
            let recipe = if has_choice {
                self.best_ticket(&mut plate, &gadgets, ordered)
            } else {
                ordered
            };
            self.put_on(&mut plate, recipe);

            let mut spent_ms = f64::from(plate.took.0);
            slip_due += self.slip_rate * plate.layers.len() as f64;
            if slip_due >= 1.0 {
                slip_due -= 1.0;
                spent_ms += self.slip(&mut plate);
            }
            // The last order counts only by the share of it that there was time for.
            let weight = (left_ms / spent_ms.max(1.0)).min(1.0) / recipes as f64;
            left_ms -= spent_ms;
            plate.left = Ms(left_ms as u32);

            let tally = plate.tally(&mut gadgets);
            forecast.takings += weight * worth(&tally);
            forecast.counted +=
                weight * f64::from(most.map_or(tally.total, |most| tally.total.min(most)).0);
            forecast.dollars += weight * f64::from(tally.dollars);
            plate.combo = (plate.combo + 1).min(self.terms.combo_cap);
            left_ms += f64::from(tally.time.0) - f64::from(FLASH.0) * self.hands.clock_speed;
            if left_ms <= 0.0 {
                break;
            }
        }
        for (slot, (after, before)) in gadgets.iter().zip(&run.gadgets).enumerate() {
            forecast.growth[slot] +=
                f64::from(after.count.saturating_sub(before.count)) / recipes as f64;
        }
    }

    /// Puts a recipe on the plate, as the plate's customer might get it.
    fn put_on(&self, plate: &mut Plate, recipe: usize) {
        let item = &self.on_sale[recipe];
        plate.recipe = Some(recipe);
        plate.layers.clone_from(&item.layers);
        plate.set_stars(item.stars, self.run.setup.rules());
        // An order takes from 85% to 115% of its usual time.
        let usual_ms = self.tap_ms * item.layers.len() as f64 * self.hands.clock_speed;
        plate.took = Ms(usual_ms as u32).percent(85 + plate.customer * 13 % 31);
        if self
            .run
            .gadgets
            .iter()
            .any(|owned| owned.gadget.depends_on_taps())
        {
            let mut chance = Chance::from_state(u64::from(plate.customer) << 8 | recipe as u64);
            let places = item.layers.iter().map(|_| chance.below(self.tiles));
            plate.tap_places.clear();
            plate
                .tap_places
                .extend(places.map(|place| TapPlace::of(place, self.tiles, KEYS_IN_ROW)));
        }
    }

    /// Makes a mistake on the plate, and returns the time that it costs in milliseconds.
    fn slip(&self, plate: &mut Plate) -> f64 {
        let redone = if self.terms.keep_stack {
            0
        } else {
            plate.took.0 / 2
        };
        (plate.clean_streak, plate.has_slipped, plate.took) = (1, true, plate.took + Ms(redone));
        if !self.terms.keep_combo {
            plate.combo = 1;
        }
        f64::from(redone) + f64::from((self.terms.penalty + FLASH).0) * self.hands.clock_speed
    }

    /// The better paying of two tickets in a Line: `ordered`, and the recipe after it.
    fn best_ticket(&self, plate: &mut Plate, gadgets: &[Owned], ordered: usize) -> usize {
        let tickets = [ordered, (ordered + 1) % self.on_sale.len()].into_iter();
        let pay = |&recipe: &usize| {
            self.put_on(plate, recipe);
            plate.tally(&mut gadgets.to_vec()).total
        };
        tickets.max_by_key(pay).unwrap_or(ordered)
    }
}
