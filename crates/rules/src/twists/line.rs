//! Two or three customers wait at once. A tap is right while the stack is the start of some ticket,
//! and the ticket that it completes is served.

use super::{Scale, Twist};
use crate::chance::{Chance, Stream};
use crate::content::level::Ingredient;
use crate::round::{Event, FLASH, Flash, Order, Pay, Phase, Round, Rule, Tile, Timer};
use crate::sim::{Aim, Strain};
use crate::units::{Coins, Ms};

/// A customer's patience, in percent of the level's: some are in a hurry, and some have all day.
const MOODS: [u32; 5] = [55, 55, 100, 190, 190];
/// A glance along the line, before each order.
const GLANCE_MS: f64 = 250.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub seats: u32,
    pub patience: Ms,
}

pub(super) static TWIST: Twist = Twist {
    id: "line",
    format: 2,
    is_on: |all| all.line.is_some(),
    turn: |all, on| {
        all.line = on.then_some(Line {
            seats: 2,
            patience: Ms(12_000),
        })
    },
    dials: &[
        dial!("seats", Scale::Count, 2..=3, line.seats),
        dial!(
            "patience_ms",
            Scale::Milliseconds,
            3000..=60_000,
            line.patience
        ),
    ],
    // A note or a blank on one of three tickets cannot be read at a glance, and a boss eats alone.
    refuses: &["requests", "memory", "boss"],
    rule: &LineRule,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Customer {
    pub order: Order,
    /// `None` with no clock, and once they are served.
    pub patience: Option<Timer>,
}

impl Customer {
    /// What they add to the pay, before the combo.
    pub fn tip(&self) -> Coins {
        let layers = self.order.layers.len() as u32;
        Coins(layers * (layers + 1))
    }
}

/// A seat is empty from a walkout in a flash until that flash ends.
pub(super) type Seats = Vec<Option<Customer>>;

/// Whether one is the start of the other, which could then never be built.
fn hides(one: &[Ingredient], other: &[Ingredient]) -> bool {
    one != other && (one.starts_with(other) || other.starts_with(one))
}

impl Round {
    /// The line's seats, in their places. There are none without the twist.
    pub fn seats(&self) -> &[Option<Customer>] {
        &self.twists.seats
    }

    pub fn customers(&self) -> impl Iterator<Item = &Customer> {
        self.seats().iter().flatten()
    }

    /// Whether the right layers of the stack are the start of `order`.
    pub fn fits(&self, order: &Order) -> bool {
        order.layers.starts_with(self.right_layers())
    }

    /// Whether `layer` would be right now, for any ticket.
    pub fn could_stack(&self, layer: Ingredient) -> bool {
        self.next_layer() == Some(layer)
            || self.phase() == Phase::Cooking && self.oldest_wanting(Some(layer)).is_some()
    }

    /// The oldest ticket that fits, and that has `next` as its next layer if one is given.
    fn oldest_wanting(&self, next: Option<Ingredient>) -> Option<&Order> {
        let wants = |order: &&Order| {
            self.fits(order)
                && next.is_none_or(|layer| order.layers.get(self.stack().len()) == Some(&layer))
        };
        let orders = self.customers().map(|customer| &customer.order);
        orders.filter(wants).min_by_key(|order| order.number)
    }

    /// Makes that ticket the order. False if there is none.
    fn turn_to(&mut self, next: Option<Ingredient>) -> bool {
        let found = self.oldest_wanting(next).cloned();
        found.map(|order| self.order = order).is_some()
    }

    fn fill_seats(&mut self, line: Line) {
        self.twists.seats.resize(line.seats as usize, None);
        while let Some(seat) = self.seats().iter().position(Option::is_none) {
            let recipes = self.level().recipes.iter().enumerate();
            let free = |layers: &[_]| {
                !self
                    .customers()
                    .any(|customer| hides(layers, &customer.order.layers))
            };
            // Never empty: whoever is seated has a recipe that hides no other's.
            let mut open = Vec::from_iter(
                recipes
                    .filter(|(_, recipe)| free(&recipe.layers))
                    .map(|(index, _)| index),
            );
            // Two tickets alike leave less to choose.
            let is_new = |&recipe: &usize| {
                self.customers()
                    .all(|customer| customer.order.recipe != Some(recipe))
            };
            if open.iter().any(is_new) {
                open.retain(is_new);
            }
            let recipe = open[self.queue.orders.below(open.len())];
            let order = self.order_of(Some(recipe));
            let mood =
                Chance::nth(self.options().seed, Stream::Moods, order.number).below(MOODS.len());
            let vip = self.level().twists.vip.and_then(|vip| vip.patience(&order));
            let patience = self.stretched_timer(vip.unwrap_or(line.patience.percent(MOODS[mood])));
            self.twists.seats[seat] = Some(Customer { order, patience });
        }
    }

    fn empty_seats(&mut self, leaves: impl Fn(&Customer) -> bool) {
        for seat in &mut self.twists.seats {
            seat.take_if(|customer| leaves(customer));
        }
    }

    /// The customer to cook for, by how long an order takes: the first of the plan that loses the
    /// fewest, and of two such plans the one that leaves the most time to spare.
    pub(crate) fn best_customer(&self, time_for: impl Fn(&Order) -> Ms) -> Option<&Customer> {
        let all = Vec::from_iter(self.customers());
        let plan = |first: usize| {
            let mut turns = all.clone();
            turns.swap(0, first);
            turns[1..].sort_by_key(|customer| customer.patience.map(|timer| timer.until));
            let (mut at, mut lost, mut spare) = (self.now(), 0, Ms::MAX);
            for (turn, customer) in turns.iter().enumerate() {
                let done = at + time_for(&customer.order);
                match customer.patience.map_or(Ms::MAX, |timer| timer.until) {
                    // Cooking for someone who will leave loses the time as well.
                    until if until <= done => lost += if turn == 0 { all.len() } else { 1 },
                    until => (at, spare) = (done + FLASH, spare.min(until - done)),
                }
            }
            (lost, Ms::MAX - spare, Coins(u32::MAX) - turns[0].tip())
        };
        let fitting = (0..all.len()).filter(|&index| self.fits(&all[index].order));
        fitting
            .min_by_key(|&index| plan(index))
            .map(|index| all[index])
    }
}

struct LineRule;

impl Rule for LineRule {
    fn bring_order(&self, round: &mut Round) -> bool {
        let Some(line) = round.level().twists.line else {
            return false;
        };
        let served = round.score().serves.last().map(|serve| serve.order);
        round.empty_seats(|customer| Some(customer.order.number) == served);
        round.fill_seats(line);
        round.turn_to(None)
    }

    fn before_retry(&self, round: &mut Round) {
        if let Some(line) = round.level().twists.line {
            // Before anyone is seated, whose whole order an orphaned stack could be.
            if !round.turn_to(None) {
                round.stack.clear();
            }
            round.fill_seats(line);
            round.turn_to(None);
        }
    }

    fn before_tap(&self, round: &mut Round, tile: Tile, _: &mut Vec<Event>) -> bool {
        // A tap that is a mistake for another reason chooses nobody.
        if let (Tile::Fresh(layer), None) = (tile, round.twist_slip(tile)) {
            round.turn_to(Some(layer));
        }
        true
    }

    fn change_pay(&self, round: &mut Round, pay: &mut Pay) {
        let mut seated = round.twists.seats.iter_mut().flatten();
        if let Some(served) = seated.find(|customer| customer.order.number == round.order.number) {
            served.patience = None;
            pay.tip = served.tip();
        }
    }

    fn due(&self, round: &Round) -> Option<Ms> {
        round
            .customers()
            .filter_map(|customer| Some(customer.patience?.until))
            .min()
    }

    fn happen(&self, round: &mut Round, events: &mut Vec<Event>) {
        let now = round.now();
        round.empty_seats(|customer| customer.patience.is_some_and(|timer| timer.until <= now));
        round.combo = 1;
        let line = round.level().twists.line;
        let Some(line) = line.filter(|_| round.phase() == Phase::Cooking) else {
            return events.push(Event::LeftLine);
        };
        if round.stack().is_empty() || round.turn_to(None) {
            round.fill_seats(line);
            round.turn_to(None);
            round.check_pan();
            events.push(Event::LeftLine);
        } else {
            // The flash keeps a tap that was on its way from being a mistake.
            round.flash(Flash::Walkout);
            events.push(Event::Walkout);
        }
    }

    fn lesson(&self, round: &Round) -> Option<&'static str> {
        round.level().twists.line.map(|_| TWIST.id)
    }

    fn strain(&self, round: &Round, aim: Aim, strain: &mut Strain) {
        let mut seated = round.customers();
        if let Some(customer) = seated.find(|customer| customer.order.number == aim.order.number) {
            strain.reading_ms += GLANCE_MS;
            strain.stop_at(customer.patience.map_or(Ms::MAX, |timer| timer.until));
        }
    }
}
