//! The player's end of a room's protocol. It keeps the connection up and the room's time right, and
//! has no socket or clock of its own, so tests can run it over a simulated network.

use super::cooking::RoomRound;
use crate::play::{PlayEffect, PlayMessage, Session};
use chefdash_formats::ReplayFile;
use chefdash_formats::room::*;
use chefdash_formats::wire::{Error, ErrorCode};
use chefdash_rules::round::Replay;

/// A connection counts as dead once the server's heartbeat is this late.
const LATE_HEARTBEAT_MS: f64 = 1500.0;
/// How long each step of getting a seat may take, by the number of failed tries. It grows so that a
/// slow connection gets through in the end.
const CONNECT_TIMEOUTS_MS: [f64; 5] = [2000.0, 2000.0, 2000.0, 5000.0, 10_000.0];
/// The wait before the first retry, before each of the next [`QUICK_RETRIES`], and before later ones.
const RETRY_DELAYS_MS: [f64; 3] = [200.0, 500.0, 2000.0];
/// These retries together last longer than a room takes to move to another node.
const QUICK_RETRIES: usize = 20;
/// The page's clock is assumed to run faster than the server's by at most this fraction.
const MAX_CLOCK_DRIFT: f64 = 0.0005;
/// A change of the player's place is announced at most this often.
const ANNOUNCE_PLACE_EVERY_MS: f64 = 5000.0;

pub enum RoomClientInput {
    Opened,
    Closed,
    /// A message has arrived from the room.
    Heard(FromRoom),
    /// [`PlayMessage::Tick`] has to come a few times a second, in a round or not.
    Kitchen(PlayMessage),
    /// Sends a message to the room. It is dropped while the connection is down.
    Say(ToRoom),
}

pub enum RoomClientEffect {
    /// Opens a socket in place of any other.
    Connect,
    Disconnect,
    Send(ToRoom),
    /// Passes on a message from the room, for the screens to show.
    Show(FromRoom),
    Kitchen(PlayEffect),
    /// The player's place, counting from 1, and how many players are cooking.
    Place(usize, usize),
    /// The server has refused some of the player's taps, so they did not count.
    TapsUndone,
    /// The room has refused the player for good, and the client will not connect again.
    TurnedAway(Error),
}

#[derive(Clone, Copy, PartialEq)]
enum Connection {
    WaitingToRetry { until: f64 },
    Connecting { until: f64 },
    Seated { last_heard: f64 },
    Ended,
}

pub struct RoomClient {
    hello: Hello,
    seat: Option<u32>,
    connection: Connection,
    failed_tries: usize,
    /// The server's clock minus the page's. It errs low, so that no tap seems to be from the future.
    clock_offset: f64,
    now: f64,
    is_round_on: bool,
    cooking: Option<RoomRound>,
    /// Whether the server has just refused taps. Its next copy of the round then replaces the page's.
    were_taps_refused: bool,
    announced_place: usize,
    announced_at: f64,
    effects: Vec<RoomClientEffect>,
}

impl RoomClient {
    pub fn new(hello: Hello, now: f64) -> Self {
        Self {
            hello,
            seat: None,
            connection: Connection::WaitingToRetry { until: now },
            failed_tries: 0,
            clock_offset: 0.0,
            now,
            is_round_on: false,
            cooking: None,
            were_taps_refused: false,
            announced_place: 0,
            announced_at: now,
            effects: Vec::new(),
        }
    }

    /// The player's seat, once the room has given them one.
    pub fn seat(&self) -> Option<u32> {
        self.seat
    }

    pub fn is_connected(&self) -> bool {
        matches!(self.connection, Connection::Seated { .. })
    }

    /// Whether the connection is down, and the first retry has not brought it back.
    pub fn is_struggling(&self) -> bool {
        self.failed_tries > 1 && self.connection != Connection::Ended
    }

    /// The player's round, while they are cooking.
    pub fn session(&self) -> Option<&Session> {
        let session = &self.cooking.as_ref()?.session;
        (!session.is_done()).then_some(session)
    }

    /// The whole seconds until `time` on the server's clock.
    pub fn seconds_until(&self, time: i64) -> u32 {
        ((time as f64 - self.clock_offset - self.now) / 1000.0).ceil() as u32
    }

    pub fn update(&mut self, now: f64, input: RoomClientInput) -> Vec<RoomClientEffect> {
        self.clock_offset -= (now - self.now).max(0.0) * MAX_CLOCK_DRIFT;
        self.now = self.now.max(now);
        self.run_kitchen();
        if let RoomClientInput::Say(ToRoom::Ready { assists, .. }) = input {
            self.hello.assists = assists;
        }
        match input {
            _ if self.connection == Connection::Ended => {}
            RoomClientInput::Opened => {
                self.wait_for_server();
                self.effects
                    .push(RoomClientEffect::Send(ToRoom::Hello(self.hello.clone())));
            }
            RoomClientInput::Closed => self.disconnect(),
            RoomClientInput::Heard(message) => self.handle_room_message(message),
            RoomClientInput::Kitchen(message) => {
                if let Some(cooking) = &mut self.cooking {
                    cooking.session.handle(&message);
                }
            }
            RoomClientInput::Say(message) if self.is_connected() => {
                self.effects.push(RoomClientEffect::Send(message))
            }
            RoomClientInput::Say(_) => {}
        }
        self.check_connection();
        if let Some(cooking) = &mut self.cooking {
            self.effects.extend(
                cooking
                    .take_messages()
                    .into_iter()
                    .map(RoomClientEffect::Send),
            );
            let session = &mut cooking.session;
            let mut kitchen_effects = session.take_effects();
            kitchen_effects.push(PlayEffect::Show(session.take_events()));
            kitchen_effects.push(PlayEffect::Wake(session.next_tick()));
            self.effects
                .extend(kitchen_effects.into_iter().map(RoomClientEffect::Kitchen));
        }
        std::mem::take(&mut self.effects)
    }

    fn run_kitchen(&mut self) {
        if let Some(cooking) = &mut self.cooking {
            cooking
                .session
                .run_to(self.now, cooking.starts - self.clock_offset);
        }
    }

    fn wait_for_server(&mut self) {
        let timeout = CONNECT_TIMEOUTS_MS[self.failed_tries.min(CONNECT_TIMEOUTS_MS.len() - 1)];
        self.connection = Connection::Connecting {
            until: self.now + timeout,
        };
    }

    /// Connects when a retry is due, and gives up on a connection that has been silent for too long.
    fn check_connection(&mut self) {
        let heartbeat = if self.is_round_on {
            ROUND_BEAT_MS
        } else {
            LOBBY_BEAT_MS
        };
        let longest_silence = heartbeat as f64 + LATE_HEARTBEAT_MS;
        match self.connection {
            Connection::WaitingToRetry { until } if self.now >= until => {
                self.wait_for_server();
                self.effects.push(RoomClientEffect::Connect);
            }
            Connection::Connecting { until } if self.now >= until => self.disconnect(),
            Connection::Seated { last_heard } if self.now >= last_heard + longest_silence => {
                self.disconnect();
            }
            _ => {}
        }
    }

    fn disconnect(&mut self) {
        let delay = match self.failed_tries {
            0 => RETRY_DELAYS_MS[0],
            1..=QUICK_RETRIES => RETRY_DELAYS_MS[1],
            _ => RETRY_DELAYS_MS[2],
        };
        self.connection = Connection::WaitingToRetry {
            until: self.now + delay,
        };
        self.failed_tries += 1;
        if let Some(cooking) = &mut self.cooking {
            cooking.sent = None;
        }
        self.effects.push(RoomClientEffect::Disconnect);
    }

    fn handle_room_message(&mut self, message: FromRoom) {
        if let Connection::Seated { last_heard } = &mut self.connection {
            *last_heard = self.now;
        }
        match &message {
            FromRoom::Seated { seat, key, now } => {
                self.seat = Some(*seat);
                self.hello.key = Some(key.clone());
                self.connection = Connection::Seated {
                    last_heard: self.now,
                };
                self.failed_tries = 0;
                self.clock_offset = *now as f64 - self.now;
            }
            FromRoom::Room(view) => {
                self.is_round_on = view.step == Step::Round;
                self.cooking
                    .take_if(|cooking| !self.is_round_on || cooking.round != view.round);
            }
            FromRoom::Kitchen {
                round,
                starts,
                replay,
            } => {
                return self.take_kitchen(*round, *starts as f64, replay);
            }
            FromRoom::Standings {
                now, rows, tied, ..
            } => {
                // The server follows a refusal with its copy of the round, unless the round is over. So
                // standings that come first mean that no copy is coming.
                if std::mem::take(&mut self.were_taps_refused) {
                    self.effects.push(RoomClientEffect::TapsUndone);
                }
                self.clock_offset = self.clock_offset.max(*now as f64 - self.now);
                self.announce_place(rows, tied);
            }
            FromRoom::Refused(error) if self.handle_refusal(error) => return,
            _ => {}
        }
        self.effects.push(RoomClientEffect::Show(message));
    }

    /// Acts on a refusal of the connection or of taps, and returns true. Returns false for any
    /// other refusal, which the screen shows.
    fn handle_refusal(&mut self, error: &Error) -> bool {
        use ErrorCode::*;
        // There are three kinds. A temporary failure of the connection is retried. Being refused a
        // seat, or losing it, is final. A refused tap is followed by the server's copy of the
        // round.
        let code = error.error;
        if matches!(
            code,
            Unavailable | Internal | NoHello | Flooding | ServerFull
        ) {
            self.disconnect();
        } else if !self.is_connected() || matches!(code, Removed | Replaced) {
            self.connection = Connection::Ended;
            self.cooking = None;
            self.effects.push(RoomClientEffect::Disconnect);
            self.effects
                .push(RoomClientEffect::TurnedAway(error.clone()));
        } else if matches!(code, TooLate | FromTheFuture | RewrittenPast | BadTap) {
            self.were_taps_refused = true;
        } else {
            return false;
        }
        true
    }

    /// Takes the server's copy of the player's round. The page keeps its own copy
    /// if that is the server's plus later taps.
    fn take_kitchen(&mut self, round: u32, starts: f64, code: &str) {
        let Ok(replay) = Replay::from_code(code) else {
            return;
        };
        let were_taps_refused = std::mem::take(&mut self.were_taps_refused);
        if let Some(cooking) = &mut self.cooking {
            if !were_taps_refused && cooking.goes_on_from(&replay) {
                cooking.sent = Some(replay.inputs.len());
                return;
            }
            self.effects
                .push(RoomClientEffect::Kitchen(PlayEffect::Redraw));
            self.effects.push(RoomClientEffect::TapsUndone);
        }
        let round_time = self.now + self.clock_offset - starts;
        self.cooking = Some(RoomRound::new(round, starts, &replay, self.now, round_time));
        self.announced_place = 0;
        self.announced_at = self.now.max(self.now - round_time);
        self.run_kitchen();
    }

    fn announce_place(&mut self, rows: &[Standing], tied: &[usize]) {
        let Some(index) = rows
            .iter()
            .position(|&Standing(seat, ..)| Some(seat) == self.seat)
        else {
            return;
        };
        // Before anyone has served, a place means little.
        let has_anyone_served = rows.iter().any(|&Standing(_, orders, _)| orders > 0);
        let is_due = self.now >= self.announced_at + ANNOUNCE_PLACE_EVERY_MS;
        let place = chefdash_formats::room::place_of_row(index, tied) as usize;
        if self.session().is_some() && has_anyone_served && is_due && place != self.announced_place
        {
            self.announced_place = place;
            self.announced_at = self.now;
            self.effects
                .push(RoomClientEffect::Place(place, rows.len()));
        }
    }
}
