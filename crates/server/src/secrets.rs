//! Random ids, tokens and codes, and their hashes.

use sha2::{Digest, Sha256};

/// Crockford's base 32 alphabet, in which no letter looks like a digit.
const LETTERS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes
}

pub fn random_u32() -> u32 {
    u32::from_le_bytes(random())
}

pub fn id() -> String {
    hex::encode(random::<12>())
}

pub fn token() -> String {
    hex::encode(random::<32>())
}

/// Makes a code for people to read out and type, in groups of four letters.
pub fn code<const LENGTH: usize>() -> String {
    let letters = random::<LENGTH>().map(|byte| char::from(LETTERS[usize::from(byte % 32)]));
    Vec::from_iter(letters.chunks(4).map(String::from_iter)).join("-")
}

pub fn recovery_code() -> String {
    code::<20>()
}

/// Returns a typed code in the form in which it was made, whatever its letter case and spacing.
pub fn normalise_code(typed: &str) -> String {
    let letters = typed
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|letter| match letter.to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            other => other,
        });
    Vec::from_iter(Vec::from_iter(letters).chunks(4).map(String::from_iter)).join("-")
}

pub fn hash(secret: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(secret))
}
