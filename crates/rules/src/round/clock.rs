//! A round's clock, and everything that happens by itself as time passes.

use super::{Event, FLASH, Flash, Phase, Round, Rule};
use crate::units::Ms;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer {
    pub from: Ms,
    pub until: Ms,
}

impl Timer {
    /// The percentage of the timer that has passed by `now`.
    pub fn spent(self, now: Ms) -> u32 {
        let (gone, whole) = ((now - self.from).0, (self.until - self.from).0);
        (u64::from(gone) * 100 / u64::from(whole.max(1))).min(100) as u32
    }
}

#[derive(Clone, Copy)]
enum Due {
    Deadline,
    Rule(&'static dyn Rule),
    Flash(Flash),
}

impl Round {
    pub fn now(&self) -> Ms {
        self.now
    }

    /// The time on the clock, or `None` if there is no clock.
    pub fn time_left(&self) -> Option<Ms> {
        self.deadline.map(|deadline| deadline - self.now)
    }

    /// Moves the round's time on to `to`. Time never goes back, and it stands still while the
    /// player is choosing. The result is the same whether time moves in small steps or large ones.
    pub fn advance(&mut self, to: Ms) -> Vec<Event> {
        let mut events = Vec::new();
        while !self.is_over() && !self.is_choosing() {
            let Some((at, due)) = self.next_due().filter(|&(at, _)| at <= to.max(self.now)) else {
                self.now = self.now.max(to);
                break;
            };
            self.now = at;
            self.on_due(due, &mut events);
        }
        events
    }

    /// Ends the round because the player leaves at `at`, unless it has ended by then.
    pub fn leave(&mut self, at: Ms) -> Vec<Event> {
        let mut events = self.advance(at);
        if !self.is_over() {
            self.record.left = Some(self.now);
            self.end(&mut events);
        }
        events
    }

    /// The time of the next thing that will happen by itself, if there is one.
    pub fn next_event(&self) -> Option<Ms> {
        self.next_due().map(|(at, _)| at)
    }

    /// If two things are due at the same time, the deadline comes first, then the rules, and then a
    /// flash's end.
    fn next_due(&self) -> Option<(Ms, Due)> {
        let flash = match self.phase {
            Phase::Flash { kind, until } => Some((until, Due::Flash(kind))),
            _ => None,
        };
        let rules = self
            .rules()
            .filter_map(|rule| Some((rule.due(self)?, Due::Rule(rule))));
        let deadline = self.deadline.map(|at| (at, Due::Deadline));
        deadline
            .into_iter()
            .chain(rules)
            .chain(flash)
            .min_by_key(|&(at, _)| at)
    }

    fn on_due(&mut self, due: Due, events: &mut Vec<Event>) {
        match due {
            Due::Rule(rule) => rule.on_due(self, events),
            Due::Flash(Flash::Mistake) => {
                let kept = if self.terms.keep_stack {
                    self.stack.len() - 1
                } else {
                    0
                };
                self.stack.truncate(kept);
                self.retry();
                events.push(Event::TryAgain);
            }
            // A mode may take over here, to offer perks or to end a shift. The guard does that
            // work.
            _ if self.rules().any(|rule| rule.take_break(self, events)) => {}
            Due::Deadline => self.end(events),
            Due::Flash(_) => {
                self.next_order();
                events.push(Event::NewOrder);
            }
        }
    }

    pub(crate) fn timer(&self, length: Ms) -> Timer {
        Timer {
            from: self.now,
            until: self.now + length,
        }
    }

    /// Starts a timer that is scaled by this player's clock. Returns `None` if they have no clock.
    pub(crate) fn stretched_timer(&self, length: Ms) -> Option<Timer> {
        self.options()
            .assists
            .stretch(length)
            .filter(|_| self.level.has_clock())
            .map(|stretched| self.timer(stretched))
    }

    pub(crate) fn end(&mut self, events: &mut Vec<Event>) {
        self.phase = Phase::Over;
        events.push(Event::Over);
    }

    pub(crate) fn flash(&mut self, kind: Flash) {
        let until = self.now + FLASH;
        self.enter(Phase::Flash { kind, until });
    }

    /// Takes `cost` off the clock, or as much as is left, and returns what was taken.
    pub(crate) fn lose_time(&mut self, cost: Ms) -> Ms {
        let lost = cost.min(self.time_left().unwrap_or_default());
        self.deadline = self.deadline.map(|deadline| deadline - lost);
        lost
    }
}
