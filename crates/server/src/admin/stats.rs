//! The figures of the operator's charts. `activity` notes what they are made from.

use super::Operator;
use crate::boards::level::BoardLevel;
use crate::calendar::{DAY_MS, date_text};
use crate::database::Connection;
use crate::queries;
use crate::queries::activity::{DailyCounts, Retention};
use crate::refusal::Result;
use chefdash_rules::modes::campaign;
use serde::Serialize;

/// The number of days that the charts show.
const DAYS: i64 = 30;
/// A player who has not been seen for this many days has stopped playing.
const STOPPED_AFTER_DAYS: i64 = 7;

#[derive(Debug, Serialize)]
pub struct Stats {
    /// The last 30 days in Greenwich, oldest first. The last is today, which is not over.
    pub days: Vec<CountsOnDate>,
    /// How many players were seen again on the day after they joined, or later.
    pub after_a_day: Retention,
    /// How many were seen again on the seventh day after they joined, or later.
    pub after_a_week: Retention,
    /// The levels that players who have stopped played last, in the order of the game.
    pub stopped_at: Vec<LastLevel>,
}

#[derive(Debug, Serialize)]
pub struct CountsOnDate {
    pub date: String,
    #[serde(flatten)]
    pub counts: DailyCounts,
}

#[derive(Debug, Serialize)]
pub struct LastLevel {
    pub board: String,
    pub name: String,
    pub players: i64,
}

impl Operator<'_> {
    pub async fn stats(&self) -> Result<Stats> {
        let today = self.now / DAY_MS;
        let stopped_at = self.last_levels(today).await?;
        let mut connection = self.database.read().await?;
        let mut days = Vec::new();
        for day in today + 1 - DAYS..=today {
            let counts = queries::activity::counts_of(&mut connection, day).await?;
            days.push(CountsOnDate {
                date: date_text(day * DAY_MS),
                counts: counts.unwrap_or_default(),
            });
        }
        Ok(Stats {
            days,
            after_a_day: retention(&mut connection, today, 1).await?,
            after_a_week: retention(&mut connection, today, 7).await?,
            stopped_at,
        })
    }

    async fn last_levels(&self, today: i64) -> Result<Vec<LastLevel>> {
        let seen_before = today + 1 - STOPPED_AFTER_DAYS;
        let rows =
            queries::activity::last_levels(&mut *self.database.read().await?, seen_before).await?;
        let mut levels = Vec::new();
        for row in rows {
            let stage = BoardLevel::find(self.database, &row.board).await?.stage;
            let place = (
                &*stage.pack != campaign::ID,
                stage.level.dish as u8,
                stage.level.id,
            );
            let name = stage.level.name.get("en").into();
            levels.push((
                place,
                LastLevel {
                    board: row.board,
                    name,
                    players: row.players,
                },
            ));
        }
        levels.sort_by_key(|(place, _)| *place);
        Ok(levels.into_iter().map(|(_, level)| level).collect())
    }
}

/// Looks at the players of the latest 30 days who have had the whole of their day to come back on.
/// Those who joined before the server began to count are left out, because their visits were missed.
async fn retention(connection: &mut Connection, today: i64, days_later: i64) -> Result<Retention> {
    let first_counted = queries::activity::first_counted_day(connection).await?;
    if first_counted == 0 {
        return Ok(Retention::default());
    }
    let until = today - days_later;
    let from = first_counted.max(until - DAYS);
    let found =
        queries::activity::retention(connection, from * DAY_MS, until * DAY_MS, days_later).await?;
    Ok(found.unwrap_or_default())
}
