//! One round of a duel. Two kitchens get the same orders and send each other attacks.

use super::{DuelScore, Events, offer, party};
use crate::chance::{Chance, Stream};
use crate::content::level::Level;
use crate::modes::Stage;
use crate::round::{Event, Input, Options, Round};
use crate::twists::{Attack, Twists};
use crate::units::Ms;

/// This many serves with no mistake between them send an attack.
pub const STREAK: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Duel {
    pub rounds: [Round; 2],
    pub streaks: [u32; 2],
    /// How many attacks each chef has sent.
    sent: [u32; 2],
}

impl Duel {
    pub fn new(stage: &Stage, options: [Options; 2]) -> Self {
        // Remove the level's boss, because in a duel the attacks come from the other chef.
        let twists = Twists {
            boss: None,
            fight: None,
            ..stage.level.twists
        };
        let level = Level {
            twists,
            ..Level::clone(&stage.level)
        };
        let stage = Stage::new(stage.pack.clone(), level);
        Self {
            rounds: options.map(|options| Round::new(stage.clone(), options)),
            streaks: [0; 2],
            sent: [0; 2],
        }
    }

    pub fn now(&self) -> Ms {
        self.rounds[0].now().max(self.rounds[1].now())
    }

    pub fn tally(&self) -> DuelScore {
        let [first, second] = self.rounds.each_ref().map(party::standing);
        DuelScore {
            orders: self.rounds.each_ref().map(|round| round.score().orders()),
            leader: (first != second).then_some(usize::from(second > first)),
        }
    }

    pub fn advance(&mut self, to: Ms) -> Events {
        let mut events = Events::default();
        // Stop at the first deadline on the way, because the round may be decided there.
        let deadlines = self.rounds.iter().filter(|round| !round.is_over());
        let first = deadlines.filter_map(|round| round.deadline).min();
        for stop in [first.unwrap_or(to).min(to), to] {
            for (chef, chefs_events) in events.iter_mut().enumerate() {
                chefs_events.extend(self.rounds[chef].advance(stop));
            }
            self.end_if_decided(&mut events);
        }
        events
    }

    /// Ends the round of a chef with a longer clock as soon as they have passed the other chef's
    /// final score.
    fn end_if_decided(&mut self, events: &mut Events) {
        let orders = self.tally().orders;
        for (chef, chefs_events) in events.iter_mut().enumerate() {
            let has_won = self.rounds[1 - chef].is_over() && orders[chef] > orders[1 - chef];
            if has_won && !self.rounds[chef].is_over() {
                self.rounds[chef].end(chefs_events);
            }
        }
    }

    pub fn input(&mut self, chef: usize, input: Input) -> Option<Events> {
        let mut events = Events::default();
        events[chef] = offer(&mut self.rounds[chef], input)?;
        events[chef].retain(|event| !matches!(event, Event::Stars(_)));
        let has = |wanted: fn(&Event) -> bool| events[chef].iter().any(wanted);
        if has(|event| matches!(event, Event::Mistake { .. })) {
            self.streaks[chef] = 0;
        } else if has(|event| matches!(event, Event::Served { .. })) {
            self.streaks[chef] += 1;
            // If the other chef is still under the last attack, the streak stays and the next serve
            // tries again.
            let attack = self.attack_of(chef);
            if self.streaks[chef] >= STREAK
                && self.rounds[1 - chef].receive_attack(attack, &mut events[1 - chef])
            {
                (self.streaks[chef], self.sent[chef]) = (0, self.sent[chef] + 1);
                events[chef].push(Event::Attacked);
            }
        }
        self.end_if_decided(&mut events);
        Some(events)
    }

    /// The next attack that `chef` sends. Both chefs send the same attacks in the same order.
    fn attack_of(&self, chef: usize) -> Attack {
        let mut all = Attack::ALL;
        Chance::new(self.rounds[0].options().seed, Stream::Attacks).shuffle(&mut all);
        all[self.sent[chef] as usize % all.len()]
    }
}
