//! Tickets, and the rounds that are sent in with one or without.

mod played;
mod timing;

pub use played::Played;

use crate::boards::venue::Venue;
use crate::database::{Connection, Write};
use crate::http::{self, Body, Player, Routes};
use crate::players::secrets;
use crate::{Refusal, Result, State, aside, limits};
use axum::Json;
use axum::extract::{Path, Request};
use axum::http::StatusCode;
use chefdash_formats::wire::{self, Stretch, TicketWanted, Verdict};
use chefdash_rules::units::Ms;
use timing::Stop;
use utoipa_axum::routes;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(issue))
        .routes(routes!(note_stretch))
        .routes(routes!(send_replay))
        .routes(routes!(send_without_ticket))
}

#[derive(Default)]
struct Ticket {
    id: String,
    board: String,
    level: String,
    seed: u32,
    grid_seed: Option<u32>,
    issued: i64,
    stops: Vec<Stop>,
    /// The hash of the replay that it took, and the answer.
    used: Option<(String, Verdict)>,
}

impl Ticket {
    async fn find(read: &mut Connection, id: &str, player: &str) -> Result<Option<Self>> {
        let found = row!(
            read,
            (String, String, i64, i64, i64, String, String, String),
            "SELECT board, level, seed, grid_seed, issued, stops, replay, answer FROM tickets WHERE id = $1 AND player = $2",
            id,
            player,
        )?;
        let Some((board, level, seed, grid_seed, issued, stops, replay, answer)) = found else {
            return Ok(None);
        };
        let used = (!answer.is_empty())
            .then(|| serde_json::from_str(&answer))
            .transpose()?
            .map(|own| (replay, own));
        let (seed, grid_seed) = (seed as u32, grid_seed.try_into().ok());
        Ok(Some(Self {
            id: id.into(),
            board,
            level,
            seed,
            grid_seed,
            issued,
            stops: serde_json::from_str(&stops)?,
            used,
        }))
    }

    async fn need(read: &mut Connection, id: &str, player: &str) -> Result<Self> {
        let unknown = || {
            Refusal::unknown(
                "unknown_ticket",
                "you have no such ticket; send the round to its board without one",
            )
        };
        Self::find(read, id, player).await?.ok_or_else(unknown)
    }

    async fn insert(&self, write: &mut Write, player: &str) -> Result<()> {
        run!(
            *write,
            "DELETE FROM tickets WHERE id IN (
                 SELECT id FROM tickets WHERE player = $1 AND board = $2 ORDER BY issued DESC LIMIT 100 OFFSET $3
             )",
            player,
            &self.board,
            limits::TICKETS - 1,
        )?;
        run!(
            *write,
            "INSERT INTO tickets (id, player, board, level, seed, grid_seed, issued) VALUES ($1, $2, $3, $4, $5, $6, $7)",
            &self.id,
            player,
            &self.board,
            &self.level,
            i64::from(self.seed),
            self.grid_seed.map_or(-1, i64::from),
            self.issued,
        )?;
        Ok(())
    }

    /// Enters the round and commits, unless the ticket has taken a round already.
    async fn take(
        self,
        mut write: Write,
        venue: &Venue,
        player: &str,
        played: &Played,
        timed: bool,
        now: i64,
    ) -> Result<Json<Verdict>> {
        let hash = secrets::hash(&played.code);
        match self.used {
            Some((taken, verdict)) if taken == hash => return Ok(Json(verdict)),
            Some(_) => {
                return Err(Refusal::conflict(
                    "ticket_used",
                    "this ticket has taken another replay",
                ));
            }
            None => refuse_second_try(&mut write, venue, player).await?,
        }
        let verdict = played.enter(&mut write, venue, player, timed, now).await?;
        run!(
            write,
            "UPDATE tickets SET replay = $2, answer = $3 WHERE id = $1",
            &self.id,
            hash,
            serde_json::to_string(&verdict)?
        )?;
        write.commit().await?;
        Ok(Json(verdict))
    }
}

async fn refuse_second_try(write: &mut Write, venue: &Venue, player: &str) -> Result<()> {
    if !venue.is_daily() {
        return Ok(());
    }
    // A try that served nothing has no score, and an old one has no ticket.
    let tries = number!(
        *write,
        "SELECT (SELECT COUNT(*) FROM tickets WHERE player = $1 AND board = $2 AND answer <> '')
              + (SELECT COUNT(*) FROM scores WHERE player = $1 AND list IN ($2 || ' plain', $2 || ' assisted'))",
        player,
        &venue.board,
    )?;
    match tries {
        0 => Ok(()),
        _ => Err(Refusal::conflict(
            "already_tried",
            "only a Daily's first try counts",
        )),
    }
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
    aside(move || Played::on(stage, &file)).await
}

/// Fixes a round's seeds, and starts its clock. A Daily has one ticket, which is given again.
#[utoipa::path(post, path = "/tickets", request_body = TicketWanted, responses((status = 201, body = wire::Ticket)))]
async fn issue(
    server: State,
    Player(player): Player,
    Body(wanted): Body<TicketWanted>,
) -> Result<(StatusCode, Json<wire::Ticket>)> {
    let venue = Venue::find(&mut *server.database.read().await?, &wanted.board).await?;
    if !venue.open_ids(server.now()).contains(&venue.stage.level.id) {
        return Err(closed());
    }
    let id = match venue.is_daily() {
        true => secrets::hash(format!("{} {}", player.id, venue.board))[..24].into(),
        false => secrets::id(),
    };
    let mut write = player.write(&server).await?;
    refuse_second_try(&mut write, &venue, &player.id).await?;
    let ticket = match Ticket::find(&mut write, &id, &player.id).await? {
        Some(first) => first,
        None => {
            let (drawn, shared) = (u32::from_le_bytes(secrets::random()), venue.shared_seed());
            let (seed, grid_seed) = (shared.unwrap_or(drawn), shared.map(|_| drawn));
            let ticket = Ticket {
                id,
                level: venue.level_hash(),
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
    let mut stops = Ticket::need(&mut write, &ticket, &player.id).await?.stops;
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
    let mut read = server.database.read().await?;
    let ticket = Ticket::need(&mut read, &ticket, &player.id).await?;
    let venue = Venue::find(&mut read, &ticket.board).await?;
    drop(read);
    if venue.level_hash() != ticket.level {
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
    let mut write = player.write(&server).await?;
    let ticket = Ticket::need(&mut write, &ticket.id, &player.id).await?;
    let timed = now < ticket.issued + limits::TICKET_MS
        && timing::agrees(&played.round, ticket.issued, &ticket.stops, now);
    ticket
        .take(write, &venue, &player.id, &played, timed, now)
        .await
}

/// Sends a round that had no ticket. It is untimed, so only clubs list it.
#[utoipa::path(post, path = "/boards/{pack}/{level}/replays", request_body = Object, responses((status = 200, body = Verdict)))]
async fn send_without_ticket(
    server: State,
    Player(player): Player,
    Path((pack, level)): Path<(String, String)>,
    request: Request,
) -> Result<Json<Verdict>> {
    let venue = Venue::find(
        &mut *server.database.read().await?,
        &format!("{pack}/{level}"),
    )
    .await?;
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
    // A ticket that is named after the round remembers the answer, in case it is sent again.
    let id: String =
        secrets::hash(format!("{} {} {}", player.id, venue.board, played.code))[..24].into();
    let mut write = player.write(&server).await?;
    let ticket = match Ticket::find(&mut write, &id, &player.id).await? {
        Some(used) => used,
        None => {
            let ticket = Ticket {
                id,
                board: venue.board.clone(),
                issued: now,
                ..Ticket::default()
            };
            ticket.insert(&mut write, &player.id).await?;
            ticket
        }
    };
    ticket
        .take(write, &venue, &player.id, &played, false, now)
        .await
}
