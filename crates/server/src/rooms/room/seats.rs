//! Who is in a room: taking a seat, coming back to it, losing it, and being the host.

use super::Room;
use super::chef::Chef;
use crate::limits::{AWAY_HOST_MS, AWAY_SEAT_MS, SEATS};
use crate::players::names;
use crate::players::namesakes::TakenNames;
use crate::refusal::{Refusal, Result};
use crate::secrets;
use chefdash_career::progress::AVATARS;
use chefdash_formats::room::{FromRoom, Hello, MAX_PLAYERS, VERSION};
use chefdash_formats::wire::ErrorCode;
use chefdash_rules::round::assists::Assists;

/// A seat, and the key with which its player gets it back.
struct SeatAndKey {
    seat: u32,
    key: String,
}

pub fn check_hello_version(version: u32) -> Result<()> {
    if version > VERSION {
        let message = "the game is from a newer ChefDash than this server";
        return Err(Refusal::new(ErrorCode::NewerRoom, message));
    }
    Ok(())
}

pub(super) fn check_assists(assists: Assists) -> Result<()> {
    if !assists.in_range() {
        return Err(Refusal::new(
            ErrorCode::BadMessage,
            "an assist is out of its range",
        ));
    }
    Ok(())
}

impl Room {
    /// Seats a player, and returns their seat. The caller must have checked the hello's name.
    pub fn hello(&mut self, now: i64, mut hello: Hello) -> Result<u32> {
        check_hello_version(hello.version)?;
        check_assists(hello.assists)?;
        let SeatAndKey { seat, key } = if let Some(key) = hello.key.take() {
            self.return_to_seat(key, hello.assists)?
        } else if let Some(seated) = self.repeat_first_hello(&hello.knock) {
            seated
        } else if let Some(key) = hello.former_key.take_if(|key| self.has_seat_for(key)) {
            // The message in which the player gave up this seat never arrived.
            self.return_to_seat(key, hello.assists)?
        } else {
            self.take_new_seat(hello)?
        };
        if Some(seat) == self.founder {
            self.founder_key_hash = Some(secrets::hash(&key));
        }
        self.send_to(seat, FromRoom::Seated { seat, key, now });
        self.send_to(seat, FromRoom::Choices(self.choices.clone()));
        self.update_host(now);
        self.publish_view();
        self.send_kitchen(seat);
        self.send_waiting_word_round(seat);
        self.note_standings_changed();
        Ok(seat)
    }

    fn has_seat_for(&self, key: &str) -> bool {
        let hash = secrets::hash(key);
        self.chefs.iter().any(|chef| chef.key_hash == hash)
    }

    fn return_to_seat(&mut self, key: String, assists: Assists) -> Result<SeatAndKey> {
        let hash = secrets::hash(&key);
        let chef = self.chefs.iter_mut().find(|chef| chef.key_hash == hash);
        let chef = chef.ok_or_else(Refusal::unknown_seat)?;
        chef.away_since = None;
        chef.knock_hash = None;
        chef.assists = assists;
        let seat = chef.seat;
        self.join_first_round_late(seat);
        Ok(SeatAndKey { seat, key })
    }

    /// Gives a new key to a player who was seated before, but never received the answer.
    fn repeat_first_hello(&mut self, knock: &str) -> Option<SeatAndKey> {
        let hash = Some(knock_hash(knock)?);
        let chef = self.chefs.iter_mut().find(|chef| chef.knock_hash == hash)?;
        let key = secrets::id();
        chef.key_hash = secrets::hash(&key);
        chef.away_since = None;
        Some(SeatAndKey {
            seat: chef.seat,
            key,
        })
    }

    fn take_new_seat(&mut self, hello: Hello) -> Result<SeatAndKey> {
        let former_key_hash = hello.former_key.as_ref().map(secrets::hash);
        let is_founder = former_key_hash.is_some() && former_key_hash == self.founder_key_hash;
        if self.choices.locked && !is_founder {
            return Err(Refusal::new(ErrorCode::Locked, "the room is locked"));
        }
        // If the room has all its players, the founder still gets back in, and watches.
        let only_watches = is_founder && self.check_one_more_player().is_err();
        if self.check_free_seat(only_watches).is_err() {
            self.free_longest_away_seat();
        }
        self.check_free_seat(only_watches)?;
        if self.last_seat == 0 {
            self.language = hello.language.chars().take(8).collect();
        }
        let key = secrets::id();
        let seat = self.add_chef(Chef {
            key_hash: secrets::hash(&key),
            knock_hash: knock_hash(&hello.knock),
            given_name: names::generated(&hello.language),
            typed_name: hello.name,
            avatar: hello.avatar % AVATARS,
            assists: hello.assists,
            ..Chef::default()
        });
        if only_watches && let Some(chef) = self.chef_mut(seat) {
            chef.wants_to_play = false;
        }
        if self.format.has_host() {
            self.awaited_until = 0;
            if is_founder || self.founder.is_none() {
                self.founder = Some(seat);
            }
        }
        Ok(SeatAndKey { seat, key })
    }

    /// Frees the seat of whoever has been away longest, unless they are in a match or the founder.
    fn free_longest_away_seat(&mut self) {
        let candidates = self
            .chefs
            .iter()
            .filter(|chef| !chef.is_in_match && Some(chef.seat) != self.founder);
        let away = candidates.filter_map(|chef| Some((chef.away_since?, chef.seat)));
        if let Some((_, seat)) = away.min() {
            self.chefs.retain(|chef| chef.seat != seat);
        }
    }

    /// Returns the names of everyone who has a seat or is in the results.
    fn taken_names(&self) -> TakenNames {
        let typed = self.chefs.iter().flat_map(|chef| &chef.typed_name);
        let given = self.chefs.iter().map(|chef| &chef.given_name);
        let placed = self.view.results.iter().map(|placing| &placing.chef.name);
        TakenNames::of(typed.chain(given).chain(placed))
    }

    /// Gives the chef the next seat and a name that nobody else here has. Returns the seat's number.
    pub(super) fn add_chef(&mut self, mut chef: Chef) -> u32 {
        let mut taken = self.taken_names();
        chef.typed_name = chef.typed_name.map(|name| taken.take(&name));
        chef.given_name = taken.take(&chef.given_name);
        self.last_seat += 1;
        self.chefs.push(Chef {
            seat: self.last_seat,
            wants_to_play: true,
            ..chef
        });
        self.last_seat
    }

    fn check_free_seat(&self, only_watches: bool) -> Result<()> {
        Refusal::if_over(self.chefs.len() as i64 + 1, SEATS, "seats in a room")?;
        if only_watches {
            return Ok(());
        }
        self.check_one_more_player()
    }

    pub(super) fn check_one_more_player(&self) -> Result<()> {
        let players = self.chefs.iter().filter(|chef| chef.wants_to_play).count();
        Refusal::if_over(players as i64 + 1, MAX_PLAYERS as i64, "players in a room")
    }

    pub fn has_seat(&self, seat: u32) -> bool {
        self.chef(seat).is_some_and(Chef::has_key)
    }

    /// Notes that the seat's socket has closed. The seat is kept for a while.
    pub fn mark_away(&mut self, now: i64, seat: u32) {
        if let Some(chef) = self.chef_mut(seat) {
            chef.away_since.get_or_insert(now);
            self.publish_view();
        }
    }

    /// Gives up a seat for good. What its chef has served in this round stays in the standings.
    pub(super) fn leave(&mut self, now: i64, seat: u32) {
        self.finish_cooking(seat, self.view.round);
        if let Some(chef) = self.chef_mut(seat) {
            chef.key_hash.clear();
            chef.away_since = Some(now);
        }
        self.free_vacated_seats(now);
        self.drop_those_who_left();
        self.update_host(now);
        self.note_standings_changed();
        self.publish_view();
    }

    /// Frees the seats of those who have left or have been away for too long, unless they are in
    /// the current round. Returns whether it freed any.
    pub(super) fn free_vacated_seats(&mut self, now: i64) -> bool {
        let (count_before, is_in_round) = (self.chefs.len(), self.is_in_round());
        self.chefs.retain(|chef| {
            let has_left = chef.away_since.is_some() && !chef.has_key();
            let is_vacated = has_left || chef.has_been_away_for(AWAY_SEAT_MS, now);
            !is_vacated || (is_in_round && chef.is_in_match)
        });
        self.chefs.len() < count_before
    }

    /// Picks the host, and returns whether that changed anything.
    ///
    /// The founder is the host whenever they are connected. Otherwise the current host stays until
    /// they have been away for a moment, and then the earliest connected player takes over.
    pub(super) fn update_host(&mut self, now: i64) -> bool {
        if !self.format.has_host() {
            return false;
        }
        let people = || self.chefs.iter().filter(|chef| chef.has_key());
        let connected = || people().filter(|chef| chef.away_since.is_none());
        let current = people().find(|chef| Some(chef.seat) == self.view.host);
        let host = connected()
            .find(|chef| Some(chef.seat) == self.founder)
            .or(current.filter(|chef| !chef.has_been_away_for(AWAY_HOST_MS, now)))
            .or(connected().next())
            .or(current)
            .map(|chef| chef.seat);
        std::mem::replace(&mut self.view.host, host) != host
    }
}

fn knock_hash(knock: &str) -> Option<String> {
    (!knock.is_empty()).then(|| secrets::hash(knock))
}
