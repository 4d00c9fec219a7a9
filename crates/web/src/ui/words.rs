//! Formats texts and numbers in the player's language.

use crate::platform::{self, intl};
use chefdash_rules::modes::Mode;
use chefdash_rules::units::Ms;
use chefdash_texts::{Phrase, Value, Words, count};
use std::cell::{Cell, OnceCell};

pub use chefdash_texts::common::*;

/// A language that has been downloaded. It is kept for the rest of the visit.
pub struct Language {
    pub words: Words,
    /// The decimal mark is looked up when it is first needed, because the first use of `Intl` is
    /// too slow for the start of a visit.
    decimal_mark: OnceCell<char>,
}

impl Language {
    /// Downloads a language's texts for the first download, and with `with_menu_texts` those for the menus
    /// too.
    pub async fn fetch(code: &'static str, with_menu_texts: bool) -> Option<&'static Self> {
        let list = platform::fetch(&format!("locales/{code}.txt")).await?;
        let words = Words::new(
            code,
            list.leak(),
            Box::new(|count| intl::plural_form(code, count)),
        )
        .grouping_digits(|language, number| intl::number(language, number as f64))
        .reporting_early_texts(|| web_sys::console::error_1(&chefdash_texts::EARLY_TEXT.into()));
        if with_menu_texts {
            add_menus(&words).await?;
        }
        let decimal_mark = OnceCell::new();
        Some(Box::leak(Box::new(Self {
            words,
            decimal_mark,
        })))
    }
}

async fn add_menus(words: &Words) -> Option<()> {
    let list = platform::fetch(&format!("locales/{}.menus.txt", words.language)).await?;
    words.add_menus(list.leak());
    Some(())
}

/// Adds the menus' texts to the language in use, if there is one yet. Returns `None` if their
/// download failed.
pub async fn complete() -> Option<()> {
    match LANGUAGE_IN_USE.get() {
        Some(language) => add_menus(&language.words).await,
        None => Some(()),
    }
}

thread_local! {
    static LANGUAGE_IN_USE: Cell<Option<&'static Language>> = const { Cell::new(None) };
}

/// Sets the language in use. It must be called before anything is drawn, and the shell redraws
/// everything after each call.
pub fn set_language(language: &'static Language) {
    LANGUAGE_IN_USE.set(Some(language));
}

#[cfg(test)]
pub fn set_built_in_language(code: &'static str, decimal_mark: char) {
    let (words, decimal_mark) = (Words::built_in(code), decimal_mark.into());
    set_language(Box::leak(Box::new(Language {
        words,
        decimal_mark,
    })));
}

fn language_in_use() -> &'static Language {
    LANGUAGE_IN_USE
        .get()
        .expect("a language is loaded before anything is drawn")
}

pub fn current() -> &'static Words {
    &language_in_use().words
}

/// The code of the language in use, without its region. Packs name their languages by these codes.
pub fn language() -> &'static str {
    chefdash_texts::language_code(current().language)
}

pub trait Say {
    /// Returns the text in the player's language.
    fn t(self) -> &'static str;

    /// Returns the text with `{0}`, `{1}` and so on filled in.
    fn fill(self, values: &[&dyn Value]) -> String;
}

impl Say for Phrase {
    #[inline(never)]
    fn t(self) -> &'static str {
        current().get(self)
    }

    #[inline(never)]
    fn fill(self, values: &[&dyn Value]) -> String {
        current().fill(self, values)
    }
}

/// Formats a whole number for the player to read, with its digits grouped as their language does.
/// A number that fills a slot of a text is formatted in the same way.
pub fn number(value: impl TryInto<i64>) -> String {
    current().number(value.try_into().unwrap_or(i64::MAX))
}

/// Formats a number that may have a fraction, such as "1.25".
pub fn decimal(value: f64) -> String {
    intl::number(current().language, value)
}

/// Formats a count and its goal, such as "3/12".
pub fn out_of(done: impl TryInto<i64>, goal: impl TryInto<i64>) -> String {
    format!("{}/{}", number(done), number(goal))
}

pub fn orders(number: u32) -> String {
    current().count(count::ORDERS, number)
}

pub fn coins(number: u32) -> String {
    current().count(count::COINS, number)
}

/// Formats the score of a mode that is ranked by what it earns. The Food Truck's takings never reach
/// the wallet, so they are not called coins.
pub fn earnings(mode: Mode, amount: u32) -> String {
    match mode {
        Mode::Truck => number(amount),
        _ => coins(amount),
    }
}

pub fn levels(number: usize) -> String {
    current().count(count::LEVELS, number as u32)
}

/// Formats a number of words to spell, such as "20 words".
pub fn spellings(number: usize) -> String {
    current().count(count::WORDS, number as u32)
}

pub fn stars(number: u32) -> String {
    current().count(count::STARS, number)
}

pub fn whole_seconds(number: u32) -> String {
    current().count(count::SECONDS, number)
}

fn decimal_mark() -> char {
    // The mark is the second character of 1.5 as the language writes it.
    let find = || {
        intl::number(current().language, 1.5)
            .chars()
            .nth(1)
            .unwrap_or('.')
    };
    *language_in_use().decimal_mark.get_or_init(find)
}

/// Formats a number that is given in tenths, such as "1.5" or "2".
pub fn tenths(tenths: u32) -> String {
    match tenths % 10 {
        0 => number(tenths / 10),
        rest => format!("{}{}{rest}", number(tenths / 10), decimal_mark()),
    }
}

/// Formats a time to the nearest tenth of a second, such as "1.5 s".
pub fn seconds(time: Ms) -> String {
    SECONDS_SHORT.fill(&[&tenths(time.0.saturating_add(50) / 100)])
}

/// Joins items with the comma that the language uses.
pub fn list<T: std::borrow::Borrow<str>>(items: &[T]) -> String {
    items.join(&LISTED.fill(&[]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seconds_are_rounded_to_tenths() {
        set_built_in_language("es", ',');
        assert_eq!(
            [1460, 1960].map(|ms| seconds(Ms(ms))),
            ["1,5\u{a0}s", "2\u{a0}s"]
        );
    }

    #[test]
    fn the_last_second_is_singular() {
        set_built_in_language("de", ',');
        assert_eq!([1, 2].map(whole_seconds), ["1 Sekunde", "2 Sekunden"]);
    }
}
