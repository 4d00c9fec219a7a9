//! What a room tells its founder after a round of words, which the class report is made from.
//!
//! A guest who stands in as the host never gets it. The room keeps each round until the founder's
//! device has stored it, so a founder whose phone was asleep loses nothing.

use super::Room;
use chefdash_formats::room::{
    FromRoom, MAX_LEVELS, MAX_LEVELS_BYTES, MISSED, NOT_REACHED, PupilResults, RIGHT, WordRound,
    level_code,
};
use chefdash_rules::modes::words::WordResult;
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct WordRounds {
    since: Option<i64>,
    /// The rounds that the founder has yet to store, oldest first.
    waiting: Vec<WordRound>,
}

impl WordRounds {
    pub fn is_unused(&self) -> bool {
        self.since.is_none()
    }

    /// Adds a round, and forgets the oldest ones once they are more than one whole cup can leave.
    fn add(&mut self, round: WordRound) {
        self.waiting.push(round);
        let bytes =
            |rounds: &[WordRound]| rounds.iter().map(|round| round.level.len()).sum::<usize>();
        while self.waiting.len() > MAX_LEVELS || bytes(&self.waiting) > MAX_LEVELS_BYTES {
            self.waiting.remove(0);
        }
    }
}

fn letter(result: WordResult) -> char {
    match result {
        WordResult::RightFirstTime => RIGHT,
        WordResult::Missed => MISSED,
        WordResult::NotReached => NOT_REACHED,
    }
}

impl Room {
    /// Notes the round that is ending, if it is one of words, and sends it to the founder.
    pub(super) fn report_word_round(&mut self, now: i64) {
        let stage = self
            .cooking_chefs()
            .map(|(_, cooking)| cooking.round.stage())
            .next();
        let (Some(stage), Some(founder)) = (
            stage.filter(|stage| stage.level.words.is_some()),
            self.founder,
        ) else {
            return;
        };
        let pupils = self.cooking_chefs().map(|(chef, cooking)| PupilResults {
            seat: chef.seat,
            name: self.describe(chef).name,
            results: cooking
                .round
                .word_results()
                .into_iter()
                .map(letter)
                .collect(),
        });
        let round = WordRound {
            since: self.word_rounds.since.unwrap_or(now),
            round: self.view.round,
            level: level_code(stage.clone()),
            pupils: pupils.collect(),
        };
        self.word_rounds.since = Some(round.since);
        self.word_rounds.add(round.clone());
        self.send_to(founder, FromRoom::WordRound(round));
    }

    /// Sends the oldest round that is waiting, if `seat` is the founder's. The next one follows when
    /// this one has been stored, so that they never fill the socket's buffer.
    pub(super) fn send_waiting_word_round(&mut self, seat: u32) {
        if let Some(round) = self
            .word_rounds
            .waiting
            .first()
            .filter(|_| self.founder == Some(seat))
        {
            self.send_to(seat, FromRoom::WordRound(round.clone()));
        }
    }

    pub(super) fn forget_word_round(&mut self, seat: u32, number: u32) {
        let waiting = &mut self.word_rounds.waiting;
        let place = waiting.iter().position(|round| round.round == number);
        if let Some(place) = place.filter(|_| self.founder == Some(seat)) {
            waiting.remove(place);
            self.mark_needs_saving();
            self.send_waiting_word_round(seat);
        }
    }
}
