//! What each input does.

use super::assists::Assists;
use super::{Event, Flash, Input, Pay, Phase, Round, Serve, Slip, Tile};
use crate::modes::truck::Deal;
use crate::round::upgrades::{OVEN_BONUS, OVEN_BONUS_PAST_TARGET, Upgrade};
use crate::sim::Grade;
use crate::units::{Coins, Ms};

impl Round {
    /// Moves the clock to `at` and handles `input` there. An input that the rules refuse changes
    /// nothing and is not recorded.
    pub fn input(&mut self, at: Ms, input: Input) -> Vec<Event> {
        let mut events = self.advance(at);
        // Only the Food Truck's endless shifts can follow the end of a round.
        let is_too_late = self.is_over() && input != Input::Deal(Deal::Endless);
        let taken = match input {
            _ if is_too_late || self.rules().any(|rule| rule.refuses(self, input)) => false,
            Input::Tap(layer) => self.tap(Tile::Fresh(layer), &mut events),
            Input::TapSpoiled => self.tap(Tile::Spoiled, &mut events),
            Input::Pause => {
                self.score.pauses += 1;
                true
            }
            _ => self
                .rules()
                .any(|rule| rule.take_input(self, input, &mut events)),
        };
        if taken {
            self.record.inputs.push((self.now, input));
            // Advance again, because a penalty can bring the deadline to this very moment.
            events.extend(self.advance(self.now));
        }
        events
    }

    /// The reason why a twist makes tapping `tile` a mistake, if any twist does.
    pub(crate) fn twist_slip(&self, tile: Tile) -> Option<Slip> {
        self.rules().find_map(|rule| rule.find_slip(self, tile))
    }

    fn tap(&mut self, tile: Tile, events: &mut Vec<Event>) -> bool {
        if self.phase != Phase::Cooking || !self.grid.contains(&tile) {
            return false;
        }
        // Ask the rules in reverse order. A tap that only cracks ice is then used up before the
        // Line picks a customer for it.
        if !self
            .rules()
            .rev()
            .all(|rule| rule.before_tap(self, tile, events))
        {
            return true;
        }
        let (layer, slip) = match tile {
            Tile::Spoiled => (self.spoiled_as, Some(Slip::Spoiled)),
            Tile::Fresh(layer) => {
                let wrong = (self.next_layer() != Some(layer)).then_some(Slip::WrongLayer);
                (layer, self.twist_slip(tile).or(wrong))
            }
        };
        self.score.taps += 1;
        self.score.tapping += self.now - self.free_since;
        self.peeking = false;
        self.stack.push(layer);
        self.shuffle();
        events.push(Event::Stacked(layer));
        match slip {
            Some(slip) => events.push(self.mistake(slip)),
            None if self.stack == self.order.layers => self.serve(events),
            None => self.await_tap(),
        }
        true
    }

    fn mistake(&mut self, slip: Slip) -> Event {
        self.score.mistakes.push(self.now);
        self.streak = 0;
        if !self.terms.keep_combo {
            self.combo = 1;
        }
        self.flash(Flash::Mistake);
        Event::Mistake {
            slip,
            lost: self.lose_time(self.terms.penalty),
        }
    }

    /// The time that the oven adds for the next serve.
    fn oven_bonus(&self) -> Ms {
        if !self.options().upgrades.has(Upgrade::Oven) {
            Ms(0)
        } else if self.score.orders() < self.level().target {
            OVEN_BONUS
        } else {
            OVEN_BONUS_PAST_TARGET
        }
    }

    fn serve(&mut self, events: &mut Vec<Event>) {
        let (served, combo) = (self.score.orders(), self.combo);
        let mut pay = Pay {
            coins: self.terms.pay,
            tip: Coins(0),
            portions: 1,
            points: None,
            time: self.oven_bonus(),
        };
        self.rules()
            .for_each(|rule| rule.change_pay(self, &mut pay));
        let coins = (pay.coins + pay.tip).times(pay.portions * combo);
        let bonus = self.deadline.map_or(Ms(0), |_| pay.time);
        self.deadline = self.deadline.map(|deadline| deadline + bonus);
        let (took, par) = (self.now - self.order_since, self.order_par());
        let allowed = self.options().assists.stretch(par);
        // With no clock, a serve is graded as it would be with the longest one.
        let allowed = allowed.unwrap_or(par.percent(Assists::LONGEST_CLOCK));
        self.streak += 1;
        self.score.serves.push(Serve {
            at: self.now,
            coins,
            points: pay.points.unwrap_or(coins),
            combo,
            order: self.order.number,
            took,
            par,
            grade: Grade::of(took, par, allowed),
        });
        self.combo = (combo + 1).min(self.terms.combo_cap);
        self.flash(Flash::Perfect);
        events.push(Event::Served {
            coins,
            combo,
            bonus,
        });

        let stars = self.level().stars(self.score.orders());
        if stars > self.level().stars(served) {
            events.push(Event::Stars(stars));
        }
        self.rules().for_each(|rule| rule.after_serve(self, events));
        // A word round goes on until every word has had its turn.
        let ends_at_target = self.deadline.is_none() && self.level.words.is_none();
        if ends_at_target && stars == 3 && !self.is_over() {
            self.end(events);
        }
    }
}
