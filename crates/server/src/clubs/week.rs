//! A club's week: each member's Dailies, and the week's Food Truck.

use crate::boards::level::list_name;
use crate::boards::open_days;
use crate::calendar::day_at;
use crate::database::Connection;
use crate::http::{Player, Success};
use crate::node::NodeState;
use crate::queries;
use crate::refusal::{Refusal, Result};
use axum::extract::{Path, Query};
use chefdash_career::progress::Class;
use chefdash_formats::wire::endpoints::{DownloadWeek, ShowWeek};
use chefdash_formats::wire::{Club, ErrorCode, Week, WeekRow};
use chefdash_rules::modes::daily::{self, Day};
use chefdash_rules::modes::truck;
use serde::Deserialize;
use std::cmp::Reverse;
use std::collections::HashMap;
use utoipa::IntoParams;

const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

#[derive(Deserialize, IntoParams)]
pub struct WeekQuery {
    /// The number of the week. Week 2 begins on 5 January 2026. The default is the current week in
    /// Greenwich.
    week: Option<u32>,
}

/// A member's best on one board: a Daily's orders, or a run's takings.
#[derive(Clone, Copy, Default)]
struct Best {
    figure: i64,
    is_late: bool,
}

/// The two kinds of board in a week.
#[derive(Clone, Copy)]
enum WeekBoard {
    Daily(i64),
    Truck(u32),
}

impl WeekBoard {
    fn name(self) -> String {
        match self {
            Self::Daily(day) => format!("{}/{day}", daily::ID),
            Self::Truck(week) => format!("{}/{week}", truck::WEEKLY_ID),
        }
    }

    /// Whether its date, or its week, was over everywhere on Earth at this moment.
    fn was_over_at(self, unix_ms: i64) -> bool {
        let first_open = *open_days::at(unix_ms).start();
        match self {
            Self::Daily(day) => day < i64::from(first_open.0),
            Self::Truck(week) => week < first_open.week(),
        }
    }
}

/// Returns each member's best on a board, assisted or not, by the member's id.
async fn bests(
    connection: &mut Connection,
    club: &str,
    board: WeekBoard,
) -> Result<HashMap<String, Best>> {
    let [plain, assisted] =
        [Class::Plain, Class::Assisted].map(|class| list_name(&board.name(), class));
    let mut bests = HashMap::<String, Best>::new();
    for score in queries::clubs::member_scores(connection, club, &plain, &assisted).await? {
        let figure = match board {
            WeekBoard::Daily(_) => score.orders,
            WeekBoard::Truck(_) => score.coins,
        };
        let best = bests.entry(score.player).or_default();
        if figure > best.figure {
            // A timed round had a permit, so it began while its board was open.
            let is_late = !score.is_timed && board.was_over_at(score.sent);
            *best = Best { figure, is_late };
        }
    }
    Ok(bests)
}

async fn table(
    connection: &mut Connection,
    club: Club,
    query: WeekQuery,
    now: i64,
) -> Result<Week> {
    let week = query.week.unwrap_or(day_at(now).week());
    if !(1..=Day::LAST.week()).contains(&week) {
        return Err(Refusal::new(
            ErrorCode::UnknownWeek,
            "there is no such week",
        ));
    }
    let (monday, mut days) = (i64::from(week) * 7 - 9, Vec::new());
    for day in monday..monday + 7 {
        days.push(bests(connection, &club.id, WeekBoard::Daily(day)).await?);
    }
    let runs = bests(connection, &club.id, WeekBoard::Truck(week)).await?;
    let mut rows = Vec::from_iter(club.members.into_iter().map(|member| {
        let best_in =
            |bests: &HashMap<String, Best>| bests.get(&member.id).copied().unwrap_or_default();
        let (dailies, run) = (Vec::from_iter(days.iter().map(best_in)), best_in(&runs));
        WeekRow {
            player: member.id,
            name: member.name,
            orders: dailies.iter().map(|day| day.figure).sum(),
            dailies: dailies.iter().map(|day| day.figure).collect(),
            takings: run.figure,
            late_dailies: dailies.iter().map(|day| day.is_late).collect(),
            late_takings: run.is_late,
        }
    }));
    rows.sort_by_key(|row| Reverse((row.orders, row.takings)));
    Ok(Week { week, rows })
}

pub async fn show_week(
    node: NodeState,
    Player(player): Player,
    Path(club): Path<String>,
    Query(query): Query<WeekQuery>,
) -> Result<Success<ShowWeek>> {
    let mut connection = node.database.read().await?;
    let club = super::find(&mut connection, &club, &player.id).await?;
    table(&mut connection, club, query, node.now())
        .await
        .map(Success::new)
}

pub async fn download_week(
    node: NodeState,
    Player(player): Player,
    Path(club): Path<String>,
    Query(query): Query<WeekQuery>,
) -> Result<Success<DownloadWeek>> {
    let mut connection = node.database.read().await?;
    let club = super::find_as_owner(&mut connection, &club, &player.id).await?;
    let week = table(&mut connection, club, query, node.now()).await?;
    spreadsheet(week)
        .map(Success::new)
        .map_err(Refusal::internal)
}

fn spreadsheet(week: Week) -> anyhow::Result<String> {
    // Without a byte order mark, Excel misreads every accent.
    let mut out = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from("\u{feff}"));
    out.write_record([&["name"][..], &WEEKDAYS, &["orders", "takings", "late"]].concat())?;
    for row in week.rows {
        // A spreadsheet takes what does not begin with a letter for a formula, a number or a date.
        let guard = if row.name.starts_with(char::is_alphabetic) {
            ""
        } else {
            "'"
        };
        let late_columns = WEEKDAYS
            .into_iter()
            .zip(row.late_dailies)
            .chain([("takings", row.late_takings)])
            .filter_map(|(column, is_late)| is_late.then_some(column));
        let late = Vec::from_iter(late_columns).join(" ");
        let figures = row
            .dailies
            .into_iter()
            .chain([row.orders, row.takings])
            .map(|figure| figure.to_string());
        out.write_record(
            [format!("{guard}{}", row.name)]
                .into_iter()
                .chain(figures)
                .chain([late]),
        )?;
    }
    Ok(String::from_utf8(out.into_inner()?)?)
}
