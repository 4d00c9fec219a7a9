//! A ticket, as the database keeps it.

use super::timing::Stop;
use crate::batch::{Job, Queue};
use crate::boards::venue::Venue;
use crate::database::{Connection, Write, by_number, for_each};
use crate::{Refusal, Result, Server, limits};

#[derive(Default)]
pub struct Ticket {
    pub id: String,
    pub board: String,
    pub level: String,
    pub seed: u32,
    pub grid_seed: Option<u32>,
    pub issued: i64,
    pub stops: Vec<Stop>,
}

pub fn unknown() -> Refusal {
    Refusal::unknown(
        "unknown_ticket",
        "you have no such ticket; send the round to its board without one",
    )
}

/// Finds a ticket, if it is this player's.
pub struct TicketOf {
    pub id: String,
    pub player: String,
}

impl Job for TicketOf {
    type Answer = Option<Ticket>;

    fn queue(server: &Server) -> &Queue<Self> {
        &server.tickets
    }

    async fn run(server: &Server, wanted: &[Self]) -> Result<Vec<Self::Answer>> {
        let wanted = Vec::from_iter(wanted.iter().map(|own| (&*own.id, &*own.player)));
        find_all(&mut *server.database.read().await?, &wanted).await
    }
}

async fn find_all(read: &mut Connection, wanted: &[(&str, &str)]) -> Result<Vec<Option<Ticket>>> {
    let found: Vec<(i64, String, String, i64, i64, i64, String)> = for_each(
        read,
        "id TEXT, player TEXT",
        wanted,
        "SELECT n, board, level, seed, grid_seed, issued, stops FROM batch CROSS JOIN tickets t
         WHERE t.id = batch.id AND t.player = batch.player",
    )
    .await?;
    let mut tickets = Vec::new();
    for (n, board, level, seed, grid_seed, issued, stops) in found {
        let ticket = Ticket {
            id: wanted[n as usize].0.into(),
            board,
            level,
            seed: seed as u32,
            grid_seed: grid_seed.try_into().ok(),
            issued,
            stops: serde_json::from_str(&stops)?,
        };
        tickets.push((n, ticket));
    }
    Ok(by_number(wanted.len(), tickets))
}

impl Ticket {
    pub async fn find(read: &mut Connection, id: &str, player: &str) -> Result<Option<Self>> {
        Ok(find_all(read, &[(id, player)]).await?.pop().flatten())
    }

    pub async fn insert(&self, write: &mut Write, player: &str) -> Result<()> {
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
}

pub fn already_tried() -> Refusal {
    Refusal::conflict("already_tried", "only a Daily's first try counts")
}

/// Whether the board is a Daily's, and the player's one try is spent.
pub async fn has_tried(write: &mut Write, venue: &Venue, player: &str) -> Result<bool> {
    // A try that served nothing has no score, and an old one has no ticket.
    Ok(venue.is_daily() && number!(
        *write,
        "SELECT (SELECT COUNT(*) FROM tickets WHERE player = $1 AND board = $2 AND answer <> '')
              + (SELECT COUNT(*) FROM scores WHERE player = $1 AND list IN ($2 || ' plain', $2 || ' assisted'))",
        player,
        &venue.board,
    )? > 0)
}
