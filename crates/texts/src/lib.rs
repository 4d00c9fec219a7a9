//! The game's texts. Each has a constant here, made from `locales/en.json`, so a key that does not
//! exist does not compile. The words themselves come from one language's [`Words`].
//!
//! An *area* is a group of texts, such as `food` or `home`. It is a top-level object in a locale's
//! JSON file, and a module here.
//!
//! The build turns each language into two files, with one text on each line. The first file holds
//! the [`FIRST_AREAS`], and comes with the page's first download. The second holds every other
//! area, and comes with the menus. A text's constant is its line number, counted through both files.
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
mod tags;
mod value;

pub use first::FIRST_AREAS;
pub use tags::{language_code, language_for};
pub use value::Value;

use std::cell::OnceCell;

include!(concat!(env!("OUT_DIR"), "/texts.rs"));

/// A text, known by its line number, which is the same in every language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase(u16);

/// A text that has a wording for each plural form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counted(u16);

/// An area's texts by name. It finds the text for an id that is only known at run time, such as a
/// food's.
#[derive(Clone, Copy)]
pub struct Area(&'static [(&'static str, Phrase)]);

impl Area {
    pub fn ids(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|(id, _)| *id)
    }

    pub fn find(self, id: &str) -> Option<Phrase> {
        let (_, phrase) = self.0.iter().find(|(name, _)| *name == id)?;
        Some(*phrase)
    }
}

/// The message for a text that is used too early. The browser tests fail when the page logs it.
pub const EARLY_TEXT: &str = "a text was used before its download arrived";

/// The texts of one language.
pub struct Words {
    pub language: &'static str,
    /// The lines of the language's first file.
    first: Vec<&'static str>,
    /// The lines of the language's second file, once it has arrived.
    menus: OnceCell<Vec<&'static str>>,
    /// Names the plural form that the language uses for a count, such as `one` or `other`.
    plural_form: Box<dyn Fn(u32) -> String>,
    /// Called when a text of the menus is asked for before they have arrived.
    on_early_text: fn(),
    /// Takes a language's tag and a number, and writes the number with thousands separators.
    group_digits: fn(&str, i64) -> String,
}

impl Words {
    /// `list` is the text of the language's first file. `plural_form` names the plural form for a
    /// count, as the browser's `Intl.PluralRules` does.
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
            on_early_text: || panic!("{EARLY_TEXT}"),
            group_digits: |_, number| number.to_string(),
        }
    }

    /// Sets the function that adds thousands separators. It gets the language's tag and any number
    /// outside 0 to 999. By default, numbers have no separators.
    #[must_use]
    pub fn grouping_digits(mut self, group: fn(&str, i64) -> String) -> Self {
        self.group_digits = group;
        self
    }

    /// Writes a whole number for a player to read. Every number in a text goes through this.
    pub fn number(&self, number: i64) -> String {
        if (0..1000).contains(&number) {
            number.to_string()
        } else {
            (self.group_digits)(self.language, number)
        }
    }

    /// Sets the function that is called when a text is used before its file has arrived. The text
    /// is then empty. By default such a use panics, which in the page would end the player's round.
    #[must_use]
    pub fn reporting_early_texts(mut self, report: fn()) -> Self {
        self.on_early_text = report;
        self
    }

    /// `list` is the language's second file, with the areas that are not [`FIRST_AREAS`].
    pub fn add_menus(&self, list: &'static str) {
        self.menus.get_or_init(|| list.lines().collect());
    }

    /// A language that is compiled in, for the command line, the server and tests. It chooses plural
    /// forms as English does. The page never calls this, so no language is compiled into the page.
    pub fn built_in(language: &str) -> Self {
        let (language, first, menus) = BUILT_IN
            .iter()
            .find(|(tag, ..)| *tag == language)
            .copied()
            .expect("the language has a file in locales/");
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
            Some(later) => self.menus.get().and_then(|lines| lines.get(later)),
            None => self.first.get(usize::from(number)),
        };
        if line.is_none() {
            (self.on_early_text)();
        }
        line.copied().unwrap_or_default()
    }

    pub fn get(&self, phrase: Phrase) -> &'static str {
        self.line(phrase.0)
    }

    /// Translates the English name or note of a house pack, which is a pack that comes with the
    /// game. Those packs cannot take more languages themselves, because a pack's id is a hash of
    /// its file.
    pub fn of_house_pack(&self, english: &str) -> Option<&'static str> {
        // These translations are the last lines of the second file. Each line is a tab, the
        // English, another tab and the translation. No other line starts with a tab.
        let mut pairs = self
            .menus
            .get()?
            .iter()
            .rev()
            .map_while(|line| line.strip_prefix('\t')?.split_once('\t'));
        let (_, translation) = pairs.find(|(source, _)| *source == english)?;
        Some(translation)
    }

    /// The text with its slots filled in. `values` are in the order of the slots in the English text.
    pub fn fill(&self, phrase: Phrase, values: &[&dyn Value]) -> String {
        fill(self, self.get(phrase), values)
    }

    /// The wording that suits `count`, with the count filled in. If the text lacks that plural
    /// form, its `other` form is used.
    pub fn count(&self, counted: Counted, count: u32) -> String {
        // The line alternates a form's name and its wording, with tabs between them, as in
        // `one\t{0} cat\tother\t{0} cats`.
        let forms = || self.line(counted.0).split('\t');
        let text = |form: &str| forms().skip_while(|field| *field != form).nth(1);
        let text = text(&(self.plural_form)(count)).or_else(|| text("other"));
        fill(self, text.unwrap_or_default(), &[&count])
    }
}

/// Replaces `{0}`, `{1}` and so on. A value is never searched for slots, as it may be a player's name.
fn fill(words: &Words, text: &str, values: &[&dyn Value]) -> String {
    let mut pieces = text.split('{');
    let mut filled = String::from(pieces.next().unwrap_or_default());
    // Each piece follows a `{`, so it starts with the slot's single digit and a `}`. The rest is
    // plain text. A slot that has no value is left out.
    for piece in pieces {
        let digit = piece.bytes().next().unwrap_or_default();
        if let Some(value) = values.get(usize::from(digit.wrapping_sub(b'0'))) {
            filled += &value.written_in(words);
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
        assert_eq!(
            fill(&without_menus(), "{0} beat {1}", &[&"{1}", &"Ana"]),
            "{1} beat Ana"
        );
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

    #[test]
    fn the_numbers_in_a_text_are_grouped_and_a_name_of_digits_is_not() {
        let words = Words::new("xx", "other\t{0} cats", Box::new(|_| "other".into()))
            .grouping_digits(|_, number| format!("{}.{:03}", number / 1000, number % 1000));
        let filled = fill(
            &words,
            "{0} {1} {2} {3}",
            &[&999, &1532_u32, &1532_usize, &"1532"],
        );
        assert_eq!(filled, "999 1.532 1.532 1532");
        assert_eq!(words.count(Counted(0), 1532), "1.532 cats");
    }

    fn without_menus() -> Words {
        Words::new("xx", "Play", Box::new(|_| "other".into()))
    }

    #[test]
    #[should_panic(expected = "before its download arrived")]
    fn a_text_of_the_menus_fails_until_they_have_arrived() {
        without_menus().get(Phrase(1));
    }

    #[test]
    fn an_early_text_is_reported_once_for_each_use_and_a_downloaded_one_is_not() {
        use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
        static REPORTS: AtomicU32 = AtomicU32::new(0);
        let words = without_menus().reporting_early_texts(|| _ = REPORTS.fetch_add(1, Relaxed));
        assert_eq!((words.get(Phrase(0)), words.get(Phrase(1))), ("Play", ""));
        words.add_menus("Shop");
        assert_eq!((words.get(Phrase(1)), REPORTS.load(Relaxed)), ("Shop", 1));
    }
}
