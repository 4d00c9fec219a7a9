//! Ids, tokens and codes, and the limit on guessing them.

use crate::database::Write;
use crate::{Refusal, Result, Server, limits};
use axum::http::StatusCode;
use sha2::{Digest, Sha256};

/// Crockford's, with no letter that looks like a digit.
const LETTERS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes
}

pub fn id() -> String {
    hex::encode(random::<12>())
}

pub fn token() -> String {
    hex::encode(random::<32>())
}

/// For people to read out, in groups of four.
pub fn code<const LENGTH: usize>() -> String {
    let letters = random::<LENGTH>().map(|own| char::from(LETTERS[usize::from(own % 32)]));
    Vec::from_iter(letters.chunks(4).map(String::from_iter)).join("-")
}

pub fn recovery_code() -> String {
    code::<20>()
}

/// A code as it was made, however it was typed.
pub fn tidy(typed: &str) -> String {
    let letters = typed
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|own| match own.to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            other => other,
        });
    Vec::from_iter(Vec::from_iter(letters).chunks(4).map(String::from_iter)).join("-")
}

pub fn hash(secret: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(secret))
}

/// Counts a guess, which [`was_right`] takes back. It locks the count, so guesses cannot race.
pub async fn guess(server: &Server, write: &mut Write, guesser: &str) -> Result<()> {
    let now = server.now();
    run!(
        *write,
        "DELETE FROM wrong_guesses WHERE guesser = $1 AND expires <= $2",
        guesser,
        now
    )?;
    let guesses = number!(
        *write,
        "INSERT INTO wrong_guesses VALUES ($1, 1, $2)
         ON CONFLICT (guesser) DO UPDATE SET guesses = wrong_guesses.guesses + 1 RETURNING guesses",
        guesser,
        now + limits::GUESSING_MS,
    )?;
    match guesses > limits::WRONG_GUESSES {
        true => Err(Refusal::new(
            StatusCode::TOO_MANY_REQUESTS,
            "too_many_guesses",
            "too many wrong codes; wait ten minutes",
        )),
        false => Ok(()),
    }
}

pub async fn was_right(write: &mut Write, guesser: &str) -> Result<()> {
    run!(
        *write,
        "UPDATE wrong_guesses SET guesses = guesses - 1 WHERE guesser = $1",
        guesser
    )?;
    Ok(())
}

/// Keeps the guess on record, and gives the refusal.
pub async fn was_wrong(write: Write) -> Refusal {
    match write.commit().await {
        Ok(()) => Refusal::unknown("unknown_code", "that code is wrong, used or expired"),
        Err(cause) => cause.into(),
    }
}
