//! Running a match's rounds as its format directs: starting one, taking its taps, and ending it.

use super::Room;
use super::chef::Chef;
use super::cooking::Cooking;
use crate::limits::{EARLIEST_TAP_MS, SITS_OUT_MS};
use crate::refusal::{Refusal, Result};
use crate::rooms::match_formats::{Cook, FinishedRound, NextRound, StandIn, results};
use crate::secrets;
use chefdash_career::progress::AVATARS;
use chefdash_formats::ReplayFile;
use chefdash_formats::room::{
    COUNTDOWN_MS, FromRoom, LATEST_TAP_MS, Origin, Placing, Step, Tap, level_of,
};
use chefdash_formats::wire::ErrorCode;
use chefdash_rules::modes::Stage;
use chefdash_rules::modes::together::party;
use chefdash_rules::round::{Options, Round};
use std::cmp::Reverse;

/// Lists the chefs who are in the match, in the form that a format ranks.
pub(super) fn cooks_among(chefs: &[Chef]) -> Vec<Cook<'_>> {
    let in_match = chefs.iter().filter(|chef| chef.is_in_match);
    let cooks = in_match.filter_map(|chef| {
        Some(Cook {
            id: chef.seat,
            round: &chef.cooking.as_ref()?.round,
            has_left: !chef.has_key(),
        })
    });
    cooks.collect()
}

impl Room {
    /// The chefs of the current round. There are none between rounds.
    pub(super) fn cooking_chefs(&self) -> impl Iterator<Item = (&Chef, &Cooking)> {
        let in_round = self
            .chefs
            .iter()
            .filter(|chef| chef.is_in_match && self.is_in_round());
        in_round.filter_map(|chef| Some((chef, chef.cooking.as_ref()?)))
    }

    fn count_in_match(&self) -> usize {
        self.chefs.iter().filter(|chef| chef.is_in_match).count()
    }

    pub(super) fn check_between_matches(&self) -> Result<()> {
        match self.view.step {
            Step::Lobby | Step::Podium => Ok(()),
            Step::Round | Step::Break => Err(Refusal::new(
                ErrorCode::MatchIsOn,
                "wait for this match to end",
            )),
        }
    }

    /// Starts a match because the host has asked for one.
    pub(super) fn start_match(&mut self, now: i64) -> Result<()> {
        self.check_between_matches()?;
        let takes_part =
            |chef: &Chef| chef.wants_to_play && !chef.has_been_away_for(SITS_OUT_MS, now);
        let people = self.chefs.iter().filter(|chef| takes_part(chef)).count();
        if people < self.format.fewest_people() {
            return Err(Refusal::new(
                ErrorCode::NeedsPlayers,
                "a match needs two players",
            ));
        }
        for chef in &mut self.chefs {
            chef.is_in_match = takes_part(chef);
            chef.cooking = None;
        }
        self.round_in_match = 0;
        self.view.results.clear();
        self.replays.clear();
        self.start_round(now);
        Ok(())
    }

    /// Starts the match of a room that was opened with a starting time, and locks the room.
    pub(super) fn start_scheduled_match(&mut self, now: i64) {
        self.choices.locked = true;
        // Whoever has been away for longer than a countdown loses their seat to a stand-in.
        self.chefs
            .retain(|chef| !chef.has_been_away_for(COUNTDOWN_MS, now));
        for chef in &mut self.chefs {
            chef.is_in_match = chef.wants_to_play;
        }
        self.round_in_match = 0;
        self.start_round(now);
    }

    pub(super) fn start_round(&mut self, now: i64) {
        self.drop_those_who_left();
        if self.count_in_match() < self.format.fewest_people() {
            return self.end_match(now);
        }
        let code = self.choices.levels.get(self.view.level);
        let Some(stage) = code.and_then(|code| level_of(code)) else {
            return self.end_match(now);
        };
        self.round_in_match += 1;
        let plan = self.format.plan_round(NextRound {
            stage: party::with_time_limit(stage),
            number: self.round_in_match,
            seats: self.chefs.len(),
            language: &self.language,
        });
        let length_ms = i64::from(plan.stage.level.base_time().0);
        let people = self
            .chefs
            .iter()
            .filter(|chef| chef.is_in_match && chef.origin == Origin::Person);
        let seats = Vec::from_iter(people.map(|chef| chef.seat));
        for &seat in &seats {
            self.start_cooking(seat, plan.stage.clone(), plan.seed);
        }
        for stand_in in plan.stand_ins {
            self.add_stand_in(stand_in);
        }
        self.view.step = Step::Round;
        self.view.starts = Some(now + COUNTDOWN_MS);
        self.view.ends = Some(now + COUNTDOWN_MS + length_ms);
        self.view.round += 1;
        self.publish_view();
        for seat in seats {
            self.send_kitchen(seat);
        }
        self.send_standings(now);
    }

    fn start_cooking(&mut self, seat: u32, stage: Stage, seed: u32) {
        let Some(assists) = self.chef(seat).map(|chef| self.assists_of(chef)) else {
            return;
        };
        let options = Options {
            grid_seed: Some(secrets::random_u32()),
            assists,
            ..Options::seeded(seed)
        };
        if let Some(chef) = self.chef_mut(seat) {
            chef.is_in_match = true;
            chef.cooking = Some(Cooking::live(Round::new(stage, options)));
        }
    }

    fn add_stand_in(
        &mut self,
        StandIn {
            origin,
            name,
            round,
        }: StandIn,
    ) {
        self.add_chef(Chef {
            origin,
            given_name: name,
            avatar: secrets::random_u32() as u8 % AVATARS,
            cooking: Some(Cooking::scripted(&round)),
            is_in_match: true,
            ..Chef::default()
        });
    }

    /// Lets a player whose phone slept in the lobby join the first round, with the time that is left.
    pub(super) fn join_first_round_late(&mut self, seat: u32) {
        let was_left_out = self
            .chef(seat)
            .is_some_and(|chef| chef.wants_to_play && !chef.is_in_match);
        if self.round_in_match != 1 || !was_left_out {
            return;
        }
        let Some((_, Cooking { round, .. })) = self.cooking_chefs().next() else {
            return;
        };
        let (stage, seed) = (round.stage().clone(), round.options().seed);
        self.start_cooking(seat, stage, seed);
    }

    /// Sends a seat its round as the server has it, if the seat is still cooking.
    pub(super) fn send_kitchen(&mut self, seat: u32) {
        let found = self.cooking_chefs().find(|(chef, _)| chef.seat == seat);
        if let Some((_, cooking)) = found
            && !cooking.done
            && let Some(starts) = self.view.starts
        {
            let (round, replay) = (self.view.round, cooking.round.replay().code());
            self.send_to(
                seat,
                FromRoom::Kitchen {
                    round,
                    starts,
                    replay,
                },
            );
        }
    }

    fn unfinished_cooking(&mut self, seat: u32, round: u32) -> Option<&mut Cooking> {
        if round != self.view.round {
            return None;
        }
        let chef = self.chef_mut(seat).filter(|chef| chef.is_in_match)?;
        chef.cooking.as_mut().filter(|cooking| !cooking.done)
    }

    pub(super) fn take_taps(
        &mut self,
        now: i64,
        seat: u32,
        round: u32,
        from: usize,
        taps: &[Tap],
    ) -> Result<()> {
        let round_ms = now - self.view.starts.unwrap_or(now);
        let oldest_ms = if now < self.transient.lenient_until {
            0
        } else {
            round_ms - LATEST_TAP_MS
        };
        self.note_standings_changed();
        let Some(cooking) = self.unfinished_cooking(seat, round) else {
            return Err(Refusal::new(
                ErrorCode::TooLate,
                "this seat is not cooking in that round",
            ));
        };
        cooking.take_taps(from, taps, oldest_ms..=round_ms + EARLIEST_TAP_MS)
    }

    pub(super) fn finish_cooking(&mut self, seat: u32, round: u32) {
        if let Some(cooking) = self.unfinished_cooking(seat, round) {
            cooking.finish();
            self.mark_needs_saving();
        }
    }

    pub(super) fn end_round(&mut self, now: i64) {
        for cooking in self.chefs.iter_mut().flat_map(|chef| &mut chef.cooking) {
            cooking.finish();
        }
        self.send_standings(now);
        self.report_word_round(now);
        let placings = self.rank_round();
        for chef in &mut self.chefs {
            let has_survived = |placing: &Placing| placing.chef.seat == chef.seat && !placing.out;
            chef.is_in_match = chef.has_key() && placings.iter().any(has_survived);
        }
        let finished = FinishedRound {
            number: self.round_in_match,
            levels: self.choices.levels.len(),
            cooks: placings.len(),
            people_left: self.count_in_match(),
        };
        let earlier = std::mem::take(&mut self.view.results);
        self.view.results = self.format.add_round(earlier, placings);
        self.view.level = (self.view.level + 1) % self.choices.levels.len().max(1);
        self.view.ends = None;
        if self.format.has_another_round(finished) {
            self.view.step = Step::Break;
            self.view.starts = Some(now + self.format.break_ms());
            self.publish_view();
        } else {
            self.end_match(now);
        }
    }

    /// Returns the placings of the finished round, best first, and keeps each cook's replay.
    fn rank_round(&mut self) -> Vec<Placing> {
        let ranking = self.format.rank(cooks_among(&self.chefs));
        let mut placings = Vec::new();
        for (index, cook) in ranking.cooks.iter().enumerate() {
            self.replays.retain(|(seat, _)| *seat != cook.id);
            self.replays.push((cook.id, cook.round.replay().code()));
            let (orders, Reverse(last_serve_ms), _) = party::standing(cook.round);
            if let Some(chef) = self.chef(cook.id) {
                placings.push(Placing {
                    chef: self.describe(chef),
                    place: ranking.places[index],
                    round_in_match: self.round_in_match,
                    orders,
                    last_serve_ms,
                    out: index >= ranking.survivors,
                    points: None,
                });
            }
        }
        placings
    }

    /// During a break, marks whoever has left the room as out, so that they cannot win the match.
    pub(super) fn drop_those_who_left(&mut self) {
        if self.view.step != Step::Break {
            return;
        }
        for placing in &mut self.view.results {
            let is_still_in = |chef: &Chef| chef.seat == placing.chef.seat && chef.is_in_match;
            placing.out = !self.chefs.iter().any(is_still_in);
        }
        results::renumber(&mut self.view.results);
    }

    fn end_match(&mut self, now: i64) {
        for chef in &mut self.chefs {
            chef.is_in_match = false;
        }
        self.view.step = Step::Podium;
        self.view.starts = None;
        self.free_vacated_seats(now);
        self.publish_view();
    }
}
