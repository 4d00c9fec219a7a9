//! A class report: how each pupil did with each word, over all of a room's rounds. It is stored on the
//! device of whoever opened the room.

use crate::room::{MISSED, RIGHT, WordRound, level_of};
use chefdash_rules::content::words::Word;
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassReport {
    format: u32,
    /// The room's code.
    pub code: String,
    /// The Unix time in milliseconds at which the first round ended.
    pub since: i64,
    pub rounds: Vec<WordRound>,
}

#[derive(Debug, Default, PartialEq)]
pub struct ReportTable {
    pub pupils: Vec<String>,
    /// The words that somebody got to, with the most missed first.
    pub rows: Vec<ReportRow>,
}

#[derive(Debug, PartialEq)]
pub struct ReportRow {
    pub word: Word,
    /// For each pupil, the number of rounds in which they missed the word, or `None` if they never
    /// got to it.
    pub misses: Vec<Option<u32>>,
}

impl ReportRow {
    /// How many pupils missed the word.
    pub fn missed_by(&self) -> usize {
        self.misses
            .iter()
            .filter(|misses| **misses > Some(0))
            .count()
    }
}

impl ReportTable {
    pub fn missed_words(&self) -> Vec<Word> {
        let missed = self.rows.iter().filter(|row| row.missed_by() > 0);
        missed.map(|row| row.word.clone()).collect()
    }
}

impl ClassReport {
    pub fn new(code: &str, since: i64) -> Self {
        Self {
            format: FORMAT,
            code: code.into(),
            since,
            rounds: Vec::new(),
        }
    }

    /// Returns `None` if the text is damaged, or is of a later format.
    pub fn read(text: &str) -> Option<Self> {
        serde_json::from_str(text)
            .ok()
            .filter(|report: &Self| report.format == FORMAT)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// Adds a round. A round that the room sends again is added only once.
    pub fn add(&mut self, round: WordRound) {
        if let Err(place) = self
            .rounds
            .binary_search_by_key(&round.round, |known| known.round)
        {
            self.rounds.insert(place, round);
        }
    }

    pub fn table(&self) -> ReportTable {
        // Each seat is one pupil, under the name that they had last.
        let mut seats = Vec::<(u32, &str)>::new();
        for pupil in self.rounds.iter().rev().flat_map(|round| &round.pupils) {
            if seats.iter().all(|&(seat, _)| seat != pupil.seat) {
                seats.push((pupil.seat, &pupil.name));
            }
        }
        seats.sort_by_cached_key(|&(seat, name)| (name.to_lowercase(), seat));
        let mut rows = Vec::new();
        for round in &self.rounds {
            add_to_rows(&mut rows, round, &seats);
        }
        rows.retain(|row| row.misses.iter().any(Option::is_some));
        rows.sort_by_cached_key(|row| {
            std::cmp::Reverse((row.missed_by(), row.misses.iter().flatten().sum::<u32>()))
        });
        ReportTable {
            pupils: seats.into_iter().map(|(_, name)| name.into()).collect(),
            rows,
        }
    }
}

fn add_to_rows(rows: &mut Vec<ReportRow>, round: &WordRound, seats: &[(u32, &str)]) {
    let Some(stage) = level_of(&round.level) else {
        return;
    };
    for (index, word) in stage
        .level
        .word_list()
        .iter()
        .flat_map(|list| &list.words)
        .enumerate()
    {
        let place = rows
            .iter()
            .position(|row| row.word == *word)
            .unwrap_or_else(|| {
                rows.push(ReportRow {
                    word: word.clone(),
                    misses: vec![None; seats.len()],
                });
                rows.len() - 1
            });
        for (misses, &(seat, _)) in rows[place].misses.iter_mut().zip(seats) {
            let pupil = round.pupils.iter().find(|pupil| pupil.seat == seat);
            if let Some(result @ (RIGHT | MISSED)) =
                pupil.and_then(|pupil| pupil.results.chars().nth(index))
            {
                *misses.get_or_insert(0) += u32::from(result == MISSED);
            }
        }
    }
}
