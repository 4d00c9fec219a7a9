//! What each input does.

use super::{Event, Flash, Input, Phase, Round, Serve, Slip, Terms, Tile};
use crate::content::level::Ingredient;
use crate::content::twists::{PEEK_COST, VIP_BONUS, VIP_PAY};
use crate::modes::rush::{self, PerkId};
use crate::round::upgrades::{OVEN_BONUS, OVEN_BONUS_PAST_TARGET, Upgrade};
use crate::units::Ms;

impl Round {
    /// Moves the clock to `at` and handles `input` there. An input that the rules refuse changes
    /// nothing and is not recorded.
    pub fn input(&mut self, at: Ms, input: Input) -> Vec<Event> {
        let mut events = self.advance(at);
        if !self.accepts(input) {
            return events;
        }
        self.record.inputs.push((self.now, input));
        match input {
            Input::Tap(layer) => self.tap(layer, false, &mut events),
            Input::TapSpoiled => self.tap(self.order.spoiled_as, true, &mut events),
            Input::Peek => {
                self.peeking = true;
                events.push(Event::Peeked {
                    lost: self.lose_time(PEEK_COST),
                });
            }
            Input::Pick(perk) => events.push(self.pick(perk)),
            Input::Pause => self.score.pauses += 1,
        }
        // Lost time can bring the deadline to this very moment.
        events.extend(self.advance(self.now));
        events
    }

    fn accepts(&self, input: Input) -> bool {
        match (self.phase, input) {
            (Phase::Over, _) => false,
            (_, Input::Pause) => true,
            (Phase::Cooking, Input::Tap(layer)) => self.grid.contains(&Tile::Fresh(layer)),
            (Phase::Cooking, Input::TapSpoiled) => self.terms.spoiled,
            (Phase::Cooking, Input::Peek) => self.ticket_faded(),
            (Phase::Choosing(offer), Input::Pick(perk)) => offer.contains(&perk),
            _ => false,
        }
    }

    fn tap(&mut self, layer: Ingredient, spoiled: bool, events: &mut Vec<Event>) {
        let slip = if spoiled {
            Some(Slip::Spoiled)
        } else if self.next_layer() != Some(layer) {
            Some(Slip::WrongLayer)
        } else {
            self.pan.filter(|pan| !pan.ready).map(|_| Slip::Undercooked)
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
    }

    fn mistake(&mut self, slip: Slip) -> Event {
        self.score.mistakes.push(self.now);
        if !self.terms.keep_combo {
            self.combo = 1;
        }
        self.flash(Flash::Mistake);
        Event::Mistake {
            slip,
            lost: self.lose_time(self.terms.penalty),
        }
    }

    fn serve(&mut self, events: &mut Vec<Event>) {
        let (served, combo) = (self.score.orders(), self.combo);
        let portions = match self.level().endless {
            true => rush::size(served),
            false if self.order.vip => VIP_PAY,
            false => 1,
        };
        let coins = self.terms.pay.times(portions * combo);
        let bonus = self.deadline.map_or(Ms(0), |_| self.bonus(served));
        self.deadline = self.deadline.map(|deadline| deadline + bonus);
        self.score.serves.push(Serve {
            at: self.now,
            coins,
            combo,
            order: self.order.number,
        });
        self.combo = (combo + 1).min(self.terms.combo_cap);
        self.fuse = None;
        self.flash(Flash::Perfect);
        events.push(Event::Served {
            coins,
            combo,
            bonus,
        });

        let stars = self.level().stars(served + 1);
        if stars > self.level().stars(served) {
            events.push(Event::Stars(stars));
        }
        if self.deadline.is_none() && served + 1 >= self.level().target {
            events.push(self.end());
        }
    }

    /// The time that a serve adds after `served` earlier ones.
    fn bonus(&self, served: u32) -> Ms {
        if self.level().endless {
            return rush::bonus(served).percent(self.terms.bonus_pct);
        }
        let within_target = served < self.level().target;
        let oven = match self.options().upgrades.has(Upgrade::Oven) {
            true if within_target => OVEN_BONUS,
            true => OVEN_BONUS_PAST_TARGET,
            false => Ms(0),
        };
        if self.order.vip && within_target {
            oven + VIP_BONUS
        } else {
            oven
        }
    }

    fn pick(&mut self, perk: PerkId) -> Event {
        self.perk = Some(perk);
        self.terms = Terms::new(self.level(), self.options(), self.perk);
        self.combo = self.combo.min(self.terms.combo_cap);
        self.next_order()
    }
}
