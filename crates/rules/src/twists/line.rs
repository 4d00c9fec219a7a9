//! In the Line twist, two or three customers wait at once. A tap is right if the stack is then the
//! start of some customer's ticket. When the stack matches a whole ticket, that customer is served.

use super::{Scale, Twist};
use crate::chance::{Chance, Stream};
use crate::content::level::Ingredient;
use crate::round::{Event, FLASH, Flash, Order, Pay, Phase, Round, Rule, Tile, Timer};
use crate::sim::{Aim, Strain};
use crate::units::{Coins, Ms};

/// Each customer gets one of these percentages of the level's patience, so some are in a hurry and
/// some are not.
const PATIENCE_PCTS: [u32; 5] = [55, 55, 100, 190, 190];
/// The time that a simulated player spends looking along the Line before each order.
const GLANCE_MS: f64 = 250.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub spots: u32,
    pub patience: Ms,
}

pub(super) static TWIST: Twist = Twist {
    id: "line",
    first_pack_format: 2,
    is_on: |all| all.line.is_some(),
    set_enabled: |all, on| {
        all.line = on.then_some(Line {
            spots: 2,
            patience: Ms(12_000),
        })
    },
    dials: &[
        dial!("seats", Scale::Count, 2..=3, line.spots),
        dial!(
            "patience_ms",
            Scale::Milliseconds,
            3000..=60_000,
            line.patience
        ),
    ],
    // A request or a faded ticket is too hard to read among three tickets, and a boss is the only
    // customer.
    incompatible_with: &["requests", "memory", "boss"],
    rule: &LineRule,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Customer {
    pub order: Order,
    /// The timer until the customer leaves. It is `None` if there is no clock, and once they are
    /// served.
    pub patience: Option<Timer>,
}

impl Customer {
    /// What the customer adds to the pay, before the combo.
    pub fn tip(&self) -> Coins {
        let layers = self.order.layers.len() as u32;
        Coins(layers * (layers + 1))
    }
}

/// The Line's spots. If a customer leaves during a flash, their spot stays empty until that flash
/// ends.
pub(super) type Spots = Vec<Option<Customer>>;

/// Whether one recipe is the start of the other. The longer one could then never be built, because
/// the shorter would be served first.
fn hides(one: &[Ingredient], other: &[Ingredient]) -> bool {
    one != other && (one.starts_with(other) || other.starts_with(one))
}

impl Round {
    /// The spots in the Line, in the order shown. There are none on a level without the twist.
    pub fn spots(&self) -> &[Option<Customer>] {
        &self.twists.spots
    }

    pub fn customers(&self) -> impl Iterator<Item = &Customer> {
        self.spots().iter().flatten()
    }

    /// Whether the right layers of the stack are the start of `order`.
    pub fn fits(&self, order: &Order) -> bool {
        order.layers.starts_with(self.right_layers())
    }

    /// Two waiting customers who want different things, while the stack still fits both.
    pub fn two_choices(&self) -> Option<[&Order; 2]> {
        let orders = self.customers().map(|customer| &customer.order);
        let mut fitting = orders.filter(|order| self.fits(order));
        let first = fitting.next()?;
        Some([first, fitting.find(|other| other.layers != first.layers)?])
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

    /// Makes the ticket that [`Round::oldest_wanting`] finds the current order. Returns false if
    /// there is none.
    fn turn_to(&mut self, next: Option<Ingredient>) -> bool {
        let found = self.oldest_wanting(next).cloned();
        found.map(|order| self.order = order).is_some()
    }

    fn fill_spots(&mut self, line: Line) {
        self.twists.spots.resize(line.spots as usize, None);
        while let Some(spot) = self.spots().iter().position(Option::is_none) {
            let recipes = self.level().recipes.iter().enumerate();
            let free = |layers: &[_]| {
                !self
                    .customers()
                    .any(|customer| hides(layers, &customer.order.layers))
            };
            // This is never empty, because the recipe of any waiting customer can be ordered again.
            let mut open = Vec::from_iter(
                recipes
                    .filter(|(_, recipe)| free(&recipe.layers))
                    .map(|(index, _)| index),
            );
            // Prefer a recipe that nobody is waiting for, because identical tickets give the player
            // less to choose.
            let is_new = |&recipe: &usize| {
                self.customers()
                    .all(|customer| customer.order.recipe != Some(recipe))
            };
            if open.iter().any(is_new) {
                open.retain(is_new);
            }
            let recipe = if self.level().words.is_none() {
                open[self.queue.orders.below(open.len())]
            } else {
                // No two customers ask for the same word, so the Line shortens as the words run out.
                open.retain(is_new);
                let Some(word) = self.take_word(&|word| open.contains(&word)) else {
                    return;
                };
                word
            };
            let order = self.order_of(Some(recipe));
            let mood = Chance::nth(self.options().seed, Stream::Moods, order.number)
                .below(PATIENCE_PCTS.len());
            let vip = self.level().twists.vip.and_then(|vip| vip.patience(&order));
            let patience =
                self.stretched_timer(vip.unwrap_or(line.patience.percent(PATIENCE_PCTS[mood])));
            self.twists.spots[spot] = Some(Customer { order, patience });
        }
    }

    fn empty_spots(&mut self, leaves: impl Fn(&Customer) -> bool) {
        for spot in &mut self.twists.spots {
            spot.take_if(|customer| leaves(customer));
        }
    }

    /// The customer that a planning simulated player cooks for, given how long each order takes.
    /// The player imagines serving each customer first, and picks the plan that loses the fewest
    /// customers. Among equal plans, the one with the most time to spare wins.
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
                    // Starting with a customer who will leave counts as losing everyone, because
                    // that time is wasted too.
                    until if until <= done => lost += if turn == 0 { all.len() } else { 1 },
                    until => (at, spare) = (done + FLASH, spare.min(until - done)),
                }
            }
            // The smallest key wins, so the spare time and the tip are inverted. The larger tip
            // breaks a tie.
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
        round.empty_spots(|customer| Some(customer.order.number) == served);
        round.fill_spots(line);
        round.turn_to(None)
    }

    fn before_retry(&self, round: &mut Round) {
        if let Some(line) = round.level().twists.line {
            // Clear a stack that fits nobody before new customers come. It might otherwise be a new
            // customer's whole order.
            if !round.turn_to(None) {
                round.stack.clear();
            }
            round.fill_spots(line);
            round.turn_to(None);
        }
    }

    fn before_tap(&self, round: &mut Round, tile: Tile, _: &mut Vec<Event>) -> bool {
        // A tap that is a mistake for another reason does not pick a customer.
        if let (Tile::Fresh(layer), None) = (tile, round.twist_slip(tile)) {
            round.turn_to(Some(layer));
        }
        true
    }

    fn change_pay(&self, round: &mut Round, pay: &mut Pay) {
        let mut waiting = round.twists.spots.iter_mut().flatten();
        if let Some(served) = waiting.find(|customer| customer.order.number == round.order.number) {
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

    fn on_due(&self, round: &mut Round, events: &mut Vec<Event>) {
        let now = round.now();
        round.empty_spots(|customer| customer.patience.is_some_and(|timer| timer.until <= now));
        round.lose_customer();
        let line = round.level().twists.line;
        let Some(line) = line.filter(|_| round.phase() == Phase::Cooking) else {
            return events.push(Event::LeftLine);
        };
        if round.stack().is_empty() || round.turn_to(None) {
            round.fill_spots(line);
            round.turn_to(None);
            round.update_pan();
            round.deal_missing_pieces();
            events.push(Event::LeftLine);
        } else {
            // The flash keeps a tap that was already on its way from being a mistake.
            round.flash(Flash::Walkout);
            events.push(Event::Walkout);
        }
    }

    /// The lesson waits until the Line has two different tickets to choose between.
    fn lesson(&self, round: &Round) -> Option<&'static str> {
        round.two_choices().map(|_| TWIST.id)
    }

    fn strain(&self, round: &Round, aim: Aim, strain: &mut Strain) {
        let mut waiting = round.customers();
        if let Some(customer) = waiting.find(|customer| customer.order.number == aim.order.number) {
            strain.reading_ms += GLANCE_MS;
            strain.stop_at(customer.patience.map_or(Ms::MAX, |timer| timer.until));
        }
    }
}
