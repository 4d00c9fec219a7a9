//! Tickets, and emptying the outbox.

use super::{Client, Failure, Link, Result, read};
use chefdash_formats::v2::save::{HeldTicket, Unsent};
use chefdash_formats::wire::{Stretch, Ticket, TicketWanted, Verdict};
use chefdash_rules::round::{Phase, Round};

/// After these, the round may still be listed in clubs.
const TICKET_FAULTS: [&str; 4] = [
    "unknown_ticket",
    "ticket_used",
    "level_changed",
    "other_seed",
];

impl<L: Link> Client<L> {
    /// The ticket is kept, so that a round with its seeds is sent under it.
    pub async fn ticket(&self, board: String) -> Result<HeldTicket> {
        let token = self.account().ok_or(Failure::Away)?.token;
        let Ticket {
            id,
            seed,
            grid_seed,
            ..
        } = self
            .send(
                "POST",
                "tickets",
                &TicketWanted {
                    board: board.clone(),
                },
            )
            .await?;
        let ticket = HeldTicket {
            id,
            board,
            seed,
            grid_seed,
        };
        let kept = ticket.clone();
        self.change(move |save, _| save.hold_ticket(&token, &kept))
            .await;
        Ok(ticket)
    }

    /// Sends the outbox, and tells `answered` of each round. One leaves it only once the server has
    /// taken or refused it.
    pub async fn deliver(&self, answered: &dyn Fn(&Unsent, Result<Verdict>)) -> Result {
        let Some(account) = self.account() else {
            return Ok(());
        };
        // A round with a ticket is being timed.
        let mut outbox = account.outbox;
        outbox.sort_by_key(|own| own.ticket.is_none());
        for round in outbox {
            match self.hand_in(&round).await {
                Err(failure) if failure == Failure::Away || failure.shuts_out() => {
                    return Err(failure);
                }
                // The device's date was ahead, so the round waits here until its day has come.
                Err(failure) if failure.is("board_closed") => {
                    answered(&round, Err(failure));
                    continue;
                }
                verdict => answered(&round, verdict),
            }
            let token = account.token.clone();
            self.change(move |save, _| {
                save.change_account(&token, &mut |own| {
                    own.outbox.retain(|other| *other != round)
                })
            })
            .await;
        }
        Ok(())
    }

    async fn hand_in(&self, round: &Unsent) -> Result<Verdict> {
        let body = || Some(round.replay.clone());
        if let Some(ticket) = &round.ticket {
            match self
                .text("PUT", &format!("tickets/{ticket}/replay"), body())
                .await
            {
                Err(failure) if TICKET_FAULTS.iter().any(|own| failure.is(own)) => {}
                answer => return read(&answer?),
            }
        }
        read(
            &self
                .text("POST", &format!("boards/{}/replays", round.board), body())
                .await?,
        )
    }
}

/// Follows a round's clock as it stops for a choice and goes on, which the server has to be told.
#[derive(Default)]
pub struct Stretches {
    stopped_at: Option<u32>,
}

impl Stretches {
    pub fn follow(&mut self, round: &Round) -> Option<Stretch> {
        let is_stopped = matches!(round.phase(), Phase::Choosing(_) | Phase::Shopping);
        if is_stopped == self.stopped_at.is_some() {
            return None;
        }
        let at_ms = self.stopped_at.unwrap_or(round.now().0);
        self.stopped_at = is_stopped.then_some(at_ms);
        Some(Stretch {
            at_ms,
            running: !is_stopped,
        })
    }
}
