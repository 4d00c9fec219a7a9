//! The requests that give a room's code.

use super::Room;
use crate::boards::venue;
use crate::database::Write;
use crate::http::{Address, Routes};
use crate::limits::{QUICK_LEVELS, QUICK_MS, QUICK_SEATS};
use crate::players::secrets;
use crate::{Result, Server, State, boards};
use axum::Json;
use axum::http::StatusCode;
use chefdash_career::progress::Class;
use chefdash_formats::room::CODE_LETTERS;
use chefdash_formats::wire::{Ghost, RoomCode};
use chefdash_rules::modes::campaign;
use utoipa_axum::routes;

/// A quick match that starts sooner than this takes nobody more, as they would not be in time.
const LAST_CALL_MS: i64 = 1500;
/// A ghost is one of the best this many.
const GHOSTS: i64 = 250;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(open)).routes(routes!(quick))
}

async fn add(server: &Server, write: &mut Write, room: &Room) -> Result<String> {
    loop {
        let code = secrets::code::<CODE_LETTERS>().replace('-', "");
        let added = run!(
            *write,
            "INSERT INTO rooms VALUES ($1, '', 0, $2, $3) ON CONFLICT DO NOTHING",
            &code,
            server.now(),
            room.store()?,
        )?;
        if added == 1 {
            return Ok(code);
        }
    }
}

/// Opens a room. The first to say hello on the WebSocket at `rooms/CODE/socket` is its host.
#[utoipa::path(post, path = "/rooms", security(()), responses((status = 201, body = RoomCode)))]
async fn open(server: State, Address(address): Address) -> Result<(StatusCode, Json<RoomCode>)> {
    server.rooms.check_running()?;
    server.rates.hosting.check(&address)?;
    let mut write = server.database.write().await?;
    let code = add(&server, &mut write, &Room::new(server.now())).await?;
    write.commit().await?;
    Ok((StatusCode::CREATED, Json(RoomCode { code })))
}

/// Gives the room in which strangers are gathering, or opens one.
#[utoipa::path(post, path = "/rooms/quick", security(()), responses((status = 200, body = RoomCode)))]
async fn quick(server: State, Address(address): Address) -> Result<Json<RoomCode>> {
    server.rooms.check_running()?;
    server.rates.hosting.check(&address)?;
    let (now, mut write) = (server.now(), server.database.write().await?);
    // This locks the one row, so that two who come at once meet.
    let queue = row!(
        write,
        (String, i64, i64),
        "INSERT INTO quick_match VALUES (1, '', 0, 0)
         ON CONFLICT (id) DO UPDATE SET seats = quick_match.seats + 1 RETURNING code, seats, starts",
    )?;
    let code = match queue {
        Some((code, seats, starts)) if seats <= QUICK_SEATS && now + LAST_CALL_MS <= starts => code,
        _ => {
            let [level, place] = secrets::random();
            let level = QUICK_LEVELS[usize::from(level) % QUICK_LEVELS.len()];
            let room = Room::quick(
                campaign::stage(level),
                ghost(&mut write, level, place).await?,
                now + QUICK_MS,
            );
            let code = add(&server, &mut write, &room).await?;
            run!(
                write,
                "UPDATE quick_match SET code = $1, seats = 1, starts = $2 WHERE id = 1",
                &code,
                now + QUICK_MS
            )?;
            code
        }
    };
    write.commit().await?;
    Ok(Json(RoomCode { code }))
}

async fn ghost(write: &mut Write, level: u32, luck: u8) -> Result<Option<Ghost>> {
    let list = venue::list(&format!("{}/{level}", campaign::ID), Class::Plain);
    let scores = rows!(
        *write,
        (i64,),
        "SELECT score FROM entries WHERE list = $1 ORDER BY place, score LIMIT $2",
        list,
        GHOSTS
    )?;
    Ok(match scores.get(usize::from(luck) % scores.len().max(1)) {
        Some(&(score,)) => boards::visible(write, score, "").await.ok(),
        None => None,
    })
}
