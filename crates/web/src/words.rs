//! Texts in the player's language.

use chefdash_rules::text::{Language, Phrase};
use chefdash_rules::units::Ms;
use std::cell::Cell;
use std::fmt::Display;

/// Declares texts as `NAME = "English", "Spanish";`. A text that is missing or empty, or whose
/// translation lacks one of its `{0}` slots, does not compile.
macro_rules! phrases {
    ($($visibility:vis $name:ident = $en:literal, $es:literal;)*) => {$(
        $visibility const $name: chefdash_rules::text::Phrase =
            chefdash_rules::text::Phrase($en, $es);
        const _: () = assert!($crate::words::is_translated($en, $es), stringify!($name));
    )*};
}

pub const fn is_translated(english: &str, spanish: &str) -> bool {
    /// One bit for each slot's digit.
    const fn slots(mut text: &[u8]) -> u16 {
        let mut found = 0;
        while let [first, rest @ ..] = text {
            if let (b'{', [digit @ b'0'..=b'9', b'}', ..]) = (*first, rest) {
                found |= 1 << (*digit - b'0');
            }
            text = rest;
        }
        found
    }
    !english.is_empty()
        && !spanish.is_empty()
        && slots(english.as_bytes()) == slots(spanish.as_bytes())
}

thread_local! {
    static LANGUAGE: Cell<Language> = const { Cell::new(Language::En) };
}

/// The language in use. The shell draws everything anew when it changes.
pub fn language() -> Language {
    LANGUAGE.get()
}

pub(crate) fn speak(language: Language) {
    LANGUAGE.set(language);
}

pub trait Say {
    /// The text in the player's language.
    fn t(&self) -> &'static str;

    /// The text with `{0}`, `{1}` and so on filled in. What is filled in is never searched for slots.
    fn fill(&self, values: &[&dyn Display]) -> String {
        let mut pieces = self.t().split('{');
        let mut text = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let slot = piece
                .bytes()
                .next()
                .map(|digit| usize::from(digit.wrapping_sub(b'0')));
            if let Some(value) = slot.and_then(|slot| values.get(slot)) {
                text += &value.to_string();
            }
            text += piece.get(2..).unwrap_or_default();
        }
        text
    }
}

impl Say for Phrase {
    #[inline(never)]
    fn t(&self) -> &'static str {
        self.get(language())
    }
}

phrases! {
    ONE_ORDER = "1 order", "1 pedido";
    ORDERS = "{0} orders", "{0} pedidos";
    ONE_STAR = "1 star", "1 estrella";
    STARS = "{0} stars", "{0} estrellas";
    ONE_COIN = "1 coin", "1 moneda";
    MANY_COINS = "{0} coins", "{0} monedas";
    ONE_LEVEL = "1 level", "1 nivel";
    LEVELS = "{0} levels", "{0} niveles";
    DECIMAL = "{0}.{1}", "{0},{1}";
    pub CLOSE = "Close", "Cerrar";
    pub CANCEL = "Cancel", "Cancelar";
    pub BACK = "Back", "Volver";
    pub PLAY = "Play", "Jugar";
    pub COINS = "Coins", "Monedas";
}

/// `one` for a count of 1, else `many` with the count in its slot.
pub fn plural(count: u32, one: Phrase, many: Phrase) -> String {
    if count == 1 { one } else { many }.fill(&[&count])
}

pub fn orders(count: u32) -> String {
    plural(count, ONE_ORDER, ORDERS)
}

pub fn coins(count: u32) -> String {
    plural(count, ONE_COIN, MANY_COINS)
}

pub fn levels(count: usize) -> String {
    plural(count as u32, ONE_LEVEL, LEVELS)
}

pub fn stars(count: u32) -> String {
    plural(count, ONE_STAR, STARS)
}

/// A number given in tenths: "1.5", or "2".
pub fn tenths(tenths: u32) -> String {
    match tenths % 10 {
        0 => (tenths / 10).to_string(),
        rest => DECIMAL.fill(&[&(tenths / 10), &rest]),
    }
}

/// "1.5 s", to the nearest tenth.
pub fn seconds(time: Ms) -> String {
    tenths(time.0.saturating_add(50) / 100) + "\u{a0}s"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_translation_must_have_words_and_the_same_slots() {
        assert!(is_translated("{0} of {1}", "{1}: {0}"));
        assert!(!is_translated("{0} of {1}", "{0} de"));
        assert!(!is_translated("Play", ""));
    }

    #[test]
    fn a_name_that_looks_like_a_slot_stays_as_it_is() {
        assert_eq!(
            Phrase("{0} beat {1}", "").fill(&[&"{1}", &"Ana"]),
            "{1} beat Ana"
        );
    }

    #[test]
    fn spanish_has_a_decimal_comma() {
        speak(Language::Es);
        assert_eq!(seconds(Ms(1460)), "1,5\u{a0}s");
        assert_eq!(orders(1), "1 pedido");
    }
}
