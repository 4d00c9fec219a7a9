//! Round time, and all that happens by itself as it passes.

use super::{Event, FLASH, Flash, Phase, Round};
use crate::modes::rush;
use crate::units::Ms;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer {
    pub from: Ms,
    pub until: Ms,
}

/// The timed layer, while it is the next one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pan {
    pub ready: bool,
    /// Until it is ready, or until it burns. With no clock it never burns.
    pub timer: Option<Timer>,
}

#[derive(Clone, Copy)]
enum Due {
    Deadline,
    Fuse,
    Flash(Flash),
    Pan(Pan),
}

impl Round {
    pub fn now(&self) -> Ms {
        self.now
    }

    /// `None` with no clock.
    pub fn time_left(&self) -> Option<Ms> {
        self.deadline.map(|deadline| deadline - self.now)
    }

    /// The patience of the VIP at the counter.
    pub fn fuse(&self) -> Option<Timer> {
        self.fuse
    }

    pub fn pan(&self) -> Option<Pan> {
        self.pan
    }

    /// Moves round time on to `to`: never back, and not while a perk is being chosen. Any steps
    /// give the same round.
    pub fn advance(&mut self, to: Ms) -> Vec<Event> {
        let mut events = Vec::new();
        while !matches!(self.phase, Phase::Over | Phase::Choosing(_)) {
            let Some((at, due)) = self.next_due().filter(|&(at, _)| at <= to.max(self.now)) else {
                self.now = self.now.max(to);
                break;
            };
            self.now = at;
            events.push(self.happen(due));
        }
        events
    }

    /// The player leaves at `at`, if the round is still on by then.
    pub fn leave(&mut self, at: Ms) -> Vec<Event> {
        let mut events = self.advance(at);
        if !self.is_over() {
            self.record.left = Some(self.now);
            events.push(self.end());
        }
        events
    }

    /// When the next thing happens by itself, if anything will.
    pub fn next_event(&self) -> Option<Ms> {
        self.next_due().map(|(at, _)| at)
    }

    /// Of two things due at once, the one listed first happens first.
    fn next_due(&self) -> Option<(Ms, Due)> {
        let flash = match self.phase {
            Phase::Flash { kind, until } => Some((until, Due::Flash(kind))),
            _ => None,
        };
        let due = [
            self.deadline.map(|at| (at, Due::Deadline)),
            self.fuse.map(|fuse| (fuse.until, Due::Fuse)),
            flash,
            self.pan
                .and_then(|pan| Some((pan.timer?.until, Due::Pan(pan)))),
        ];
        due.into_iter().flatten().min_by_key(|&(at, _)| at)
    }

    fn happen(&mut self, due: Due) -> Event {
        match due {
            Due::Deadline => self.end(),
            Due::Fuse => {
                self.fuse = None;
                self.combo = 1;
                self.flash(Flash::Walkout);
                Event::Walkout
            }
            Due::Flash(Flash::Mistake) => {
                let kept = if self.terms.keep_stack {
                    self.stack.len() - 1
                } else {
                    0
                };
                self.stack.truncate(kept);
                self.peeking = true;
                self.await_tap();
                Event::TryAgain
            }
            Due::Flash(_) if self.perk_is_due() => {
                self.phase = Phase::Choosing(rush::offer(&mut self.offers));
                Event::Offer
            }
            Due::Flash(_) => self.next_order(),
            Due::Pan(Pan { ready: true, .. }) => {
                self.fill_pan();
                Event::Burnt
            }
            Due::Pan(_) => {
                let timing = self.level().twists.timing;
                let window = timing.and_then(|own| self.options().assists.stretch(own.window));
                self.pan = Some(Pan {
                    ready: true,
                    timer: window.map(|own| self.timer(own)),
                });
                Event::Ready
            }
        }
    }

    fn perk_is_due(&self) -> bool {
        self.level().endless && self.score.orders().is_multiple_of(rush::SERVES_PER_PERK)
    }

    fn timer(&self, length: Ms) -> Timer {
        Timer {
            from: self.now,
            until: self.now + length,
        }
    }

    pub(super) fn end(&mut self) -> Event {
        self.phase = Phase::Over;
        Event::Over
    }

    pub(super) fn flash(&mut self, kind: Flash) {
        self.pan = None;
        self.phase = Phase::Flash {
            kind,
            until: self.now + FLASH,
        };
    }

    /// Takes `cost` off the clock, but no more than is on it, and returns what was taken.
    pub(super) fn lose_time(&mut self, cost: Ms) -> Ms {
        let lost = cost.min(self.time_left().unwrap_or_default());
        self.deadline = self.deadline.map(|deadline| deadline - lost);
        lost
    }

    pub(super) fn light_fuse(&mut self) {
        let vip = self.level().twists.vip.filter(|_| self.order.vip);
        let length = vip.map(|vip| vip.ms_per_layer.times(self.order.layers.len() as u32));
        let length = length.and_then(|length| self.options().assists.stretch(length));
        self.fuse = length.map(|length| self.timer(length));
    }

    pub(super) fn fill_pan(&mut self) {
        let timing = self.level().twists.timing;
        self.pan = timing
            .filter(|timing| self.next_layer() == Some(timing.ingredient))
            .map(|timing| Pan {
                ready: false,
                timer: Some(self.timer(timing.cook)),
            });
    }
}
