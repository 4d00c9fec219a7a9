//! A club's week: each member's Dailies, and the week's Food Truck.

use crate::boards::{open_days, venue};
use crate::database::Connection;
use crate::http::Player;
use crate::{Refusal, Result, Server, State, day_at};
use axum::Json;
use axum::extract::{Path, Query};
use axum::http::header;
use axum::response::IntoResponse;
use chefdash_career::progress::Class;
use chefdash_formats::wire::{Club, Week, WeekRow};
use chefdash_rules::modes::daily::{self, Day};
use chefdash_rules::modes::truck;
use serde::Deserialize;
use std::cmp::Reverse;
use std::collections::HashMap;
use utoipa::IntoParams;

const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

#[derive(Deserialize, IntoParams)]
pub struct When {
    /// Week 2 begins on 5 January 2026. By default, the one that it is in Greenwich.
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

/// Each member's best on a board, assisted or not, by their id.
async fn bests(
    read: &mut Connection,
    club: &str,
    board: WeekBoard,
) -> Result<HashMap<String, Best>> {
    let scores = rows!(
        read,
        (String, i64, i64, i64, i64),
        "SELECT m.player, s.orders, s.coins, s.timed, s.sent FROM members m JOIN players p ON p.id = m.player
         JOIN scores s ON s.player = m.player AND s.list IN ($2, $3)
         WHERE m.club = $1 AND s.state = 'listed' AND p.banned = 0 ORDER BY s.sent",
        club,
        venue::list(&board.name(), Class::Plain),
        venue::list(&board.name(), Class::Assisted),
    )?;
    let mut bests = HashMap::<String, Best>::new();
    for (player, orders, coins, timed, sent) in scores {
        let figure = match board {
            WeekBoard::Daily(_) => orders,
            WeekBoard::Truck(_) => coins,
        };
        let best = bests.entry(player).or_default();
        if figure > best.figure {
            // A timed round had a ticket, so it began while its board was open.
            let is_late = timed == 0 && board.was_over_at(sent);
            *best = Best { figure, is_late };
        }
    }
    Ok(bests)
}

async fn table(server: &Server, read: &mut Connection, club: Club, when: When) -> Result<Week> {
    let week = when.week.unwrap_or(day_at(server.now()).week());
    if !(1..=Day::LAST.week()).contains(&week) {
        return Err(Refusal::unknown("unknown_week", "there is no such week"));
    }
    let (monday, mut days) = (i64::from(week) * 7 - 9, Vec::new());
    for day in monday..monday + 7 {
        days.push(bests(read, &club.id, WeekBoard::Daily(day)).await?);
    }
    let runs = bests(read, &club.id, WeekBoard::Truck(week)).await?;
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

/// A club's weekly table.
#[utoipa::path(get, path = "/clubs/{club}/week", params(When), responses((status = 200, body = Week)))]
pub async fn show_week(
    server: State,
    Player(player): Player,
    Path(club): Path<String>,
    Query(when): Query<When>,
) -> Result<Json<Week>> {
    let mut read = server.database.read().await?;
    let club = super::find(&mut read, &club, &player.id).await?;
    table(&server, &mut read, club, when).await.map(Json)
}

/// The same, for a spreadsheet. For the owner.
#[utoipa::path(get, path = "/clubs/{club}/week.csv", params(When), responses((status = 200, body = String, content_type = "text/csv")))]
pub async fn download_week(
    server: State,
    Player(player): Player,
    Path(club): Path<String>,
    Query(when): Query<When>,
) -> Result<impl IntoResponse> {
    let mut read = server.database.read().await?;
    let club = super::find_own(&mut read, &club, &player.id).await?;
    let file =
        spreadsheet(table(&server, &mut read, club, when).await?).map_err(Refusal::internal)?;
    Ok(([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], file))
}

fn spreadsheet(week: Week) -> anyhow::Result<Vec<u8>> {
    // Without the mark, Excel misreads every accent.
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
            .map(|own| own.to_string());
        out.write_record(
            [format!("{guard}{}", row.name)]
                .into_iter()
                .chain(figures)
                .chain([late]),
        )?;
    }
    Ok(out.into_inner()?)
}
