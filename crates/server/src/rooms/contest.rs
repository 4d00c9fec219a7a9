//! A room's races and heats: their start, their standings and their results.

use super::cooking::Cooking;
use super::room::{Chef, Room};
use crate::limits::{
    BREAK_MS, EARLIEST_TAP_MS, LONGEST_ROUND_MS, QUICK_FIELD, SITS_OUT_MS, STANDINGS_MS,
};
use crate::players::{names, secrets};
use crate::{Refusal, Result};
use chefdash_career::progress::AVATARS;
use chefdash_formats::ReplayFile;
use chefdash_formats::room::*;
use chefdash_rules::modes::Stage;
use chefdash_rules::modes::together::party;
use chefdash_rules::round::{Options, Replay, Round};
use chefdash_rules::sim::{self, Player};
use std::cmp::Reverse;

/// Rooms send their standings on multiples of this, so that the node wakes once for many.
const IN_STEP_MS: i64 = 20;

fn draw() -> u32 {
    u32::from_le_bytes(secrets::random())
}

impl Room {
    /// Does all that is due by `now`.
    pub fn tick(&mut self, now: i64) {
        if self.clear_seats(now)
            | self.choose_host(now)
            | self.view_due.take_if(|own| now >= *own).is_some()
        {
            self.show();
        }
        match (self.view.step, self.view.starts) {
            (Step::Round, Some(starts)) => self.follow_round(now, starts),
            (Step::Lobby, Some(starts)) if now >= starts => {
                (self.choices.locked, self.heat) = (true, 0);
                // Their places go to those who fill it up.
                self.chefs.retain(|own| {
                    own.away_since
                        .is_none_or(|since| now < since + COUNTDOWN_MS)
                });
                self.chefs
                    .iter_mut()
                    .for_each(|own| own.is_in = own.playing);
                self.start_round(now);
            }
            (Step::Break, Some(starts)) if now >= starts => self.start_round(now),
            _ => {}
        }
        if now >= self.standings_due() {
            self.send_standings(now);
        }
    }

    /// When to tick next, unless a message comes first. In a round, that is whenever new standings
    /// could be sent.
    pub fn due(&self, now: i64) -> i64 {
        let beat = now + STANDINGS_MS - (now - self.standings_sent).rem_euclid(STANDINGS_MS);
        let next = self.view.starts.and_then(|starts| match self.view.step {
            Step::Round => self
                .cooks()
                .filter_map(|own| own.1.next_move())
                .min()
                .map(|at| starts + i64::from(at.0)),
            _ => Some(starts),
        });
        next.into_iter()
            .chain(self.view_due)
            .chain(self.is_in_round().then_some(beat))
            .fold(self.standings_due(), i64::min)
    }

    fn cooks(&self) -> impl Iterator<Item = (&Chef, &Cooking)> {
        let chefs = self
            .chefs
            .iter()
            .filter(|own| own.is_in && self.is_in_round());
        chefs.filter_map(|own| Some((own, own.cooking.as_ref()?)))
    }

    /// Best first.
    fn ranking(&self) -> Vec<(&Chef, &Cooking)> {
        let mut all = Vec::from_iter(self.cooks());
        all.sort_by_cached_key(|own| Reverse(party::standing(&own.1.round)));
        all
    }

    fn standings_due(&self) -> i64 {
        self.standings_sent
            + match self.is_in_round() {
                true if self.standings_moved => STANDINGS_MS,
                true => ROUND_BEAT_MS,
                false => LOBBY_BEAT_MS,
            }
    }

    fn send_standings(&mut self, now: i64) {
        let row = |(chef, Cooking { round, .. }): (&Chef, &Cooking)| {
            let plate = round.right_layers().iter().map(|own| own.0).collect();
            Standing(chef.seat, round.score().orders(), plate)
        };
        let rows = self.ranking().into_iter().map(row).collect();
        self.send(None, FromRoom::Standings { now, rows });
        (self.standings_sent, self.standings_moved) = (now - now % IN_STEP_MS, false);
    }

    pub(super) fn send_kitchen(&mut self, seat: u32) {
        let replay = self
            .cooks()
            .find(|own| own.0.seat == seat && !own.1.done)
            .map(|own| own.1.round.replay().code());
        if let Some((replay, starts)) = replay.zip(self.view.starts) {
            let round = self.view.round;
            self.send(
                Some(seat),
                FromRoom::Kitchen {
                    round,
                    starts,
                    replay,
                },
            );
        }
    }

    pub(super) fn check_between_matches(&self) -> Result<()> {
        match self.view.step {
            Step::Lobby | Step::Podium => Ok(()),
            Step::Round | Step::Break => Err(Refusal::conflict(
                "match_is_on",
                "wait for this match to end",
            )),
        }
    }

    pub(super) fn start_match(&mut self, now: i64) -> Result<()> {
        self.check_between_matches()?;
        let takes_part = |chef: &Chef| {
            chef.playing
                && chef
                    .away_since
                    .is_none_or(|since| now < since + SITS_OUT_MS)
        };
        if self.chefs.iter().filter(|own| takes_part(own)).count() < 2 {
            return Err(Refusal::conflict(
                "needs_players",
                "a match needs two players",
            ));
        }
        for chef in &mut self.chefs {
            (chef.is_in, chef.cooking) = (takes_part(chef), None);
        }
        (self.heat, self.view.results, self.replays) = Default::default();
        self.start_round(now);
        Ok(())
    }

    fn start_round(&mut self, now: i64) {
        let code = self.choices.levels.get(self.view.level);
        let stage = code
            .and_then(|own| level_of(own))
            .filter(|_| self.is_quick || self.chefs.iter().filter(|own| own.is_in).count() > 1);
        let Some(stage) = stage else {
            return self.end_match(now);
        };
        self.heat += 1;
        let stage = if self.choices.knockout {
            party::heat(&stage, self.heat)
        } else {
            stage
        };
        let seed = if self.is_quick {
            self.fill_up(&stage)
        } else {
            draw()
        };
        let people = self
            .chefs
            .iter()
            .filter(|own| own.is_in && own.origin == Origin::Person);
        for seat in Vec::from_iter(people.map(|own| own.seat)) {
            self.give_kitchen(seat, stage.clone(), seed);
        }
        (self.view.step, self.view.starts) = (Step::Round, Some(now + COUNTDOWN_MS));
        self.view.round += 1;
        self.show();
        for index in 0..self.chefs.len() {
            self.send_kitchen(self.chefs[index].seat);
        }
        self.send_standings(now);
    }

    fn give_kitchen(&mut self, seat: u32, stage: Stage, seed: u32) {
        let assists = self
            .chefs
            .iter()
            .find(|own| own.seat == seat)
            .map(|own| self.assists_of(own));
        if let Some((chef, assists)) = self.chef(seat).zip(assists) {
            let options = Options {
                grid_seed: Some(draw()),
                assists,
                ..Options::seeded(seed)
            };
            (chef.is_in, chef.cooking) = (true, Some(Cooking::live(Round::new(stage, options))));
        }
    }

    /// A player whose phone slept in the lobby comes into the match's first round, with the time
    /// that is left.
    pub(super) fn enter_late(&mut self, seat: u32) {
        let model = self
            .cooks()
            .next()
            .map(|(_, own)| (own.round.stage().clone(), own.round.options().seed));
        let sat_out =
            self.heat == 1 && self.chef(seat).is_some_and(|own| own.playing && !own.is_in);
        if let Some((stage, seed)) = model.filter(|_| sat_out) {
            self.give_kitchen(seat, stage, seed);
        }
    }

    /// Seats a ghost and simulated players in a quick match that is short of people. Gives the
    /// seed of the orders, which is the ghost's.
    fn fill_up(&mut self, stage: &Stage) -> u32 {
        let ghost = self
            .ghost
            .take()
            .and_then(|own| Some((own.name, Replay::from_code(&own.replay).ok()?)));
        let ghost = ghost.filter(|own| own.1.is_on(stage));
        let seed = ghost.as_ref().map_or_else(draw, |own| own.1.options.seed);
        let ghost = ghost.map(|(name, replay)| (Origin::Ghost, name, replay.play()));
        let language = self.language.clone();
        let simulated = [Player::Typical, Player::Novice]
            .into_iter()
            .cycle()
            .map(|player| {
                (
                    Origin::Simulated,
                    names::generated(&language),
                    sim::play(stage, Options::seeded(seed), player, draw()),
                )
            });
        let wanted = QUICK_FIELD.saturating_sub(self.chefs.len());
        for (origin, given_name, round) in ghost.into_iter().chain(simulated).take(wanted) {
            let (cooking, avatar) = (Some(Cooking::scripted(&round)), draw() as u8 % AVATARS);
            self.seat(Chef {
                origin,
                given_name,
                avatar,
                cooking,
                is_in: true,
                ..Chef::default()
            });
        }
        seed
    }

    fn cooking_in(&mut self, seat: u32, round: u32) -> Option<&mut Cooking> {
        let is_on = round == self.view.round;
        self.chef(seat)
            .filter(|own| is_on && own.is_in)?
            .cooking
            .as_mut()
    }

    pub(super) fn take_taps(
        &mut self,
        now: i64,
        seat: u32,
        round: u32,
        from: usize,
        taps: &[Tap],
    ) -> Result<()> {
        let clock = now - self.view.starts.unwrap_or(now);
        let oldest = if now < self.lenient_until {
            0
        } else {
            clock - LATEST_TAP_MS
        };
        self.standings_moved = self.is_in_round();
        let cooking = self.cooking_in(seat, round).filter(|own| !own.done);
        let cooking = cooking.ok_or_else(|| {
            Refusal::invalid("too_late", "this seat is not cooking in that round")
        })?;
        cooking.take(from, taps, oldest..=clock + EARLIEST_TAP_MS)
    }

    pub(super) fn finish_cooking(&mut self, seat: u32, round: u32) {
        if let Some(cooking) = self.cooking_in(seat, round).filter(|own| !own.done) {
            cooking.finish();
            self.unsaved = true;
        }
    }

    fn follow_round(&mut self, now: i64, starts: i64) {
        let (clock, mut is_on) = (now - starts, false);
        let cooks = self.chefs.iter_mut().filter(|own| own.is_in);
        for cooking in cooks.filter_map(|own| own.cooking.as_mut()) {
            self.standings_moved |= cooking.follow_script(clock);
            let closes = i64::from(cooking.ends().0).min(LONGEST_ROUND_MS) + LATEST_TAP_MS;
            is_on |= !cooking.done && (clock < closes || now < self.lenient_until);
        }
        if !is_on {
            self.end_round(now);
        }
    }

    fn end_round(&mut self, now: i64) {
        self.chefs
            .iter_mut()
            .flat_map(|own| &mut own.cooking)
            .for_each(Cooking::finish);
        self.send_standings(now);
        let mut ranking = self.ranking();
        // Someone who has left knocks nobody out.
        ranking.sort_by_key(|own| self.choices.knockout && own.0.key.is_empty());
        let replays = Vec::from_iter(
            ranking
                .iter()
                .map(|(chef, own)| (chef.seat, own.round.replay().code())),
        );
        let survivors = if self.choices.knockout {
            party::survivors(ranking.len())
        } else {
            usize::MAX
        };
        let placing = |(place, (chef, cooking)): (usize, (&Chef, &Cooking))| {
            let (orders, Reverse(last_serve_ms), _) = party::standing(&cooking.round);
            Placing {
                chef: self.seat_of(chef),
                orders,
                last_serve_ms,
                out: place >= survivors,
            }
        };
        let placed = Vec::from_iter(ranking.into_iter().enumerate().map(placing));
        for chef in &mut self.chefs {
            chef.is_in = !chef.key.is_empty()
                && placed
                    .iter()
                    .any(|own| own.chef.seat == chef.seat && !own.out);
        }
        self.view
            .results
            .retain(|own| placed.iter().all(|new| new.chef.seat != own.chef.seat));
        self.view.results.iter_mut().for_each(|own| own.out = true);
        self.view.results.splice(..0, placed);
        self.replays
            .retain(|own| replays.iter().all(|new| new.0 != own.0));
        self.replays.extend(replays);
        self.view.level = (self.view.level + 1) % self.choices.levels.len().max(1);
        if self.choices.knockout && self.chefs.iter().filter(|own| own.is_in).count() > 1 {
            (self.view.step, self.view.starts) = (Step::Break, Some(now + BREAK_MS));
            self.show();
        } else {
            self.end_match(now);
        }
    }

    fn end_match(&mut self, now: i64) {
        self.chefs.iter_mut().for_each(|own| own.is_in = false);
        (self.view.step, self.view.starts) = (Step::Podium, None);
        self.clear_seats(now);
        self.show();
    }
}
