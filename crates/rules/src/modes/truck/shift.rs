//! How a run plays: its shifts, their takings, and the stops at the shop.

use super::{
    CUSTOMERS, Deal, GadgetEffect, MENUS, MenuItem, Plate, Run, SHIFT_SECONDS, SHIFTS, Setup, Stop,
    Tally, TapPlace,
};
use crate::content::level::{Ingredient, Level, Recipe};
use crate::modes::ModeState;
use crate::round::assists::Assists;
use crate::round::{Event, Input, Pay, Phase, Round, Rule, Terms, Tile};
use crate::units::{Coins, Ms};
use std::sync::Arc;

impl Run {
    /// The recipes that customers order in a shift, which are the menu and the local special.
    pub fn on_sale(&self, shift: usize) -> Vec<MenuItem> {
        let special = self.route[shift].special(shift);
        self.menu.iter().cloned().chain(special).collect()
    }

    /// The foods of a shift's grid, in the pantry's order.
    pub fn foods(&self, shift: usize) -> Vec<Ingredient> {
        let mut foods =
            Vec::from_iter(self.on_sale(shift).into_iter().flat_map(|item| item.layers));
        foods.sort_unstable();
        foods.dedup();
        foods
    }

    pub(crate) fn forgives(&self) -> bool {
        self.gadgets
            .iter()
            .any(|gadget| gadget.gadget.effect == GadgetEffect::Forgive)
    }

    /// The purse, in whole fifths of a shift's quota.
    pub(crate) fn savings(&self, shift: usize) -> u32 {
        self.purse.0 / (self.setup.quota(shift).0 / 5)
    }
}

impl Round {
    fn set_up_shift(&mut self) {
        let Some(run) = self.run() else { return };
        let recipes = run
            .on_sale(run.shift)
            .into_iter()
            .map(|item| Recipe::unnamed(item.layers));
        self.level = Arc::new(Level {
            dish: run.stop().dish(),
            recipes: recipes.collect(),
            twists: run.stop().twists(),
            ..Level::clone(&self.stage().level)
        });
        self.twists = Default::default();
    }

    /// Converts a time on an assisted clock to the time on a normal clock.
    fn unstretched(&self, time: Ms) -> Ms {
        let percent = match self.options().assists.clock_pct {
            Assists::NO_CLOCK => Assists::LONGEST_CLOCK,
            percent => percent,
        };
        Ms((u64::from(time.0) * 100 / u64::from(percent)) as u32)
    }

    fn finished_plate(&self, run: &Run, pay: &Pay) -> Plate {
        let (order, score) = (self.order(), self.score());
        let item = &run.on_sale(run.shift)[order.recipe.unwrap_or(0)];
        let last_mistake = score.mistakes.last().copied().unwrap_or_default();
        // Without a clock, the time left is estimated from the customers who are still to come.
        let by_customers = Ms(SHIFT_SECONDS * 1000 / CUSTOMERS).times(CUSTOMERS - 1 - run.served);
        Plate {
            layers: order.layers.clone(),
            coins_per_layer: item.coins_per_layer(),
            stars: item.stars,
            tip: pay.tip.0,
            portions: pay.portions,
            combo: self.combo(),
            recipe: order.recipe,
            last_recipe: run.plate.recipe.filter(|_| run.served > 0),
            customer: run.served + 1,
            clean_streak: 1 + score
                .serves
                .iter()
                .rev()
                .take_while(|serve| serve.at > last_mistake)
                .count() as u32,
            took: self.unstretched(self.now() - run.plate.begun),
            left: self
                .time_left()
                .map_or(by_customers, |left| self.unstretched(left)),
            savings: run.savings(run.shift),
            ..run.plate.clone()
        }
    }
}

pub(in crate::modes) struct TruckRule;

impl Rule for TruckRule {
    fn begin(&self, round: &mut Round) {
        let setup = Setup::of(round.stage()).unwrap_or(Setup::FIRST);
        round.mode = ModeState::Truck(Arc::new(Run {
            setup,
            route: Stop::route(round.options().seed),
            shift: 0,
            menu: MENUS[setup.menu].items(),
            gadgets: Vec::new(),
            takings: Coins(0),
            served: 0,
            purse: Coins(0),
            bounties: Coins(0),
            cleared: 0,
            shop: None,
            tally: Tally::default(),
            plate: Plate::default(),
        }));
        round.set_up_shift();
    }

    fn set_terms(&self, round: &Round, terms: &mut Terms) {
        let forgives = round.run().is_some_and(Run::forgives);
        terms.keep_combo |= forgives;
        terms.keep_stack |= forgives;
        // In the Food Truck, a boss orders at random from the menu, like any other customer.
        terms.in_turn = false;
    }

    fn tiles(&self, round: &Round) -> Option<Vec<Ingredient>> {
        round.run().map(|run| run.foods(run.shift))
    }

    fn order_shown(&self, round: &mut Round) {
        let now = round.now();
        if let Some(run) = round.run_mut() {
            run.plate.begun = now;
        }
    }

    fn before_tap(&self, round: &mut Round, tile: Tile, _: &mut Vec<Event>) -> bool {
        let tap_place = TapPlace::of(round.place_of(tile), round.grid().len(), round.columns());
        let height = round.stack().len();
        if let Some(run) = round.run_mut() {
            run.plate.tap_places.truncate(height);
            run.plate.tap_places.push(tap_place);
        }
        true
    }

    fn change_pay(&self, round: &mut Round, pay: &mut Pay) {
        let plate = round.run().map(|run| round.finished_plate(run, pay));
        let (Some(plate), Some(run)) = (plate, round.run_mut()) else {
            return;
        };
        run.tally = plate.tally(&mut run.gadgets);
        run.plate = plate;
        run.served += 1;
        run.takings += run.tally.total;
        (pay.time, pay.points) = (run.tally.time, Some(run.tally.total));
    }

    fn take_break(&self, round: &mut Round, events: &mut Vec<Event>) -> bool {
        let (out_of_time, knockout) = (round.time_left() == Some(Ms(0)), round.is_knockout());
        let seed = round.options().seed;
        let ends = |run: &&mut Run| out_of_time || knockout || run.served >= CUSTOMERS;
        let Some(run) = round.run_mut().filter(ends) else {
            return false;
        };
        // A boss who is knocked out early pays a bounty for the orders that were never placed.
        if knockout {
            let bounty = Coins(run.takings.0 / run.served)
                .times(CUSTOMERS - run.served)
                .min(run.takings);
            run.takings += bounty;
            run.bounties += bounty;
        }
        run.cleared += usize::from(run.takings >= run.quota());
        // `shift` counts from 0, so `cleared` equals it only if this shift's quota was missed.
        if run.cleared == run.shift || run.cleared == SHIFTS {
            round.end(events);
        } else {
            run.purse += run.takings;
            run.stock_shop(seed);
            // Clear the stack, because the clock may have run out with a wrong layer on it.
            round.stack.clear();
            (round.phase, round.twists) = (Phase::Shopping, Default::default());
            events.push(Event::Offer);
        }
        true
    }

    fn take_input(&self, round: &mut Round, input: Input, events: &mut Vec<Event>) -> bool {
        let seed = round.options().seed;
        let (Input::Deal(deal), Some(run)) = (input, round.run_mut()) else {
            return false;
        };
        if !run.allows(deal) {
            return false;
        }
        run.make_deal(deal);
        match deal {
            Deal::Reroll => run.stock_shop(seed),
            Deal::Drive => {
                (run.shift, run.takings, run.served) = (run.shift + 1, Coins(0), 0);
                round.set_up_shift();
                round.open_kitchen();
            }
            _ => {}
        }
        events.push(if deal == Deal::Drive {
            Event::NewOrder
        } else {
            Event::Dealt
        });
        true
    }
}
