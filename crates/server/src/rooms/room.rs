//! A room and its seats, with no socket and no clock: messages go in with the time, and others
//! come out.

use super::cooking::Cooking;
use crate::limits::{AWAY_HOST_MS, AWAY_SEAT_MS, CHEER_MS, SEATS, STANDINGS_MS};
use crate::players::{names, secrets};
use crate::{Refusal, Result};
use chefdash_career::progress::AVATARS;
use chefdash_formats::room::*;
use chefdash_formats::wire::Ghost;
use chefdash_rules::modes::together::party::LONGEST_CLOCK;
use chefdash_rules::modes::{Stage, campaign};
use chefdash_rules::round::assists::Assists;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Chef {
    pub seat: u32,
    /// Its hash. Empty for one who has left, or is no person.
    pub key: String,
    /// The hash of its first hello's `knock`, until it is known to have its key.
    pub knock: Option<String>,
    pub given_name: String,
    pub typed_name: Option<String>,
    pub avatar: u8,
    pub origin: Origin,
    pub assists: Assists,
    pub playing: bool,
    pub away_since: Option<i64>,
    /// Their latest round in this match.
    pub cooking: Option<Cooking>,
    /// They cook in this round, or in the heat that is next.
    pub is_in: bool,
    #[serde(skip)]
    pub cheered: i64,
}

#[derive(Serialize, Deserialize)]
pub struct Room {
    pub(super) choices: Choices,
    pub(super) chefs: Vec<Chef>,
    /// All but its seats, which come from `chefs`.
    pub(super) view: View,
    /// Whoever hosts it while they are there.
    founder: Option<u32>,
    /// The first player's, for the names that are made up for nobody in particular.
    pub(super) language: String,
    pub(super) is_quick: bool,
    /// A round from a board, for a quick match.
    pub(super) ghost: Option<Ghost>,
    pub(super) seats_taken: u32,
    /// It is not given up before this, though nobody is in it.
    awaited_until: i64,
    /// Of this match, from 1.
    pub(super) heat: u32,
    /// Each seat's last round in this match, as a code. It outlasts the seat.
    pub(super) replays: Vec<(u32, String)>,
    /// When to tell of changes that are in no hurry.
    #[serde(skip)]
    pub(super) view_due: Option<i64>,
    /// After a change of node, a tap of any age is taken until this.
    #[serde(skip)]
    pub(super) lenient_until: i64,
    #[serde(skip)]
    pub(super) standings_sent: i64,
    #[serde(skip)]
    pub(super) standings_moved: bool,
    #[serde(skip)]
    pub(super) unsaved: bool,
    #[serde(skip)]
    outbox: Vec<(Option<u32>, FromRoom)>,
}

impl Room {
    /// With the first three levels of the campaign, which need no teaching.
    pub fn new(now: i64) -> Self {
        Self {
            choices: Choices {
                knockout: false,
                levels: (1..=3).map(campaign::stage).map(level_code).collect(),
                assists: true,
                locked: false,
                typed_names: true,
            },
            chefs: Vec::new(),
            view: View::default(),
            founder: None,
            language: String::new(),
            is_quick: false,
            ghost: None,
            seats_taken: 0,
            awaited_until: now + AWAY_SEAT_MS,
            heat: 0,
            replays: Vec::new(),
            view_due: None,
            lenient_until: 0,
            standings_sent: 0,
            standings_moved: false,
            unsaved: false,
            outbox: Vec::new(),
        }
    }

    /// It has no host and no typed names, and begins by itself at `starts`.
    pub fn quick(stage: Stage, ghost: Option<Ghost>, starts: i64) -> Self {
        let mut room = Self {
            is_quick: true,
            ghost,
            awaited_until: starts,
            ..Self::new(starts)
        };
        (room.choices.levels, room.choices.typed_names) = (vec![level_code(stage)], false);
        room.view.starts = Some(starts);
        room
    }

    /// All that another node needs to go on with it.
    pub fn store(&self) -> Result<String> {
        Ok(serde_json::to_string(self)?)
    }

    /// Nobody is there, until they say hello again.
    pub fn restore(stored: &str, now: i64) -> Result<Self> {
        let mut room: Self = serde_json::from_str(stored)?;
        for chef in room
            .chefs
            .iter_mut()
            .filter(|own| own.origin == Origin::Person)
        {
            chef.away_since.get_or_insert(now);
        }
        room.lenient_until = now + LATEST_TAP_MS;
        Ok(room)
    }

    /// What is to be sent, each to a seat or else to all.
    pub fn take_messages(&mut self) -> Vec<(Option<u32>, FromRoom)> {
        std::mem::take(&mut self.outbox)
    }

    pub fn has_seat(&self, seat: u32) -> bool {
        self.chefs
            .iter()
            .any(|own| own.seat == seat && !own.key.is_empty())
    }

    pub fn is_in_round(&self) -> bool {
        self.view.step == Step::Round
    }

    pub fn is_abandoned(&self, now: i64) -> bool {
        now >= self.awaited_until && self.chefs.iter().all(|own| own.key.is_empty())
    }

    pub(super) fn send(&mut self, to: Option<u32>, message: FromRoom) {
        self.outbox.push((to, message));
    }

    pub(super) fn chef(&mut self, seat: u32) -> Option<&mut Chef> {
        self.chefs.iter_mut().find(|own| own.seat == seat)
    }

    /// The help that a chef gets here.
    pub(super) fn assists_of(&self, chef: &Chef) -> Assists {
        match self.choices.assists {
            true => chef.assists.with_clock_up_to(LONGEST_CLOCK),
            false => Assists::default(),
        }
    }

    pub(super) fn seat_of(&self, chef: &Chef) -> Seat {
        let typed = chef
            .typed_name
            .as_ref()
            .filter(|_| self.choices.typed_names);
        let in_round = chef
            .cooking
            .as_ref()
            .filter(|_| chef.is_in && self.is_in_round());
        Seat {
            seat: chef.seat,
            name: typed.unwrap_or(&chef.given_name).clone(),
            avatar: chef.avatar,
            origin: chef.origin,
            assisted: in_round
                .map_or(self.assists_of(chef), |own| own.round.options().assists)
                .any(),
            playing: chef.playing,
            away: chef.away_since.is_some(),
        }
    }

    /// Tells everyone how the room stands.
    pub(super) fn show(&mut self) {
        let seats = self.chefs.iter().map(|own| self.seat_of(own)).collect();
        self.send(
            None,
            FromRoom::Room(View {
                seats,
                ..self.view.clone()
            }),
        );
        self.unsaved = true;
    }

    /// Gives the seat. A name in `hello` has to have been checked.
    pub fn hello(&mut self, now: i64, mut hello: Hello) -> Result<u32> {
        check_assists(hello.assists)?;
        let knock = (!hello.knock.is_empty()).then(|| secrets::hash(&hello.knock));
        let (seat, key) = match hello.key.take() {
            Some(key) => {
                let hash = secrets::hash(&key);
                let chef = self
                    .chefs
                    .iter_mut()
                    .find(|own| own.key == hash)
                    .ok_or_else(super::unknown_seat)?;
                (chef.away_since, chef.knock, chef.assists) = (None, None, hello.assists);
                let seat = chef.seat;
                self.enter_late(seat);
                (seat, key)
            }
            None => match self
                .chefs
                .iter_mut()
                .find(|own| knock.is_some() && own.knock == knock)
            {
                Some(chef) => {
                    let key = secrets::id();
                    (chef.key, chef.away_since) = (secrets::hash(&key), None);
                    (chef.seat, key)
                }
                None => self.add_seat(hello, knock)?,
            },
        };
        self.send(Some(seat), FromRoom::Seated { seat, key, now });
        self.send(Some(seat), FromRoom::Choices(self.choices.clone()));
        self.choose_host(now);
        self.show();
        self.send_kitchen(seat);
        self.standings_moved = self.is_in_round();
        Ok(seat)
    }

    fn add_seat(&mut self, hello: Hello, knock: Option<String>) -> Result<(u32, String)> {
        if self.choices.locked {
            return Err(Refusal::forbidden("locked", "the room is locked"));
        }
        if self.check_space().is_err() {
            let away = self
                .chefs
                .iter()
                .filter(|own| !own.is_in && Some(own.seat) != self.founder);
            let longest = away
                .filter_map(|own| Some((own.away_since?, own.seat)))
                .min();
            self.chefs
                .retain(|own| longest.is_none_or(|(_, seat)| own.seat != seat));
        }
        self.check_space()?;
        if self.seats_taken == 0 {
            self.language = hello.language.chars().take(8).collect();
        }
        let key = secrets::id();
        let seat = self.seat(Chef {
            key: secrets::hash(&key),
            given_name: names::generated(&hello.language),
            knock,
            typed_name: hello.name,
            avatar: hello.avatar % AVATARS,
            assists: hello.assists,
            ..Chef::default()
        });
        if !self.is_quick {
            self.awaited_until = 0;
            self.founder.get_or_insert(seat);
        }
        Ok((seat, key))
    }

    pub(super) fn seat(&mut self, chef: Chef) -> u32 {
        self.seats_taken += 1;
        self.chefs.push(Chef {
            seat: self.seats_taken,
            playing: true,
            ..chef
        });
        self.seats_taken
    }

    fn check_space(&self) -> Result<()> {
        Refusal::if_full(self.chefs.len() as i64, SEATS, "seats in a room")?;
        self.check_players()
    }

    fn check_players(&self) -> Result<()> {
        let players = self.chefs.iter().filter(|own| own.playing).count();
        Refusal::if_full(players as i64, MAX_PLAYERS as i64, "players in a room")
    }

    /// The seat's socket has closed. It is kept for a while.
    pub fn gone(&mut self, now: i64, seat: u32) {
        if let Some(chef) = self.chef(seat) {
            chef.away_since.get_or_insert(now);
            self.show();
        }
    }

    /// A refusal goes to the seat, and changes nothing else.
    pub fn hear(&mut self, now: i64, seat: u32, message: ToRoom) {
        self.chef(seat).into_iter().for_each(|own| own.knock = None);
        if let Err(refusal) = self.carry_out(now, seat, message) {
            self.send(Some(seat), refusal.into());
            // The client may have taken it for granted.
            self.send_kitchen(seat);
        }
    }

    fn carry_out(&mut self, now: i64, seat: u32, message: ToRoom) -> Result<()> {
        match message {
            ToRoom::Choose(_) | ToRoom::Remove(_) | ToRoom::Start
                if self.view.host != Some(seat) =>
            {
                return Err(Refusal::forbidden("not_host", "only the host can do that"));
            }
            ToRoom::Hello(_) => {
                return Err(Refusal::invalid(
                    "bad_message",
                    "only the first message is a hello",
                ));
            }
            ToRoom::Taps { round, from, taps } => self.take_taps(now, seat, round, from, &taps)?,
            ToRoom::Done { round } => self.finish_cooking(seat, round),
            ToRoom::Ready { playing, assists } => {
                check_assists(assists)?;
                if playing && self.chef(seat).is_some_and(|own| !own.playing) {
                    self.check_players()?;
                }
                self.chef(seat)
                    .into_iter()
                    .for_each(|own| (own.playing, own.assists) = (playing, assists));
                self.view_due.get_or_insert(now + STANDINGS_MS);
            }
            ToRoom::Cheer(cheer) if cheer >= CHEERS => {
                return Err(Refusal::invalid("bad_message", "there is no such cheer"));
            }
            ToRoom::Cheer(cheer) => {
                if let Some(chef) = self.chef(seat).filter(|own| now >= own.cheered + CHEER_MS) {
                    chef.cheered = now;
                    self.send(None, FromRoom::Cheer { seat, cheer });
                }
            }
            ToRoom::Watch(other) => {
                let code = self
                    .replays
                    .iter()
                    .find(|own| own.0 == other)
                    .map(|own| own.1.clone());
                let code = code.ok_or_else(|| {
                    Refusal::unknown("unknown_round", "that seat has no finished round here")
                })?;
                self.send(Some(seat), FromRoom::Replay(code));
            }
            ToRoom::Leave => self.release(now, seat),
            ToRoom::Choose(choices) => self.choose(choices)?,
            ToRoom::Remove(other) if Some(other) == self.founder => {
                return Err(Refusal::forbidden(
                    "not_host",
                    "whoever opened the room cannot be removed",
                ));
            }
            ToRoom::Remove(other) => {
                self.send(
                    Some(other),
                    Refusal::forbidden("removed", "the host has removed this player").into(),
                );
                self.chefs.retain(|own| own.seat != other);
                self.view.results.retain(|own| own.chef.seat != other);
                self.release(now, other);
            }
            ToRoom::Start => self.start_match(now)?,
        }
        Ok(())
    }

    fn choose(&mut self, choices: Choices) -> Result<()> {
        let is_same_game =
            (choices.knockout, &choices.levels) == (self.choices.knockout, &self.choices.levels);
        if !is_same_game {
            self.check_between_matches()?;
            if !(1..=MAX_LEVELS).contains(&choices.levels.len())
                || !choices.levels.iter().all(|own| level_of(own).is_some())
            {
                return Err(Refusal::invalid(
                    "bad_levels",
                    format!(
                        "a room has 1 to {MAX_LEVELS} levels of the campaign, the Tour or a pack, each of at most {MAX_SECONDS} seconds"
                    ),
                ));
            }
            self.view.level = 0;
        }
        self.choices = choices;
        self.send(None, FromRoom::Choices(self.choices.clone()));
        // A name that is no longer allowed leaves the podium too.
        for index in 0..self.view.results.len() {
            let chef = self
                .chefs
                .iter()
                .find(|own| own.seat == self.view.results[index].chef.seat);
            self.view.results[index].chef.name = match chef {
                Some(chef) => self.seat_of(chef).name,
                None if self.choices.typed_names => continue,
                None => names::generated(&self.language),
            };
        }
        self.show();
        Ok(())
    }

    /// What they have served stays on the standings.
    fn release(&mut self, now: i64, seat: u32) {
        self.finish_cooking(seat, self.view.round);
        if let Some(chef) = self.chef(seat) {
            (chef.key, chef.away_since) = (String::new(), Some(now));
        }
        self.clear_seats(now);
        self.choose_host(now);
        self.standings_moved = self.is_in_round();
        self.show();
    }

    /// Frees the seats of those who have left, or been away for long. False if there are none.
    pub(super) fn clear_seats(&mut self, now: i64) -> bool {
        let (before, in_round) = (self.chefs.len(), self.is_in_round());
        self.chefs.retain(|own| {
            let is_kept = |since| !own.key.is_empty() && now < since + AWAY_SEAT_MS;
            in_round && own.is_in || own.away_since.is_none_or(is_kept)
        });
        self.chefs.len() < before
    }

    /// The founder if they are there; else the host stays until they have been away for a moment,
    /// and then it is whoever came first.
    pub(super) fn choose_host(&mut self, now: i64) -> bool {
        let people = || {
            self.chefs
                .iter()
                .filter(|own| !own.key.is_empty() && !self.is_quick)
        };
        let present = || people().filter(|own| own.away_since.is_none());
        let host = people().find(|own| Some(own.seat) == self.view.host);
        let chosen = present()
            .find(|own| Some(own.seat) == self.founder)
            .or(host.filter(|own| {
                own.away_since
                    .is_none_or(|since| now < since + AWAY_HOST_MS)
            }))
            .or(present().next())
            .or(host)
            .map(|own| own.seat);
        std::mem::replace(&mut self.view.host, chosen) != chosen
    }
}

fn check_assists(assists: Assists) -> Result<()> {
    match assists.in_range() {
        true => Ok(()),
        false => Err(Refusal::invalid(
            "bad_message",
            "an assist is out of its range",
        )),
    }
}
