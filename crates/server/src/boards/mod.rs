//! Reading a leaderboard, and fetching a round from one.

pub mod ladder;
pub mod level;
pub mod old_dailies;
pub mod open_days;

use crate::database::Connection;
use crate::http::{Routes, Success, Visitor};
use crate::limits::{NEIGHBOURS, TOP_ENTRIES};
use crate::node::NodeState;
use crate::players::namesakes;
use crate::queries;
use crate::queries::ladder::{EntryKey, EntryRank};
use crate::queries::scores::BoardRow;
use crate::refusal::{Refusal, Result};
use axum::extract::{Path, Query};
use chefdash_career::progress::Class;
use chefdash_formats::wire::endpoints::{ShowBoard, ShowScore};
use chefdash_formats::wire::{Board, Entry, ErrorCode, Ghost};
use level::{BoardLevel, list_name};
use serde::Deserialize;
use std::collections::HashSet;
use utoipa::IntoParams;

pub fn add_routes(routes: &mut Routes) {
    routes.add(
        show_board,
        "board",
        "Shows the top of a board. With a token, it also shows the entries around the player's.",
    );
    routes.add(show_score, "ghost", "Returns a listed round, to watch or to race. An untimed round is shown only within its player's clubs.");
    routes.add(
        open_days::show_open_days,
        "show_open_days",
        "Returns the first and the last Daily that can be played for a rank at the moment.",
    );
}

#[derive(Deserialize, IntoParams)]
struct BoardQuery {
    /// One of `plain`, which is the default, `upgraded` and `assisted`.
    #[param(value_type = Option<String>)]
    class: Option<Class>,
    /// The id of a club. The board then lists only its members, and includes their untimed rounds.
    club: Option<String>,
}

async fn show_board(
    node: NodeState,
    Visitor(viewer): Visitor,
    Path((pack, level)): Path<(String, String)>,
    Query(query): Query<BoardQuery>,
) -> Result<Success<ShowBoard>> {
    let level = BoardLevel::find(&node.database, &format!("{pack}/{level}")).await?;
    let class = query.class.unwrap_or(Class::Plain);
    let mut connection = node.database.read().await?;
    let board = match &query.club {
        Some(club) => club_board(&mut connection, &level, class, club, &viewer).await?,
        None => public_board(&mut connection, &level, class, &viewer).await?,
    };
    Ok(Success::new(board))
}

async fn public_board(
    connection: &mut Connection,
    level: &BoardLevel,
    class: Class,
    viewer: &str,
) -> Result<Board> {
    let list = list_name(&level.board, class);
    let mut spread = Vec::new();
    if level.is_daily() {
        let rows = queries::ladder::spread(connection, &list).await?;
        spread.extend(rows.into_iter().map(|row| [row.orders, row.players]));
    }
    Ok(Board {
        class,
        players: queries::ladder::size(connection, &list).await?,
        entries: with_ranks(
            queries::scores::top(connection, &list, TOP_ENTRIES).await?,
            1,
        ),
        around: entries_around(connection, &list, viewer).await?,
        spread,
    })
}

async fn entries_around(
    connection: &mut Connection,
    list: &str,
    player: &str,
) -> Result<Vec<Entry>> {
    let standings = queries::ladder::standings(connection, &[EntryKey { list, player }]).await?;
    let Some(EntryRank { place, score, rank }) = standings[0] else {
        return Ok(Vec::new());
    };
    let mut rows = queries::scores::above(connection, list, place, score, NEIGHBOURS).await?;
    let first_rank = (rank - rows.len() as i64).max(1);
    rows.extend(
        queries::scores::starting_at(connection, list, place, score, NEIGHBOURS + 1).await?,
    );
    Ok(with_ranks(rows, first_rank))
}

async fn club_board(
    connection: &mut Connection,
    level: &BoardLevel,
    class: Class,
    club: &str,
    viewer: &str,
) -> Result<Board> {
    if queries::clubs::find(connection, club, viewer)
        .await?
        .is_none()
    {
        return Err(Refusal::unknown_club());
    }
    let list = list_name(&level.board, class);
    let mut rows = queries::scores::of_club(connection, &list, club).await?;
    // The rows come best first, so this keeps each member's best.
    let mut listed_players = HashSet::new();
    rows.retain(|row| listed_players.insert(row.player.clone()));
    let mut entries = with_ranks(rows, 1);
    for member in namesakes::club_members(connection, club).await? {
        if let Some(entry) = entries.iter_mut().find(|entry| entry.player == member.id) {
            entry.name = member.name;
        }
    }
    let mut around = Vec::new();
    if let Some(viewers) = entries.iter().find(|entry| entry.player == viewer) {
        let is_near = |entry: &&Entry| (entry.rank - viewers.rank).abs() <= NEIGHBOURS;
        around.extend(entries.iter().filter(is_near).cloned());
    }
    Ok(Board {
        class,
        players: entries.len() as i64,
        entries,
        around,
        spread: Vec::new(),
    })
}

fn with_ranks(rows: Vec<BoardRow>, first_rank: i64) -> Vec<Entry> {
    let entries = rows.into_iter().zip(first_rank..).map(|(row, rank)| Entry {
        rank,
        score: row.score,
        player: row.player,
        name: row.name,
        orders: row.orders,
        coins: row.coins,
        last_serve_ms: row.last_serve_ms,
        timed: row.is_timed,
    });
    entries.collect()
}

/// Finds a round that the viewer can see on some board.
pub async fn find_visible_score(
    connection: &mut Connection,
    score: i64,
    viewer: &str,
) -> Result<Ghost> {
    let found = queries::scores::find_visible(connection, score, viewer).await?;
    found.ok_or_else(|| Refusal::new(ErrorCode::UnknownScore, "there is no such round on a board"))
}

async fn show_score(
    node: NodeState,
    Visitor(viewer): Visitor,
    Path(score): Path<i64>,
) -> Result<Success<ShowScore>> {
    let mut connection = node.database.read().await?;
    find_visible_score(&mut connection, score, &viewer)
        .await
        .map(Success::new)
}
