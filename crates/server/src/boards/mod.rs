//! Reading a board, and watching a round on one.

pub mod ladder;
pub mod open_days;
pub mod venue;

use crate::database::Connection;
use crate::http::{Routes, Visitor};
use crate::limits::{NEIGHBOURS, TOP};
use crate::{Refusal, Result, State, clubs};
use axum::Json;
use axum::extract::{Path, Query};
use chefdash_career::progress::Class;
use chefdash_formats::wire::{Board, Entry, Ghost};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;
use venue::Venue;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(board))
        .routes(routes!(ghost))
        .routes(routes!(open_days::show_open_days))
}

#[derive(Deserialize, IntoParams)]
struct Choice {
    /// `plain`, which is the default, `upgraded` or `assisted`.
    #[param(value_type = Option<String>)]
    class: Option<Class>,
    /// Lists this club's members alone, with their untimed rounds too.
    club: Option<String>,
}

type Row = (i64, String, String, i64, i64, i64, i64);

/// Selects [`Row`]s for the entries that `$inner` picks, best first.
macro_rules! entries {
    ($inner:literal) => {
        concat!(
            "SELECT s.id, p.id, p.name, s.orders, s.coins, s.last_serve_ms, s.timed
             FROM (SELECT place, score FROM entries WHERE list = $1 ", $inner, ") e
             JOIN scores s ON s.id = e.score JOIN players p ON p.id = s.player ORDER BY e.place, e.score"
        )
    };
}

fn ranked(rows: impl IntoIterator<Item = Row>, first: i64) -> Vec<Entry> {
    let entry =
        |((score, player, name, orders, coins, last_serve_ms, timed), rank): (Row, i64)| Entry {
            rank,
            score,
            player,
            name,
            orders,
            coins,
            last_serve_ms,
            timed: timed == 1,
        };
    rows.into_iter().zip(first..).map(entry).collect()
}

/// The top of a board and, with a token, the rows around the player's own.
#[utoipa::path(get, path = "/boards/{pack}/{level}", security((), ("token" = [])), params(Choice), responses((status = 200, body = Board)))]
async fn board(
    server: State,
    Visitor(asker): Visitor,
    Path((pack, level)): Path<(String, String)>,
    Query(choice): Query<Choice>,
) -> Result<Json<Board>> {
    let venue = Venue::find(&server.database, &format!("{pack}/{level}")).await?;
    let mut read = server.database.read().await?;
    let class = choice.class.unwrap_or(Class::Plain);
    let list = venue::list(&venue.board, class);
    if let Some(club) = choice.club {
        let entries = among_members(&mut read, &list, &club, &asker).await?;
        let own = entries
            .iter()
            .find(|own| own.player == asker)
            .map(|own| own.rank);
        let near = entries
            .iter()
            .filter(|entry| own.is_some_and(|rank| (entry.rank - rank).abs() <= NEIGHBOURS));
        return Ok(Json(Board {
            class,
            players: entries.len() as i64,
            around: near.cloned().collect(),
            entries,
            spread: Vec::new(),
        }));
    }
    let spread = match venue.is_daily() {
        true => rows!(
            read,
            (i64, i64),
            "SELECT orders, players FROM spreads WHERE list = $1 AND players > 0 ORDER BY orders",
            &list
        )?,
        false => Vec::new(),
    };
    Ok(Json(Board {
        class,
        players: ladder::size(&mut read, &list).await?,
        entries: ranked(
            rows!(
                read,
                Row,
                entries!("ORDER BY place, score LIMIT $2"),
                &list,
                TOP
            )?,
            1,
        ),
        around: around(&mut read, &list, &asker).await?,
        spread: spread.into_iter().map(Into::into).collect(),
    }))
}

async fn around(read: &mut Connection, list: &str, player: &str) -> Result<Vec<Entry>> {
    let own = ladder::standings(read, &[(list, player)]).await?;
    let Some(ladder::Standing { place, score, rank }) = own[0] else {
        return Ok(Vec::new());
    };
    let above = rows!(
        read,
        Row,
        entries!("AND (place, score) < ($2, $3) ORDER BY place DESC, score DESC LIMIT $4"),
        list,
        place,
        score,
        NEIGHBOURS
    )?;
    let rest = rows!(
        read,
        Row,
        entries!("AND (place, score) >= ($2, $3) ORDER BY place, score LIMIT $4"),
        list,
        place,
        score,
        NEIGHBOURS + 1
    )?;
    let first = (rank - above.len() as i64).max(1);
    Ok(ranked(above.into_iter().chain(rest), first))
}

async fn among_members(
    read: &mut Connection,
    list: &str,
    club: &str,
    asker: &str,
) -> Result<Vec<Entry>> {
    clubs::find(read, club, asker).await?;
    let mut rows = rows!(
        read,
        Row,
        "SELECT s.id, p.id, p.name, s.orders, s.coins, s.last_serve_ms, s.timed FROM members m
         JOIN players p ON p.id = m.player JOIN scores s ON s.player = m.player AND s.list = $1
         WHERE m.club = $2 AND s.state = 'listed' AND p.banned = 0 ORDER BY s.place, s.id",
        list,
        club,
    )?;
    let mut seen = std::collections::HashSet::new();
    rows.retain(|row| seen.insert(row.1.clone()));
    Ok(ranked(rows, 1))
}

/// A round that the asker can see on some board.
pub async fn visible(read: &mut Connection, score: i64, asker: &str) -> Result<Ghost> {
    let found = row!(
        read,
        (String, String),
        "SELECT p.name, s.replay FROM scores s JOIN players p ON p.id = s.player
         WHERE s.id = $1 AND s.state = 'listed' AND p.banned = 0 AND (s.timed = 1 OR p.id = $2 OR EXISTS (
             SELECT 1 FROM members a JOIN members b ON a.club = b.club WHERE a.player = $2 AND b.player = p.id
         ))",
        score,
        asker,
    )?;
    found
        .map(|(name, replay)| Ghost { name, replay })
        .ok_or_else(|| Refusal::unknown("unknown_score", "there is no such round on a board"))
}

/// A listed round, to watch or race. An untimed one is only for its player's clubs.
#[utoipa::path(get, path = "/scores/{score}", security((), ("token" = [])), responses((status = 200, body = Ghost)))]
async fn ghost(
    server: State,
    Visitor(asker): Visitor,
    Path(score): Path<i64>,
) -> Result<Json<Ghost>> {
    visible(&mut *server.database.read().await?, score, &asker)
        .await
        .map(Json)
}
