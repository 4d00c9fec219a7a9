//! A room as a value. It has no socket and no clock: messages go in with the time, and others come out.

mod chef;
mod commands;
mod cooking;
mod rounds;
mod seats;
mod stored;
mod timers;
mod word_rounds;

pub use seats::check_hello_version;

use super::match_formats::{Format, QuickMatch};
use crate::limits::AWAY_SEAT_MS;
use crate::refusal::Refusal;
use chef::Chef;
use chefdash_formats::room::{Choices, FromRoom, Seat, Step, View, level_code};
use chefdash_formats::wire::Ghost;
use chefdash_rules::modes::together::party::LONGEST_CLOCK;
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::assists::Assists;
use serde::{Deserialize, Serialize};
use word_rounds::WordRounds;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recipient {
    Everyone,
    Seat(u32),
}

impl Recipient {
    pub fn includes(self, seat: u32) -> bool {
        self == Self::Everyone || self == Self::Seat(seat)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Room {
    format: Format,
    choices: Choices,
    chefs: Vec<Chef>,
    /// What the players are shown, except for the seats and the round's number in its match, which
    /// are filled in when the view is sent.
    view: View,
    /// The latest seat of the founder. The founder is the first player to enter the room, and is
    /// the host whenever they are connected.
    founder: Option<u32>,
    /// The hash of the founder's latest key. It outlasts their seat, so that they can come back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    founder_key_hash: Option<String>,
    /// The first player's language, in which names are made up for stand-ins and former players.
    language: String,
    /// The number of the seat that was given out last. A number is never used twice.
    #[serde(rename = "seats_taken")]
    last_seat: u32,
    /// The room stays open until this time even if nobody is in it.
    awaited_until: i64,
    /// The number of the current round in its match, counted from 1.
    #[serde(rename = "heat")]
    round_in_match: u32,
    /// Each seat with the code of its last round in this match. A replay outlasts its seat.
    replays: Vec<(u32, String)>,
    #[serde(default, skip_serializing_if = "WordRounds::is_unused")]
    word_rounds: WordRounds,
    #[serde(skip)]
    transient: Transient,
}

/// The state of a room that is not stored, and so starts afresh on another node.
#[derive(Default)]
struct Transient {
    outbox: Vec<(Recipient, FromRoom)>,
    /// When to send the view because of changes that were not urgent.
    view_due: Option<i64>,
    /// After the room has moved to this node, a tap of any age is accepted until this time.
    lenient_until: i64,
    standings_sent: i64,
    have_standings_changed: bool,
    needs_saving: bool,
}

impl Room {
    /// Opens a room for races on the first three levels of the campaign, which need no teaching.
    pub fn new(now: i64) -> Self {
        let choices = Choices {
            knockout: false,
            cup: false,
            levels: (1..=3).map(campaign::stage).map(level_code).collect(),
            assists: true,
            locked: false,
            typed_names: true,
            podium_only: false,
        };
        Self {
            format: Format::chosen_by(&choices),
            choices,
            chefs: Vec::new(),
            view: View::default(),
            founder: None,
            founder_key_hash: None,
            language: String::new(),
            last_seat: 0,
            awaited_until: now + AWAY_SEAT_MS,
            round_in_match: 0,
            replays: Vec::new(),
            word_rounds: WordRounds::default(),
            transient: Transient::default(),
        }
    }

    /// Opens a room for a quick match, which shows no typed names and begins by itself at `starts`.
    pub fn quick(stage: Stage, ghost: Option<Ghost>, starts: i64) -> Self {
        let mut room = Self::new(starts);
        room.format = Format::QuickMatch(QuickMatch { ghost });
        room.awaited_until = starts;
        room.choices.levels = vec![level_code(stage)];
        room.choices.typed_names = false;
        room.view.starts = Some(starts);
        room
    }

    /// Takes the messages that are waiting to be sent.
    pub fn take_messages(&mut self) -> Vec<(Recipient, FromRoom)> {
        std::mem::take(&mut self.transient.outbox)
    }

    /// Whether the room has changed since the last call, and so has to be stored again.
    pub fn take_needs_saving(&mut self) -> bool {
        std::mem::take(&mut self.transient.needs_saving)
    }

    pub fn mark_needs_saving(&mut self) {
        self.transient.needs_saving = true;
    }

    pub fn is_in_round(&self) -> bool {
        self.view.step == Step::Round
    }

    pub fn is_abandoned(&self, now: i64) -> bool {
        now >= self.awaited_until && !self.chefs.iter().any(Chef::has_key)
    }

    pub fn refuse(&mut self, seat: u32, refusal: &Refusal) {
        self.send_to(seat, FromRoom::Refused(refusal.to_wire()));
    }

    fn send_to(&mut self, seat: u32, message: FromRoom) {
        self.transient.outbox.push((Recipient::Seat(seat), message));
    }

    fn send_to_all(&mut self, message: FromRoom) {
        self.transient.outbox.push((Recipient::Everyone, message));
    }

    fn chef(&self, seat: u32) -> Option<&Chef> {
        self.chefs.iter().find(|chef| chef.seat == seat)
    }

    fn chef_mut(&mut self, seat: u32) -> Option<&mut Chef> {
        self.chefs.iter_mut().find(|chef| chef.seat == seat)
    }

    /// The assists that a chef gets, as far as this room allows them.
    fn assists_of(&self, chef: &Chef) -> Assists {
        if self.choices.assists {
            chef.assists.with_clock_up_to(LONGEST_CLOCK)
        } else {
            Assists::default()
        }
    }

    /// Describes a chef as the other players see them.
    fn describe(&self, chef: &Chef) -> Seat {
        let name = match &chef.typed_name {
            Some(typed) if self.choices.typed_names => typed,
            _ => &chef.given_name,
        };
        let assists = match &chef.cooking {
            Some(cooking) if chef.is_in_match && self.is_in_round() => {
                cooking.round.options().assists
            }
            _ => self.assists_of(chef),
        };
        Seat {
            seat: chef.seat,
            name: name.clone(),
            avatar: chef.avatar,
            origin: chef.origin,
            assisted: assists.any(),
            playing: chef.wants_to_play,
            away: chef.away_since.is_some(),
        }
    }

    /// Sends everyone the view. Every change that players can see ends here, so the room is saved too.
    fn publish_view(&mut self) {
        let seats = self.chefs.iter().map(|chef| self.describe(chef)).collect();
        self.send_to_all(FromRoom::Room(View {
            seats,
            round_in_match: self.round_in_match,
            ..self.view.clone()
        }));
        self.mark_needs_saving();
    }
}
