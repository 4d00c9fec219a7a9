//! What a node notes for the operator's charts, from the requests that the game sends anyway.
//!
//! The notes gather in memory and are written once a minute, so that no request waits for them. A
//! crash loses at most that minute's.

use crate::calendar::DAY_MS;
use crate::database::Database;
use crate::limits::SWEEP_ROWS;
use crate::queries;
use crate::queries::activity::DailyCounts;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

/// The notes that have not been written yet, by their day since 1970.
#[derive(Default)]
pub struct Activity(Mutex<BTreeMap<i64, NotesOfDay>>);

#[derive(Default)]
struct NotesOfDay {
    /// The number of players is not counted here, because another node may have seen them too.
    counts: DailyCounts,
    seen_players: BTreeSet<String>,
    /// The board that each player last played on.
    last_levels: BTreeMap<String, String>,
}

impl Activity {
    fn note(&self, now: i64, change: impl FnOnce(&mut NotesOfDay)) {
        let mut days = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        change(days.entry(now / DAY_MS).or_default());
    }

    /// `last_seen` is the day that the database has for the player.
    pub fn note_request(&self, now: i64, player: &str, last_seen: i64) {
        if last_seen < now / DAY_MS {
            self.note(now, |notes| _ = notes.seen_players.insert(player.into()));
        }
    }

    pub fn note_new_player(&self, now: i64, player: &str) {
        self.note(now, |notes| {
            notes.counts.new_players += 1;
            notes.seen_players.insert(player.into());
        });
    }

    pub fn note_round(&self, now: i64) {
        self.note(now, |notes| notes.counts.rounds += 1);
    }

    pub fn note_level(&self, now: i64, player: String, board: String) {
        self.note(now, |notes| _ = notes.last_levels.insert(player, board));
    }

    pub fn note_room(&self, now: i64) {
        self.note(now, |notes| notes.counts.rooms += 1);
    }

    pub async fn write(&self, database: &Database) -> sqlx::Result<()> {
        let days = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        for (day, notes) in days {
            let DailyCounts {
                new_players,
                rounds,
                rooms,
                ..
            } = notes.counts;
            let mut writer = database.writer().await?;
            queries::activity::add_counts(&mut writer, day, 0, new_players, rounds, rooms).await?;
            drop(writer);
            write_seen_players(database, day, &notes.seen_players).await?;
            write_last_levels(database, notes.last_levels).await?;
        }
        Ok(())
    }
}

async fn write_seen_players(
    database: &Database,
    day: i64,
    seen: &BTreeSet<String>,
) -> sqlx::Result<()> {
    let seen = Vec::from_iter(seen.iter().map(String::as_str));
    for players in seen.chunks(SWEEP_ROWS as usize) {
        let mut transaction = database.begin().await?;
        queries::players::lock_all(&mut transaction, players).await?;
        let newly_seen = queries::activity::mark_seen(&mut transaction, day, players).await?;
        queries::activity::add_counts(&mut transaction, day, newly_seen as i64, 0, 0, 0).await?;
        transaction.commit().await?;
    }
    Ok(())
}

async fn write_last_levels(
    database: &Database,
    levels: BTreeMap<String, String>,
) -> sqlx::Result<()> {
    for levels in Vec::from_iter(levels).chunks(SWEEP_ROWS as usize) {
        let players = Vec::from_iter(levels.iter().map(|(player, _)| player.as_str()));
        let mut transaction = database.begin().await?;
        queries::players::lock_all(&mut transaction, &players).await?;
        queries::activity::set_last_levels(&mut transaction, levels).await?;
        transaction.commit().await?;
    }
    Ok(())
}
