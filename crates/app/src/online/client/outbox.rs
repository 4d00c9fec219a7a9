//! Sends the finished rounds that wait in the account's outbox.

use super::{Client, Failure, Result, Transport, read_answer};
use chefdash_formats::save::{Unsent, fingerprint};
use chefdash_formats::wire::endpoints::{Endpoint, SendRound, SendRoundWithoutPermit};
use chefdash_formats::wire::{ErrorCode, Verdict};

/// These errors refuse a round's permit, and not the round. The round is then sent again without
/// the permit, so that it still reaches the clubs' boards.
const PERMIT_REFUSALS: [ErrorCode; 4] = [
    ErrorCode::UnknownPermit,
    ErrorCode::PermitUsed,
    ErrorCode::LevelChanged,
    ErrorCode::OtherSeed,
];

impl<T: Transport> Client<T> {
    /// Sends the outbox, and calls `answered` with each round and the server's verdict. A round
    /// leaves the outbox only once the server has taken it or has refused that very round.
    pub(super) async fn deliver(&self, answered: &dyn Fn(&Unsent, Result<Verdict>)) -> Result {
        let mut outbox = self
            .account()
            .map(|account| account.outbox)
            .unwrap_or_default();
        // The shortest rounds go first, so that a round which is too long for the connection holds
        // up no other.
        outbox.sort_by_key(|round| round.replay.len());
        // A round with a permit is being timed, so those rounds are sent before the rest.
        let (timed, untimed) = outbox.into_iter().partition(|round| round.permit.is_some());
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
            let (status, verdict) = self
                .send_with_permit_fallback(&round)
                .await
                .ok_or(Failure::Away)?;
            match verdict {
                Err(failure @ Failure::Proxy(super::CONTENT_TOO_LARGE)) => {
                    let refused = &mut self.refused.borrow_mut().rounds;
                    refused.fingerprints.push(id);
                    refused.cause = Some(failure.clone());
                    outcome = Err(failure);
                }
                // These failures are about the device or the server, so every other round would
                // fail too: a bad token (401), a timeout (408), a rate limit (429), a server that
                // is unavailable (502 and up), or the server forbidding the request (403).
                Err(failure) if matches!(status, 401 | 408 | 429 | 502..) => return Err(failure),
                Err(failure @ Failure::Refused(_)) if status == 403 => return Err(failure),
                Err(failure @ (Failure::Away | Failure::Proxy(_))) => outcome = Err(failure),
                // The device's date was ahead, so the round waits here until its day has come.
                Err(failure) if failure.is(ErrorCode::BoardClosed) => {
                    answered(&round, Err(failure))
                }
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

    /// Returns the response's status and what it says, or `None` if there was no response.
    async fn send_with_permit_fallback(&self, round: &Unsent) -> Option<(u16, Result<Verdict>)> {
        if let Some(permit) = round.permit.clone() {
            match self.send_round(&SendRound { permit }, round).await? {
                (_, Err(failure)) if PERMIT_REFUSALS.iter().any(|&code| failure.is(code)) => {}
                answer => return Some(answer),
            }
        }
        let board = round.board.clone();
        self.send_round(&SendRoundWithoutPermit { board }, round)
            .await
    }

    async fn send_round<E: Endpoint<Body = String, Answer = Verdict>>(
        &self,
        endpoint: &E,
        round: &Unsent,
    ) -> Option<(u16, Result<Verdict>)> {
        let response = self.exchange(endpoint, &round.replay).await?;
        Some((response.status, read_answer::<E>(Some(response))))
    }
}
