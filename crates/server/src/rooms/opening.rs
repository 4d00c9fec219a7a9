//! The requests that return a room's code: opening a room, and finding a quick match.

use super::registry::Rooms;
use super::room::Room;
use crate::boards::level::list_name;
use crate::database::Transaction;
use crate::http::{Account, Address, Body, Created, Success};
use crate::limits::{QUICK_LEVELS, QUICK_SEATS, QUICK_WAIT_MS};
use crate::node::{Node, NodeState};
use crate::players::join_code::{self, CodeIsFor};
use crate::refusal::{Refusal, Result};
use crate::{queries, secrets};
use axum::Extension;
use axum::http::StatusCode;
use chefdash_career::progress::Class;
use chefdash_formats::room::CODE_LETTERS;
use chefdash_formats::wire::endpoints::{FindQuickMatch, OpenRoom};
use chefdash_formats::wire::{Ghost, NewRoom, RoomCode};
use chefdash_rules::modes::campaign;
use std::sync::Arc;

/// A quick match that starts sooner than this takes no more players, as they would arrive too late.
const LATEST_JOIN_MS: i64 = 1500;
/// A quick match's ghost is picked from this many of the best rounds on its level.
const GHOST_CANDIDATES: i64 = 250;

/// Stores a room under a code that is not taken, and returns the code.
async fn insert(transaction: &mut Transaction, room: &Room, now: i64) -> Result<String> {
    let state = room.store()?;
    loop {
        let code = secrets::code::<CODE_LETTERS>().replace('-', "");
        if queries::rooms::insert(transaction, &code, now, &state).await? == 1 {
            return Ok(code);
        }
    }
}

/// On a closed server, the sender has to be a player who is not banned, or to know the join code.
async fn check_may_open(
    node: &Node,
    address: &str,
    sender: Result<Account>,
    request: NewRoom,
) -> Result<()> {
    let is_closed = node.config.join_code.is_some();
    match sender {
        Ok(account) if account.is_banned && is_closed => return Err(Refusal::banned()),
        Ok(_) => {}
        Err(refusal) if is_closed && refusal.status != StatusCode::UNAUTHORIZED => {
            return Err(refusal);
        }
        Err(_) => {
            join_code::check(
                node,
                address,
                request.join_code.as_deref(),
                CodeIsFor::OpeningRoom,
            )
            .await?
        }
    }
    node.rates.new_rooms.check(address)
}

pub async fn open_room(
    node: NodeState,
    rooms: Extension<Arc<Rooms>>,
    Address(address): Address,
    sender: Result<Account>,
    Body(request): Body<OpenRoom>,
) -> Result<Created<OpenRoom>> {
    rooms.check_running()?;
    check_may_open(&node, &address, sender, request).await?;
    let mut transaction = node.database.begin().await?;
    let now = node.now();
    let code = insert(&mut transaction, &Room::new(now), now).await?;
    transaction.commit().await?;
    node.activity.note_room(now);
    Ok(Success::new(RoomCode { code }))
}

pub async fn find_quick_match(
    node: NodeState,
    rooms: Extension<Arc<Rooms>>,
    Address(address): Address,
    sender: Result<Account>,
    Body(request): Body<FindQuickMatch>,
) -> Result<Success<FindQuickMatch>> {
    rooms.check_running()?;
    check_may_open(&node, &address, sender, request).await?;
    let now = node.now();
    let mut transaction = node.database.begin().await?;
    let code = match queries::rooms::join_quick_match(&mut transaction).await? {
        Some(queue) if queue.seats <= QUICK_SEATS && now + LATEST_JOIN_MS <= queue.starts => {
            queue.code
        }
        _ => {
            let code = open_quick_match(&mut transaction, now).await?;
            node.activity.note_room(now);
            code
        }
    };
    transaction.commit().await?;
    Ok(Success::new(RoomCode { code }))
}

async fn open_quick_match(transaction: &mut Transaction, now: i64) -> Result<String> {
    let level = QUICK_LEVELS[secrets::random_u32() as usize % QUICK_LEVELS.len()];
    let ghost = random_ghost(transaction, level).await?;
    let starts = now + QUICK_WAIT_MS;
    let room = Room::quick(campaign::stage(level), ghost, starts);
    let code = insert(transaction, &room, now).await?;
    queries::rooms::replace_quick_match(transaction, &code, starts).await?;
    Ok(code)
}

async fn random_ghost(transaction: &mut Transaction, level: u32) -> Result<Option<Ghost>> {
    let list = list_name(&format!("{}/{level}", campaign::ID), Class::Plain);
    let scores = queries::ladder::best_score_ids(transaction, &list, GHOST_CANDIDATES).await?;
    if scores.is_empty() {
        return Ok(None);
    }
    let score = scores[secrets::random_u32() as usize % scores.len()];
    Ok(queries::scores::find_visible(transaction, score, "").await?)
}
