//! Carrying out the messages that seated players send.

use super::Room;
use super::seats::check_assists;
use crate::limits::{CHEER_MS, STANDINGS_MS};
use crate::pack_texts;
use crate::players::names;
use crate::refusal::{Refusal, Result};
use crate::rooms::match_formats::{Format, results};
use chefdash_formats::room::{
    CHEERS, Choices, FromRoom, MAX_LEVEL_BYTES, MAX_LEVELS, MAX_LEVELS_BYTES, MAX_SECONDS, ToRoom,
    level_of, levels_fit,
};
use chefdash_formats::wire::ErrorCode;
use chefdash_rules::modes::together::party::LONGEST_WORD_SECONDS;
use chefdash_rules::round::assists::Assists;

impl Room {
    /// Carries out a seat's message. If the message is refused, the refusal is sent to that seat.
    pub fn handle(&mut self, now: i64, seat: u32, message: ToRoom) {
        if let Some(chef) = self.chef_mut(seat) {
            // A client that sends anything after its hello has received its key.
            chef.knock_hash = None;
        }
        if let Err(refusal) = self.carry_out(now, seat, message) {
            self.refuse(seat, &refusal);
            // The client may already have played a refused tap, so it gets the server's round again.
            self.send_kitchen(seat);
        }
    }

    fn carry_out(&mut self, now: i64, seat: u32, message: ToRoom) -> Result<()> {
        let is_for_host = matches!(
            message,
            ToRoom::Choose(_) | ToRoom::Remove(_) | ToRoom::Start
        );
        if is_for_host && self.view.host != Some(seat) {
            return Err(Refusal::new(
                ErrorCode::NotHost,
                "only the host can do that",
            ));
        }
        match message {
            ToRoom::Hello(_) => {
                return Err(Refusal::new(
                    ErrorCode::BadMessage,
                    "only the first message is a hello",
                ));
            }
            ToRoom::Taps { round, from, taps } => self.take_taps(now, seat, round, from, &taps)?,
            ToRoom::Done { round } => self.finish_cooking(seat, round),
            ToRoom::Ready { playing, assists } => self.set_ready(now, seat, playing, assists)?,
            ToRoom::Cheer(cheer) => self.cheer(now, seat, cheer)?,
            ToRoom::Watch(watched) => self.send_replay(seat, watched)?,
            ToRoom::Leave => self.leave(now, seat),
            ToRoom::Kept { round } => self.forget_word_round(seat, round),
            ToRoom::Choose(choices) => self.choose(choices)?,
            ToRoom::Remove(removed) => self.remove(now, removed)?,
            ToRoom::Start => self.start_match(now)?,
        }
        Ok(())
    }

    fn set_ready(
        &mut self,
        now: i64,
        seat: u32,
        wants_to_play: bool,
        assists: Assists,
    ) -> Result<()> {
        check_assists(assists)?;
        if wants_to_play && self.chef(seat).is_some_and(|chef| !chef.wants_to_play) {
            self.check_one_more_player()?;
        }
        if let Some(chef) = self.chef_mut(seat) {
            chef.wants_to_play = wants_to_play;
            chef.assists = assists;
        }
        self.transient.view_due.get_or_insert(now + STANDINGS_MS);
        Ok(())
    }

    fn cheer(&mut self, now: i64, seat: u32, cheer: u8) -> Result<()> {
        if cheer >= CHEERS {
            return Err(Refusal::new(
                ErrorCode::BadMessage,
                "there is no such cheer",
            ));
        }
        if let Some(chef) = self.chef_mut(seat)
            && now >= chef.last_cheer + CHEER_MS
        {
            chef.last_cheer = now;
            self.send_to_all(FromRoom::Cheer { seat, cheer });
        }
        Ok(())
    }

    fn send_replay(&mut self, seat: u32, watched: u32) -> Result<()> {
        let Some((_, code)) = self.replays.iter().find(|(cook, _)| *cook == watched) else {
            return Err(Refusal::new(
                ErrorCode::UnknownRound,
                "that seat has no finished round here",
            ));
        };
        self.send_to(seat, FromRoom::Replay(code.clone()));
        Ok(())
    }

    fn remove(&mut self, now: i64, seat: u32) -> Result<()> {
        // While the founder is away, another player is the host and may remove the founder's seat.
        // The founder's key still lets them back in.
        if Some(seat) == self.founder && self.view.host == self.founder {
            return Err(Refusal::new(
                ErrorCode::NotHost,
                "whoever opened the room cannot be removed",
            ));
        }
        self.refuse(
            seat,
            &Refusal::new(ErrorCode::Removed, "the host has removed this player"),
        );
        self.chefs.retain(|chef| chef.seat != seat);
        self.view
            .results
            .retain(|placing| placing.chef.seat != seat);
        results::renumber(&mut self.view.results);
        self.leave(now, seat);
        Ok(())
    }

    fn choose(&mut self, choices: Choices) -> Result<()> {
        if choices.knockout && choices.cup {
            let message = "a match is either a knockout or a cup";
            return Err(Refusal::new(ErrorCode::BadMessage, message));
        }
        let format = Format::chosen_by(&choices);
        if !format.is_same_kind(&self.format) || choices.levels != self.choices.levels {
            self.check_between_matches()?;
            check_levels(&choices.levels)?;
            self.format = format;
            self.view.level = 0;
        }
        self.choices = choices;
        self.send_to_all(FromRoom::Choices(self.choices.clone()));
        self.refresh_names_in_results();
        self.publish_view();
        Ok(())
    }

    /// When the host turns typed names off, this takes them off the podium too.
    fn refresh_names_in_results(&mut self) {
        let mut results = std::mem::take(&mut self.view.results);
        for placing in &mut results {
            if let Some(chef) = self.chef(placing.chef.seat) {
                placing.chef.name = self.describe(chef).name;
            } else if !self.choices.typed_names {
                placing.chef.name = names::generated(&self.language);
            }
        }
        self.view.results = results;
    }
}

fn check_levels(codes: &[String]) -> Result<()> {
    if !levels_fit(codes) {
        let message = format!(
            "a level's code has at most {MAX_LEVEL_BYTES} bytes, and all of them {MAX_LEVELS_BYTES}"
        );
        return Err(Refusal::new(ErrorCode::BadLevels, message));
    }
    if (1..=MAX_LEVELS).contains(&codes.len())
        && let Some(stages) = codes
            .iter()
            .map(|code| level_of(code))
            .collect::<Option<Vec<_>>>()
    {
        return stages
            .iter()
            .try_for_each(|stage| pack_texts::check_level(&stage.level));
    }
    let message = format!(
        "a room has 1 to {MAX_LEVELS} levels of the campaign, the Tour or a pack, each of at most {MAX_SECONDS} seconds, or {LONGEST_WORD_SECONDS} for words"
    );
    Err(Refusal::new(ErrorCode::BadLevels, message))
}
