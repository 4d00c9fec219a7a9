//! The game's texts. Each has a constant here, made from `locales/en.json`, so a key that does not
//! exist does not compile. The words themselves come from one language's [`Words`].
//!
//! This crate is internal to the game and has no stable API.
//!
//! ```
//! use chefdash_texts::{Words, count, food};
//!
//! let spanish = Words::built_in("es");
//! assert_eq!(spanish.get(food::CHEESE), "Queso");
//! assert_eq!(spanish.count(count::ORDERS, 2), "2 pedidos");
//! ```

#[cfg(test)]
mod catalogue;

mod first;

pub use first::FIRST_AREAS;

use std::cell::OnceCell;
use std::fmt::Display;

include!(concat!(env!("OUT_DIR"), "/texts.rs"));

/// A text, by its line in every language's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase(u16);

/// A text with a form for each kind of count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counted(u16);

/// Texts that are named after the ids of things: foods, trophies, guests.
#[derive(Clone, Copy)]
pub struct Area(&'static [(&'static str, Phrase)]);

impl Area {
    pub fn ids(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|own| own.0)
    }

    pub fn find(self, id: &str) -> Option<Phrase> {
        self.0.iter().find(|own| own.0 == id).map(|own| own.1)
    }
}

/// The texts of one language.
pub struct Words {
    pub language: &'static str,
    first: Vec<&'static str>,
    menus: OnceCell<Vec<&'static str>>,
    plural_form: Box<dyn Fn(u32) -> String>,
}

impl Words {
    /// `list` is the language's first file on the site. `plural_form` answers as `Intl.PluralRules` does.
    pub fn new(
        language: &'static str,
        list: &'static str,
        plural_form: Box<dyn Fn(u32) -> String>,
    ) -> Self {
        Self {
            language,
            first: list.lines().collect(),
            menus: OnceCell::new(),
            plural_form,
        }
    }

    /// `list` is the language's second file, with the areas that are not [`FIRST_AREAS`].
    pub fn add_menus(&self, list: &'static str) {
        self.menus.get_or_init(|| list.lines().collect());
    }

    /// For the command line and for tests. It counts as English does, and the page never calls it,
    /// so no language is compiled into the page.
    pub fn built_in(language: &str) -> Self {
        let (language, first, menus) = BUILT_IN
            .iter()
            .find(|own| own.0 == language)
            .copied()
            .unwrap_or_default();
        let form = |count| if count == 1 { "one" } else { "other" }.into();
        let words = Self::new(language, first, Box::new(form));
        words.add_menus(menus);
        words
    }

    pub fn english() -> Self {
        Self::built_in("en")
    }

    fn line(&self, number: u16) -> &'static str {
        let line = match usize::from(number).checked_sub(self.first.len()) {
            Some(later) => self.menus.get().and_then(|own| own.get(later)),
            None => self.first.get(usize::from(number)),
        };
        line.copied().unwrap_or_default()
    }

    pub fn get(&self, phrase: Phrase) -> &'static str {
        self.line(phrase.0)
    }

    /// A name or note of one of the game's own packs, given in English. Those packs cannot take
    /// more languages themselves, as a pack's id follows from its words.
    pub fn of_house_pack(&self, english: &str) -> Option<&'static str> {
        let mut pairs = self
            .menus
            .get()?
            .iter()
            .rev()
            .map_while(|own| own.strip_prefix('\t')?.split_once('\t'));
        pairs.find(|own| own.0 == english).map(|own| own.1)
    }

    /// The text with `{0}`, `{1}` and so on filled in.
    pub fn fill(&self, phrase: Phrase, values: &[&dyn Display]) -> String {
        fill(self.get(phrase), values)
    }

    pub fn count(&self, counted: Counted, count: u32) -> String {
        let forms = || self.line(counted.0).split('\t');
        let text = |form: &str| forms().skip_while(|own| *own != form).nth(1);
        let text = text(&(self.plural_form)(count)).or_else(|| text("other"));
        fill(text.unwrap_or_default(), &[&count])
    }
}

/// What is filled in is never searched for slots.
fn fill(text: &str, values: &[&dyn Display]) -> String {
    let mut pieces = text.split('{');
    let mut filled = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let digit = piece.bytes().next().unwrap_or_default();
        if let Some(value) = values.get(usize::from(digit.wrapping_sub(b'0'))) {
            filled += &value.to_string();
        }
        filled += piece.get(2..).unwrap_or_default();
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_looks_like_a_slot_stays_as_it_is() {
        assert_eq!(fill("{0} beat {1}", &[&"{1}", &"Ana"]), "{1} beat Ana");
    }

    #[test]
    fn a_form_that_the_language_lacks_falls_to_the_usual_one() {
        let words = Words::new(
            "xx",
            "one\ta cat\tother\t{0} cats",
            Box::new(|_| "many".into()),
        );
        assert_eq!(words.count(Counted(0), 5), "5 cats");
    }
}
