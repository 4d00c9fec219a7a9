//! How a run plays: its shifts, their takings, and the stops at the shop.

use super::run::foods;
use super::{
    Deal, EndedShift, Growth, MAX_STARS, Money, Plate, RankRule, Reward, Run, SHIFT_SECONDS,
    SHIFTS, Setup, Tally, TapPlace, Wages,
};
use crate::content::level::{Ingredient, Level, Recipe};
use crate::modes::ModeState;
use crate::round::assists::Assists;
use crate::round::{Event, Input, Order, Pay, Phase, Round, Rule, Terms, Tile};
use crate::twists::VIP_PAY;
use crate::units::{Coins, Ms};
use std::sync::Arc;

/// For each second that a knockout comes before [`SHIFT_SECONDS`], a boss who has a rule pays this
/// percentage of the quota.
const BOUNTY_PCT_A_SECOND: u32 = 4;

impl Round {
    fn set_up_shift(&mut self) {
        let Some(run) = self.run() else { return };
        let on_sale = run.on_sale(run.stop).into_iter();
        self.level = Arc::new(Level {
            dish: run.stop.dish(),
            recipes: on_sale.map(|item| Recipe::unnamed(item.layers)).collect(),
            twists: run.stop.twists(),
            time_s: run.seconds(run.stop),
            ..Level::clone(&self.stage().level)
        });
        self.twists = Default::default();
    }

    /// Converts a time on an assisted clock to the time on a normal clock.
    pub(super) fn unstretched(&self, time: Ms) -> Ms {
        let percent = match self.options().assists.clock_pct {
            Assists::NO_CLOCK => Assists::LONGEST_CLOCK,
            percent => percent,
        };
        Ms((u64::from(time.0) * 100 / u64::from(percent)) as u32)
    }

    /// The plate that `order` would be, if it were finished now.
    fn plate_of(&self, run: &Run, order: &Order) -> Plate {
        let (score, customers) = (self.score(), run.customers(run.stop));
        let last_mistake = score.mistakes.last().copied().unwrap_or_default();
        let since_mistake = score
            .serves
            .iter()
            .rev()
            .take_while(|serve| serve.at > last_mistake);
        // Without a clock, the time left is estimated from the customers who are still to come.
        let by_customers = Ms(run.seconds(run.stop) * 1000 / customers)
            .times(customers.saturating_sub(run.served + 1));
        let customer = self
            .customers()
            .find(|customer| customer.order.number == order.number);
        let tipper = customer.filter(|_| run.setup.rules().counts_tips);
        let mut plate = Plate {
            layers: order.layers.clone(),
            tap_places: run.plate.tap_places.clone(),
            tip: tipper.map_or(0, |customer| customer.tip().0),
            portions: if order.vip { VIP_PAY } else { 1 },
            combo: self.combo(),
            recipe: order.recipe,
            last_recipe: run.plate.recipe.filter(|_| run.served > 0),
            recipe_before_last: run.plate.last_recipe.filter(|_| run.served > 1),
            customer: run.served + 1,
            clean_streak: 1 + since_mistake.count() as u32,
            has_slipped: score.mistakes.len() > run.earlier_slips,
            took: self.unstretched(self.now() - run.plate.begun),
            left: self
                .time_left()
                .map_or(by_customers, |left| self.unstretched(left)),
            begun: run.plate.begun,
            ..run.blank_plate(run.stop)
        };
        let item = order
            .recipe
            .and_then(|recipe| run.menu.get(recipe).cloned());
        let stars = item.or(run.stop.special()).map_or(0, |item| item.stars);
        plate.set_stars(stars, run.setup.rules());
        plate
    }

    /// How `order` would be scored if it were cooked next, at the player's usual pace and with no
    /// mistake. Returns `None` outside the Food Truck.
    pub fn foresee(&self, order: &Order) -> Option<Tally> {
        let run = self.run()?;
        let mut plate = self.plate_of(run, order);
        let tap = self.unstretched(self.score().time_per_tap().unwrap_or_default());
        plate.took = tap.times(order.layers.len() as u32);
        if self.time_left().is_some() {
            plate.left = plate.left - plate.took;
        }
        // Nobody can know where the tiles will be, so their places now stand in for that.
        let place = |&layer| {
            TapPlace::of(
                self.place_of(Tile::Fresh(layer)),
                self.grid().len(),
                self.columns(),
            )
        };
        plate.tap_places = order.layers.iter().map(place).collect();
        Some(
            plate
                .tally(&mut run.gadgets.clone())
                .limited_to(run.most_for_this_serve()),
        )
    }

    /// What a boss who has just been knocked out adds to the takings.
    fn bounty(&self, run: &Run) -> Coins {
        if run.stop.boss_rule.is_some() {
            // The takings are exactly the quota by now, so a quicker knockout always scores more.
            let took = self.unstretched(self.now() - run.shift_began);
            let seconds_saved = SHIFT_SECONDS.saturating_sub(took.seconds_rounded_up());
            return run.quota().percent(BOUNTY_PCT_A_SECOND * seconds_saved);
        }
        // A boss without a rule pays for the orders that were never placed.
        let unplaced = run.customers(run.stop) - run.served;
        Coins(run.takings.0 / run.served)
            .times(unplaced)
            .min(run.takings)
    }

    /// Pays for the shift that has just been cleared, and opens the shop.
    fn open_shop(&mut self, events: &mut Vec<Event>) {
        let slips = self.score().mistakes.len();
        let Some(run) = self.run_mut() else { return };
        let wages = match run.setup.rules().money {
            Money::Takings => None,
            Money::Dollars => Some(Wages::of(run, slips > run.earlier_slips)),
        };
        run.purse = run
            .purse
            .saturating_add(wages.map_or(run.takings.0, Wages::total));
        if run.stop.reward == Some(Reward::Stars) {
            for item in &mut run.menu {
                item.stars = (item.stars + 1).min(MAX_STARS);
            }
        }
        run.gadgets.retain_mut(|owned| {
            let melts = matches!(owned.gadget.growth, Some(Growth::Melts(_)));
            owned.count -= u32::from(melts);
            !melts || owned.count > 0
        });
        run.open_shop(wages);
        // Clear the stack, because the clock may have run out with a wrong layer on it.
        self.stack.clear();
        (self.phase, self.twists) = (Phase::Shopping, Default::default());
        events.push(Event::Offer);
    }

    /// Begins the shift at the stop that the run has just driven to.
    fn begin_shift(&mut self) {
        let (now, slips) = (self.now(), self.score().mistakes.len());
        let Some(run) = self.run_mut() else { return };
        (run.takings, run.served, run.gadget_dollars) = (Coins(0), 0, 0);
        (run.shift_began, run.earlier_slips) = (now, slips);
        let starts_cold = run.setup.has(RankRule::ColdStart);
        self.set_up_shift();
        self.open_kitchen();
        self.combo = if starts_cold {
            1
        } else {
            self.combo.min(self.terms.combo_cap)
        };
    }
}

impl Run {
    /// The most that the next serve can take, at a boss who has a rule. The last serve takes only
    /// what is left of the quota.
    fn most_for_this_serve(&self) -> Option<Coins> {
        let most = self.stop.most_for_a_serve()?;
        Some(most.min(self.quota() - self.takings))
    }
}

pub(in crate::modes) struct TruckRule;

impl Rule for TruckRule {
    fn begin(&self, round: &mut Round) {
        let setup = Setup::of(round.stage()).unwrap_or(Setup::FIRST);
        round.mode = ModeState::Truck(Arc::new(Run::new(setup, round.options().seed)));
        round.set_up_shift();
    }

    fn set_terms(&self, round: &Round, terms: &mut Terms) {
        if let Some(run) = round.run() {
            run.change_terms(run.stop, terms);
        }
        // In the Food Truck, a boss orders at random from the menu, like any other customer.
        terms.in_turn = false;
    }

    fn tiles(&self, round: &Round) -> Option<Vec<Ingredient>> {
        round.run().map(|run| foods(&run.on_sale(run.stop)))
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
        let plate = round.run().map(|run| round.plate_of(run, round.order()));
        let (Some(plate), Some(run)) = (plate, round.run_mut()) else {
            return;
        };
        run.tally = plate
            .tally(&mut run.gadgets)
            .limited_to(run.most_for_this_serve());
        run.plate = plate;
        run.served += 1;
        run.takings += run.tally.total;
        run.gadget_dollars += run.tally.dollars;
        run.credit_gadgets();
        (pay.time, pay.points) = (run.tally.time, Some(run.tally.total));
    }

    fn take_break(&self, round: &mut Round, events: &mut Vec<Event>) -> bool {
        let (out_of_time, knockout) = (round.time_left() == Some(Ms(0)), round.is_knockout());
        let ends = |run: &&Run| out_of_time || knockout || run.served >= run.customers(run.stop);
        let bounty = round.run().filter(ends).map(|run| {
            if knockout {
                round.bounty(run)
            } else {
                Coins(0)
            }
        });
        let (Some(bounty), Some(run)) = (bounty, round.run_mut()) else {
            return false;
        };
        run.takings += bounty;
        run.bounties += bounty;
        run.ended.push(EndedShift {
            stop: run.stop,
            takings: run.takings,
            bounty,
        });
        let is_cleared = run.takings >= run.quota();
        run.cleared += usize::from(is_cleared);
        let is_finished = !is_cleared || run.cleared == SHIFTS;
        // An endless run also ends if its score has reached the largest number that it can hold.
        if is_finished || round.points() == Coins(u32::MAX) {
            round.end(events);
        } else {
            round.open_shop(events);
        }
        true
    }

    fn take_input(&self, round: &mut Round, input: Input, events: &mut Vec<Event>) -> bool {
        let (Input::Deal(deal), Some(run)) = (input, round.run_mut()) else {
            return false;
        };
        if !run.allows(deal) {
            return false;
        }
        run.make_deal(deal);
        match deal {
            Deal::Endless => round.open_shop(events),
            Deal::Drive => {
                round.begin_shift();
                events.push(Event::NewOrder);
            }
            Deal::Reroll => {
                run.stock_shop();
                events.push(Event::Dealt);
            }
            _ => events.push(Event::Dealt),
        }
        true
    }
}
