//! Tickets, and the rounds that are sent in with one or without.

mod entering;
mod played;
mod ticket;
mod timing;

pub use entering::Entrant;
pub use played::Played;
pub use ticket::TicketOf;

use crate::boards::venue::Venue;
use crate::http::{self, Body, Player, Routes};
use crate::players::secrets;
use crate::{Refusal, Result, State, batch, blocking, limits};
use axum::Json;
use axum::extract::{Path, Request};
use axum::http::StatusCode;
use chefdash_formats::wire::{self, Stretch, TicketWanted, Verdict};
use chefdash_rules::units::Ms;
use ticket::Ticket;
use timing::Stop;
use utoipa_axum::routes;

/// In bytes. Playing it takes about as long as handing it to another thread would.
const SMALL_REPLAY: usize = 4 << 10;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(issue))
        .routes(routes!(note_stretch))
        .routes(routes!(send_replay))
        .routes(routes!(send_without_ticket))
}

pub fn copied_taps() -> Refusal {
    Refusal::conflict("copied_taps", "another player has sent these taps")
}

fn closed() -> Refusal {
    Refusal::conflict(
        "board_closed",
        "that date is over, or yet to come, everywhere on Earth",
    )
}

fn other_seed() -> Refusal {
    Refusal::invalid(
        "other_seed",
        "the replay's seeds are not those of its ticket or its board",
    )
}

async fn play(venue: &Venue, request: Request) -> Result<Played> {
    let (stage, file) = (
        venue.stage.clone(),
        http::bytes(request, limits::FILE_BYTES).await?,
    );
    match file.len() {
        ..=SMALL_REPLAY => Played::on(stage, &file),
        _ => {
            blocking::REPLAYS
                .run(move || Played::on(stage, &file))
                .await
        }
    }
}

/// Fixes a round's seeds, and starts its clock. A Daily has one ticket, which is given again.
#[utoipa::path(post, path = "/tickets", request_body = TicketWanted, responses((status = 201, body = wire::Ticket)))]
async fn issue(
    server: State,
    Player(player): Player,
    Body(wanted): Body<TicketWanted>,
) -> Result<(StatusCode, Json<wire::Ticket>)> {
    let venue = Venue::find(&server.database, &wanted.board).await?;
    if !venue.open_ids(server.now()).contains(&venue.stage.level.id) {
        return Err(closed());
    }
    let id = match venue.is_daily() {
        true => secrets::hash(format!("{} {}", player.id, venue.board))[..24].into(),
        false => secrets::id(),
    };
    let mut write = player.write(&server).await?;
    if ticket::has_tried(&mut write, &venue, &player.id).await? {
        return Err(ticket::already_tried());
    }
    let ticket = match Ticket::find(&mut write, &id, &player.id).await? {
        Some(first) => first,
        None => {
            let (drawn, shared) = (u32::from_le_bytes(secrets::random()), venue.shared_seed());
            let (seed, grid_seed) = (shared.unwrap_or(drawn), shared.map(|_| drawn));
            let ticket = Ticket {
                id,
                level: venue.level_hash,
                board: venue.board,
                seed,
                grid_seed,
                issued: server.now(),
                ..Ticket::default()
            };
            ticket.insert(&mut write, &player.id).await?;
            ticket
        }
    };
    write.commit().await?;
    let Ticket {
        id,
        seed,
        grid_seed,
        level,
        issued,
        ..
    } = ticket;
    Ok((
        StatusCode::CREATED,
        Json(wire::Ticket {
            id,
            seed,
            grid_seed,
            level,
            expires: issued + limits::TICKET_MS,
        }),
    ))
}

/// Says that the round's clock has stopped for a perk or the shop, or goes on. A repeat does nothing.
#[utoipa::path(post, path = "/tickets/{ticket}/stretches", request_body = Stretch, responses((status = 204)))]
async fn note_stretch(
    server: State,
    Player(player): Player,
    Path(ticket): Path<String>,
    Body(stretch): Body<Stretch>,
) -> Result<StatusCode> {
    let (now, at, mut write) = (
        server.now(),
        Ms(stretch.at_ms),
        player.write(&server).await?,
    );
    let found = Ticket::find(&mut write, &ticket, &player.id).await?;
    let mut stops = found.ok_or_else(ticket::unknown)?.stops;
    match stops.last_mut() {
        Some(last) if last.at == at && stretch.running => _ = last.until.get_or_insert(now),
        Some(last) if last.at >= at => {}
        _ if stretch.running => {}
        _ => {
            Refusal::if_full(stops.len() as i64, limits::STOPS as i64, "stops")?;
            stops.push(Stop {
                at,
                from: now,
                until: None,
            });
        }
    }
    run!(
        write,
        "UPDATE tickets SET stops = $2 WHERE id = $1",
        &ticket,
        serde_json::to_string(&stops)?
    )?;
    write.commit().await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Sends a ticket's round, as a replay's file or code. The same one again gets the same answer.
#[utoipa::path(put, path = "/tickets/{ticket}/replay", request_body = Object, responses((status = 200, body = Verdict)))]
async fn send_replay(
    server: State,
    Player(player): Player,
    Path(ticket): Path<String>,
    request: Request,
) -> Result<Json<Verdict>> {
    let wanted = TicketOf {
        id: ticket,
        player: player.id.clone(),
    };
    let ticket = batch::ask(&server, wanted)
        .await?
        .ok_or_else(ticket::unknown)?;
    let venue = Venue::find(&server.database, &ticket.board).await?;
    if venue.level_hash != ticket.level {
        return Err(Refusal::conflict(
            "level_changed",
            "the level has changed since this ticket was issued",
        ));
    }
    let played = play(&venue, request).await?;
    let (now, options) = (server.now(), played.round.options());
    if (options.seed, options.grid_seed) != (ticket.seed, ticket.grid_seed) {
        return Err(other_seed());
    }
    let entrant = Entrant::new(player.id, venue, played, Some(ticket), now);
    batch::ask(&server, entrant).await?.map(Json)
}

/// Sends a round that had no ticket. It is untimed, so only clubs list it.
#[utoipa::path(post, path = "/boards/{pack}/{level}/replays", request_body = Object, responses((status = 200, body = Verdict)))]
async fn send_without_ticket(
    server: State,
    Player(player): Player,
    Path((pack, level)): Path<(String, String)>,
    request: Request,
) -> Result<Json<Verdict>> {
    let venue = Venue::find(&server.database, &format!("{pack}/{level}")).await?;
    let (played, now) = (play(&venue, request).await?, server.now());
    if venue.stage.level.id > *venue.open_ids(now).end() {
        return Err(closed());
    }
    if venue
        .shared_seed()
        .is_some_and(|seed| seed != played.round.options().seed)
    {
        return Err(other_seed());
    }
    let entrant = Entrant::new(player.id, venue, played, None, now);
    batch::ask(&server, entrant).await?.map(Json)
}
