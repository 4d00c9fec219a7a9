//! A club's week: each member's Dailies, and the week's Food Truck.

use crate::boards::venue;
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

#[derive(Deserialize, IntoParams)]
pub struct When {
    /// Week 2 begins on 5 January 2026. By default, the one that it is in Greenwich.
    week: Option<u32>,
}

/// Each member's most orders and most coins on a board, assisted or not.
async fn bests(
    read: &mut Connection,
    club: &str,
    board: &str,
) -> Result<HashMap<String, (i64, i64)>> {
    let rows = rows!(
        read,
        (String, i64, i64),
        "SELECT m.player, MAX(s.orders), MAX(s.coins) FROM members m JOIN players p ON p.id = m.player
         JOIN scores s ON s.player = m.player AND s.list IN ($2, $3)
         WHERE m.club = $1 AND s.state = 'listed' AND p.banned = 0 GROUP BY m.player",
        club,
        venue::list(board, Class::Plain),
        venue::list(board, Class::Assisted),
    )?;
    Ok(rows
        .into_iter()
        .map(|(player, orders, coins)| (player, (orders, coins)))
        .collect())
}

async fn table(server: &Server, read: &mut Connection, club: Club, when: When) -> Result<Week> {
    let week = when.week.unwrap_or(day_at(server.now()).week());
    if !(1..=Day::LAST.week()).contains(&week) {
        return Err(Refusal::unknown("unknown_week", "there is no such week"));
    }
    let (monday, mut days) = (i64::from(week) * 7 - 9, Vec::new());
    for day in monday..monday + 7 {
        days.push(bests(read, &club.id, &format!("{}/{day}", daily::ID)).await?);
    }
    let runs = bests(read, &club.id, &format!("{}/{week}", truck::WEEKLY_ID)).await?;
    let mut rows = Vec::from_iter(club.members.into_iter().map(|member| {
        let dailies = Vec::from_iter(
            days.iter()
                .map(|day| day.get(&member.id).map_or(0, |own| own.0)),
        );
        let takings = runs.get(&member.id).map_or(0, |own| own.1);
        WeekRow {
            player: member.id,
            name: member.name,
            orders: dailies.iter().sum(),
            dailies,
            takings,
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
    out.write_record([
        "name", "mon", "tue", "wed", "thu", "fri", "sat", "sun", "orders", "takings",
    ])?;
    for row in week.rows {
        // A spreadsheet takes what does not begin with a letter for a formula, a number or a date.
        let guard = if row.name.starts_with(char::is_alphabetic) {
            ""
        } else {
            "'"
        };
        let figures = row
            .dailies
            .into_iter()
            .chain([row.orders, row.takings])
            .map(|own| own.to_string());
        out.write_record([format!("{guard}{}", row.name)].into_iter().chain(figures))?;
    }
    Ok(out.into_inner()?)
}
