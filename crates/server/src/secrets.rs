//! Random ids, tokens and codes, and their hashes.

use crate::typed_text::{code_spells_insult, fold};
use sha2::{Digest, Sha256};

/// Crockford's base 32 alphabet, in which no letter looks like a digit.
const LETTERS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// The length of a code that is short enough to read out: a pairing code, or a club's code.
const SHORT_CODE_LETTERS: usize = 8;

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

/// Makes a code for people to read out and type, in groups of four letters. It spells nothing rude.
pub fn code<const LENGTH: usize>() -> String {
    loop {
        let letters = random::<LENGTH>().map(|byte| char::from(LETTERS[usize::from(byte % 32)]));
        let code = in_groups(&letters);
        if !code_spells_insult(&code) {
            return code;
        }
    }
}

pub fn short_code() -> String {
    code::<SHORT_CODE_LETTERS>()
}

/// Makes a code for recovery or for a pairing link. It has 100 bits, which are too many to guess.
pub fn long_code() -> String {
    code::<20>()
}

/// Whether a normalised code has the length of a [`short_code`].
pub fn is_short_code(code: &str) -> bool {
    code.replace('-', "").len() == SHORT_CODE_LETTERS
}

/// Returns a typed code in the form in which it was made, whatever its case, width and spacing.
pub fn normalise_code(typed: &str) -> String {
    let folded = fold(typed);
    let letters = folded
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|letter| match letter.to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            other => other,
        });
    in_groups(&Vec::from_iter(letters))
}

fn in_groups(letters: &[char]) -> String {
    Vec::from_iter(letters.chunks(4).map(String::from_iter)).join("-")
}

pub fn hash(secret: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(secret))
}

/// The word that an operator has chosen to close their server with. Only its letters and digits
/// count, whatever their case, width and accents.
#[derive(Clone)]
pub struct JoinCode(String);

impl JoinCode {
    const FEWEST_LETTERS: usize = 4;

    fn letters_of(typed: &str) -> String {
        fold(typed).replace(|letter: char| !letter.is_alphanumeric(), "")
    }

    /// Hashes are compared, so that the time that this takes says nothing about the code.
    pub(crate) fn matches(&self, typed: &str) -> bool {
        hash(Self::letters_of(typed)) == hash(&self.0)
    }

    pub(crate) fn letters(&self) -> &str {
        &self.0
    }
}

impl std::str::FromStr for JoinCode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let letters = Self::letters_of(text);
        if letters.chars().count() < Self::FEWEST_LETTERS {
            return Err(format!(
                "it needs at least {} letters or digits",
                Self::FEWEST_LETTERS
            ));
        }
        Ok(Self(letters))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use chefdash_formats::room::CODE_LETTERS;

    #[test]
    fn a_code_is_the_same_however_it_is_typed() {
        for typed in ["ab10-cd23", "ＡＢ１０ー ｃｄ２３", "“ABlO\u{200b}–CD23”"] {
            assert_eq!(normalise_code(typed), "AB10-CD23");
        }
    }

    #[test]
    fn no_room_code_spells_an_insult() {
        // Without the check, dozens of these codes would.
        assert!((0..10_000).all(|_| !code_spells_insult(&code::<CODE_LETTERS>())));
    }
}
