//! A player in a room, with no socket and no clock: it keeps the line up and the time right.

use super::seat::Cooking;
use crate::play::Session;
use crate::{Effect, Message};
use chefdash_formats::ReplayFile;
use chefdash_formats::room::*;
use chefdash_formats::wire::Error;
use chefdash_rules::round::Replay;

/// A line is dead once its beat is this late.
const LATE_BEAT_MS: f64 = 1500.0;
/// For each step of getting a seat. It grows with each try, so that a slow link gets through.
const PATIENCE_MS: [f64; 5] = [2000.0, 2000.0, 2000.0, 5000.0, 10_000.0];
const RESTS_MS: [f64; 3] = [200.0, 500.0, 2000.0];
/// The short rests last for this many tries, which is longer than a room takes to change nodes.
const EAGER_TRIES: usize = 20;
/// The page's clock is taken to gain at most this share on the server's.
const DRIFT: f64 = 0.0005;
/// A change of place is told at most this often.
const PLACE_EVERY_MS: f64 = 5000.0;
const REFUSED_TAPS: [&str; 4] = ["too_late", "from_the_future", "rewritten_past", "bad_tap"];

pub enum News {
    Opened,
    Closed,
    Heard(FromRoom),
    /// [`Message::Tick`] has to come a few times a second, in a round or not.
    Kitchen(Message),
    /// Dropped while the line is down.
    Say(ToRoom),
}

pub enum Deed {
    /// Opens a socket in place of any other.
    Dial,
    HangUp,
    Send(ToRoom),
    Show(FromRoom),
    Kitchen(Effect),
    /// The player's place, from 1, and how many cook.
    Place(usize, usize),
    /// Some taps did not count.
    Undone,
    /// It will not try again.
    TurnedAway(Error),
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Resting { until: f64 },
    Calling { until: f64 },
    Seated { heard: f64 },
    Ended,
}

pub struct Guest {
    hello: Hello,
    seat: Option<u32>,
    line: Line,
    tries: usize,
    /// The server's clock less the page's. It errs low, so that no tap is from the future.
    offset: f64,
    now: f64,
    in_round: bool,
    cooking: Option<Cooking>,
    /// The server's next word on the round stands.
    was_refused: bool,
    /// The place that was last told, and when.
    told: (usize, f64),
    deeds: Vec<Deed>,
}

impl Guest {
    pub fn new(hello: Hello, now: f64) -> Self {
        Self {
            hello,
            seat: None,
            line: Line::Resting { until: now },
            tries: 0,
            offset: 0.0,
            now,
            in_round: false,
            cooking: None,
            was_refused: false,
            told: (0, now),
            deeds: Vec::new(),
        }
    }

    pub fn is_connected(&self) -> bool {
        matches!(self.line, Line::Seated { .. })
    }

    /// Whether the line is down, and the first try has not mended it.
    pub fn is_struggling(&self) -> bool {
        self.tries > 1 && self.line != Line::Ended
    }

    /// While the player cooks.
    pub fn session(&self) -> Option<&Session> {
        let cooking = self.cooking.as_ref().filter(|own| !own.is_done());
        cooking.map(|own| &own.session)
    }

    /// Whole seconds until `time` on the server's clock.
    pub fn seconds_until(&self, time: i64) -> u32 {
        ((time as f64 - self.offset - self.now) / 1000.0).ceil() as u32
    }

    pub fn update(&mut self, now: f64, news: News) -> Vec<Deed> {
        self.offset -= (now - self.now).max(0.0) * DRIFT;
        self.now = self.now.max(now);
        self.run_kitchen();
        if let News::Say(ToRoom::Ready { assists, .. }) = news {
            self.hello.assists = assists;
        }
        match news {
            _ if self.line == Line::Ended => {}
            News::Opened => {
                self.wait_for_answer();
                self.deeds
                    .push(Deed::Send(ToRoom::Hello(self.hello.clone())));
            }
            News::Closed => self.hang_up(),
            News::Heard(message) => self.hear(message),
            News::Kitchen(message) => self
                .cooking
                .iter_mut()
                .for_each(|own| own.session.handle(&message)),
            News::Say(message) => self
                .deeds
                .extend(self.is_connected().then_some(Deed::Send(message))),
        }
        self.mind_line();
        if let Some(cooking) = &mut self.cooking {
            self.deeds
                .extend(cooking.take_messages().into_iter().map(Deed::Send));
            let session = &mut cooking.session;
            let shown = [
                Effect::Show(session.take_events()),
                Effect::Wake(session.rest()),
            ];
            self.deeds.extend(
                session
                    .take_effects()
                    .into_iter()
                    .chain(shown)
                    .map(Deed::Kitchen),
            );
        }
        std::mem::take(&mut self.deeds)
    }

    fn run_kitchen(&mut self) {
        if let Some(cooking) = &mut self.cooking {
            cooking
                .session
                .run_to(self.now, cooking.starts - self.offset);
        }
    }

    fn wait_for_answer(&mut self) {
        let patience = PATIENCE_MS[self.tries.min(PATIENCE_MS.len() - 1)];
        self.line = Line::Calling {
            until: self.now + patience,
        };
    }

    fn mind_line(&mut self) {
        let beat = if self.in_round {
            ROUND_BEAT_MS
        } else {
            LOBBY_BEAT_MS
        };
        match self.line {
            Line::Resting { until } if self.now >= until => {
                self.wait_for_answer();
                self.deeds.push(Deed::Dial);
            }
            Line::Calling { until } if self.now >= until => self.hang_up(),
            Line::Seated { heard } if self.now >= heard + beat as f64 + LATE_BEAT_MS => {
                self.hang_up()
            }
            _ => {}
        }
    }

    fn hang_up(&mut self) {
        let rest = RESTS_MS[usize::from(self.tries > 0) + usize::from(self.tries > EAGER_TRIES)];
        (self.line, self.tries) = (
            Line::Resting {
                until: self.now + rest,
            },
            self.tries + 1,
        );
        self.cooking.iter_mut().for_each(|own| own.sent = None);
        self.deeds.push(Deed::HangUp);
    }

    fn hear(&mut self, message: FromRoom) {
        if let Line::Seated { heard } = &mut self.line {
            *heard = self.now;
        }
        match &message {
            FromRoom::Seated { seat, key, now } => {
                (self.seat, self.hello.key) = (Some(*seat), Some(key.clone()));
                (self.line, self.tries) = (Line::Seated { heard: self.now }, 0);
                self.offset = *now as f64 - self.now;
            }
            FromRoom::Room(view) => {
                self.in_round = view.step == Step::Round;
                self.cooking
                    .take_if(|own| !self.in_round || own.round != view.round);
            }
            FromRoom::Kitchen {
                round,
                starts,
                replay,
            } => return self.take_kitchen(*round, *starts as f64, replay),
            FromRoom::Standings { now, rows } => {
                // With a round to go on from, the server sends it right after a refusal.
                self.deeds
                    .extend(std::mem::take(&mut self.was_refused).then_some(Deed::Undone));
                self.offset = self.offset.max(*now as f64 - self.now);
                self.tell_place(rows);
            }
            FromRoom::Refused(error) if self.take_refusal(error) => return,
            _ => {}
        }
        self.deeds.push(Deed::Show(message));
    }

    /// False if it only turns down something that the player asked for.
    fn take_refusal(&mut self, error: &Error) -> bool {
        let name = error.error.name();
        if [
            "unavailable",
            "internal",
            "no_hello",
            "flooding",
            "server_full",
        ]
        .contains(&name)
        {
            self.hang_up();
        } else if !self.is_connected() || ["removed", "replaced"].contains(&name) {
            (self.line, self.cooking) = (Line::Ended, None);
            self.deeds
                .extend([Deed::HangUp, Deed::TurnedAway(error.clone())]);
        } else {
            self.was_refused |= REFUSED_TAPS.contains(&name);
            return REFUSED_TAPS.contains(&name);
        }
        true
    }

    fn take_kitchen(&mut self, round: u32, starts: f64, code: &str) {
        let Ok(replay) = Replay::from_code(code) else {
            return;
        };
        let was_refused = std::mem::take(&mut self.was_refused);
        match &mut self.cooking {
            Some(own) if !was_refused && own.goes_on_from(&replay) => {
                own.sent = Some(replay.inputs.len())
            }
            own => {
                let clock = self.now + self.offset - starts;
                if own
                    .replace(Cooking::new(round, starts, &replay, self.now, clock))
                    .is_some()
                {
                    self.deeds
                        .extend([Deed::Kitchen(Effect::Jumped), Deed::Undone]);
                }
                self.told = (0, self.now.max(self.now - clock));
                self.run_kitchen();
            }
        }
    }

    fn tell_place(&mut self, rows: &[Standing]) {
        let place = rows
            .iter()
            .position(|own| Some(own.0) == self.seat)
            .map(|index| index + 1);
        // Before the first serve, a place means little.
        let is_due = self.session().is_some()
            && rows.iter().any(|own| own.1 > 0)
            && self.now >= self.told.1 + PLACE_EVERY_MS;
        if let Some(place) = place.filter(|&own| is_due && own != self.told.0) {
            self.told = (place, self.now);
            self.deeds.push(Deed::Place(place, rows.len()));
        }
    }
}
