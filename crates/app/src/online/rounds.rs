//! Tickets, and emptying the outbox.

use super::{Client, Failure, Link, Result, body_of, read};
use chefdash_formats::v2::save::{HeldTicket, Unsent, fingerprint};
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

    /// Sends the outbox, and tells `answered` of each round. A round leaves the outbox only once the
    /// server has taken it or has refused that very round.
    pub(super) async fn deliver(&self, answered: &dyn Fn(&Unsent, Result<Verdict>)) -> Result {
        let mut outbox = self
            .account()
            .map(|account| account.outbox)
            .unwrap_or_default();
        // The shortest go first, so that one which is too long for the link holds up no other.
        outbox.sort_by_key(|round| round.replay.len());
        // A round with a ticket is being timed, so it waits for no round without one.
        let (timed, untimed) = outbox.into_iter().partition(|round| round.ticket.is_some());
        let timed = self.deliver_in_turn(timed, answered).await;
        timed.and(self.deliver_in_turn(untimed, answered).await)
    }

    async fn deliver_in_turn(
        &self,
        rounds: Vec<Unsent>,
        answered: &dyn Fn(&Unsent, Result<Verdict>),
    ) -> Result {
        let mut outcome = Ok(());
        for round in rounds {
            let (id, refused) = (
                fingerprint(&round.replay),
                self.refused.borrow().rounds.clone(),
            );
            if let Some(cause) = refused.cause.filter(|_| refused.fingerprints.contains(&id)) {
                outcome = Err(cause);
                continue;
            }
            let (status, verdict) = self.hand_in(&round).await.ok_or(Failure::Away)?;
            match verdict {
                Err(failure @ Failure::Proxy(413)) => {
                    let refused = &mut self.refused.borrow_mut().rounds;
                    refused.fingerprints.push(id);
                    refused.cause = Some(failure.clone());
                    outcome = Err(failure);
                }
                // These are about the device or the server, and would meet every other round too.
                Err(failure) if matches!(status, 401 | 408 | 429 | 502..) => return Err(failure),
                Err(failure @ Failure::Refused(_)) if status == 403 => return Err(failure),
                Err(failure @ (Failure::Away | Failure::Proxy(_))) => outcome = Err(failure),
                // The device's date was ahead, so the round waits here until its day has come.
                Err(failure) if failure.is("board_closed") => answered(&round, Err(failure)),
                verdict => {
                    answered(&round, verdict);
                    self.change_account(move |account| {
                        account.outbox.retain(|other| *other != round)
                    })
                    .await;
                }
            }
        }
        outcome
    }

    /// The answer's status, and what it says. `None` if there was no answer.
    async fn hand_in(&self, round: &Unsent) -> Option<(u16, Result<Verdict>)> {
        let send = async |method, path: String| {
            let answer = self
                .exchange(method, &path, Some(round.replay.clone()))
                .await?;
            Some((answer.0, body_of(answer).and_then(|text| read(&text))))
        };
        if let Some(ticket) = &round.ticket {
            match send("PUT", format!("tickets/{ticket}/replay")).await? {
                (_, Err(failure)) if TICKET_FAULTS.iter().any(|fault| failure.is(fault)) => {}
                answer => return Some(answer),
            }
        }
        send("POST", format!("boards/{}/replays", round.board)).await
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
