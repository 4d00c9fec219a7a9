//! The limit on guessing short codes, which are pairing codes, clubs' codes and the join code.
//!
//! Every guess is counted before its code is looked up, and a right one is then taken back.

use crate::database::Transaction;
use crate::refusal::{Refusal, Result};
use crate::{limits, queries};
use chefdash_formats::wire::ErrorCode;

/// Counts a guess, and refuses it if there have been too many. The count stays locked until the
/// transaction ends, so that guesses sent at the same moment cannot slip past the limit.
pub async fn count(
    transaction: &mut Transaction,
    guesser: &str,
    limit: i64,
    now: i64,
) -> Result<()> {
    queries::players::forget_expired_guesses(transaction, guesser, now).await?;
    let expires = now + limits::GUESSING_MS;
    if queries::players::add_guess(transaction, guesser, expires).await? > limit {
        return Err(Refusal::new(
            ErrorCode::TooManyGuesses,
            "too many wrong codes; wait ten minutes",
        ));
    }
    Ok(())
}

pub async fn accept(transaction: &mut Transaction, guesser: &str) -> Result<()> {
    Ok(queries::players::remove_guess(transaction, guesser).await?)
}

fn unknown_code() -> Refusal {
    Refusal::new(
        ErrorCode::UnknownCode,
        "that code is wrong, used or expired",
    )
}

/// Commits the transaction so that the wrong guess stays counted, and returns the refusal.
pub async fn reject(transaction: Transaction) -> Refusal {
    match transaction.commit().await {
        Ok(()) => unknown_code(),
        Err(cause) => cause.into(),
    }
}
