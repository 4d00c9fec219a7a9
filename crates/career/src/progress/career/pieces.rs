//! A career cut into small pieces, so that a sync can send only the ones that have changed.
//!
//! Each piece merges independently of the others. Any selection of pieces is therefore a career
//! too, and merging it into a whole career changes only those pieces.

use super::bests::{self, Begun, Choice};
use super::counters::Counters;
use super::{Career, Generation, level_name};
use crate::progress::{Class, DayOfForm, LevelRecord, RushRun};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A server stores each piece as its JSON, so this is a released format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Piece(Content);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Content {
    Profile(Profile),
    /// A writer and its counters.
    Counters(String, Counters),
    /// A level's record, and how often earlier records of that level have been removed.
    Record(LevelRecord, u64),
    /// A level that has no record now, and how often it has been removed.
    Removed(String, u64),
    FirstTry(Begun),
    /// The Rush table of one class.
    Rush(Vec<RushRun>),
    Owned(String),
    Trophy(String),
    FinishedRun(String),
    Form(DayOfForm),
}

/// The figures and choices that a career has exactly one of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Profile {
    forgiven: Counters,
    name: Choice<String>,
    avatar: Choice<u8>,
    wearing: Choice<Vec<String>>,
    best_combo: u32,
}

impl Career {
    /// Cuts the career into named pieces. Pieces of two careers that merge with each other have the
    /// same name.
    pub fn pieces(&self) -> BTreeMap<String, Piece> {
        let Self {
            generation: _,
            counters,
            forgiven,
            name,
            avatar,
            wearing,
            records,
            removals,
            first_tries,
            rush,
            best_combo,
            owned,
            trophies,
            finished_runs,
            form,
        } = self.clone();
        let mut pieces = BTreeMap::new();
        let mut add = |name: String, content| pieces.insert(name, Piece(content));
        let profile = Profile {
            forgiven,
            name,
            avatar,
            wearing,
            best_combo,
        };
        if profile != Profile::default() {
            add("profile".into(), Content::Profile(profile));
        }
        for (writer, counters) in counters {
            add(
                format!("counters/{writer}"),
                Content::Counters(writer, counters),
            );
        }
        for (level, count) in removals.iter() {
            add(
                format!("level/{level}"),
                Content::Removed(level.into(), count),
            );
        }
        // A level's record has the same name as its `Removed` piece, and so replaces it.
        for record in bests::records(records.iter()) {
            let level = level_name(&record);
            add(
                format!("level/{level}"),
                Content::Record(record, removals.get(&level)),
            );
        }
        for begun @ Begun(_, first_try) in first_tries {
            add(format!("day/{}", first_try.day.0), Content::FirstTry(begun));
        }
        for class in Class::ALL {
            let table = Vec::from_iter(rush.iter().filter(|run| run.mark.class == class).copied());
            if !table.is_empty() {
                add(format!("rush/{}", class as u8), Content::Rush(table));
            }
        }
        for id in owned {
            add(format!("owned/{id}"), Content::Owned(id));
        }
        for id in trophies {
            add(format!("trophy/{id}"), Content::Trophy(id));
        }
        for id in finished_runs {
            add(format!("run/{id}"), Content::FinishedRun(id));
        }
        for &day in form.days() {
            add(format!("form/{}", day.slot()), Content::Form(day));
        }
        pieces
    }

    /// The career that holds just these pieces. No two of them may have the same name.
    pub fn from_pieces(generation: Generation, pieces: impl IntoIterator<Item = Piece>) -> Self {
        let mut career = Self {
            generation,
            ..Self::default()
        };
        for piece in pieces {
            career.add_piece(piece);
        }
        career.put_in_order();
        career
    }

    fn add_piece(&mut self, Piece(content): Piece) {
        match content {
            Content::Profile(profile) => {
                Profile {
                    forgiven: self.forgiven,
                    name: self.name,
                    avatar: self.avatar,
                    wearing: self.wearing,
                    best_combo: self.best_combo,
                } = profile;
            }
            Content::Counters(writer, counters) => _ = self.counters.insert(writer, counters),
            Content::Record(record, removals) => {
                self.removals.raise(&level_name(&record), removals);
                self.records.push(record);
            }
            Content::Removed(level, removals) => self.removals.raise(&level, removals),
            Content::FirstTry(first_try) => self.first_tries.push(first_try),
            Content::Rush(table) => self.rush.extend(table),
            Content::Form(day) => self.form.merge(&[day]),
            Content::Owned(id) => _ = self.owned.insert(id),
            Content::Trophy(id) => _ = self.trophies.insert(id),
            Content::FinishedRun(id) => _ = self.finished_runs.insert(id),
        }
    }

    fn put_in_order(&mut self) {
        self.records = bests::records(self.records.iter());
        self.first_tries = bests::first_tries(self.first_tries.iter().copied());
        self.rush = bests::runs(&self.rush, &[]);
    }

    /// The part of this career that differs from `earlier`.
    #[must_use]
    pub fn changes_from(&self, earlier: &Self) -> Self {
        let (mut pieces, earlier) = (self.pieces(), earlier.pieces());
        pieces.retain(|name, piece| earlier.get(name) != Some(piece));
        Self::from_pieces(self.generation, pieces.into_values())
    }
}
