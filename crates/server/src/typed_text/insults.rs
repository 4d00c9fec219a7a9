//! Finding the entries of the insult table in names, texts and random codes.
//!
//! An entry is never looked for across two words, because that would find one in "Rafa G".

use super::fold;
use super::insult_table::{HARMLESS, INSULTS, NOT_IN_CODES, ONLY_WITH_ACCENTS};
use aho_corasick::AhoCorasick;
use chefdash_rules::content::text::is_invisible;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;
use wana_kana::utils::{is_char_hiragana, is_char_katakana};

static INSULT_FINDER: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let patterns = INSULTS.into_iter().flat_map(entries).flat_map(|entry| {
        // A phrase is also found with its words run together.
        [pattern(entry), pattern(&entry.replace(' ', ""))]
    });
    finder(patterns)
});

static HARMLESS_FINDER: LazyLock<AhoCorasick> =
    LazyLock::new(|| finder(entries(HARMLESS).map(pattern)));

static CODE_FINDER: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let all = INSULTS.into_iter().chain([NOT_IN_CODES]).flat_map(entries);
    finder(all.map(|entry| code_reading(&entry.replace(['*', ' '], ""))))
});

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim)
}

fn finder(patterns: impl Iterator<Item = String>) -> AhoCorasick {
    AhoCorasick::new(patterns).expect("the table is small")
}

/// Returns what to look for in a text that has a space on both sides of every word.
fn pattern(entry: &str) -> String {
    format!(" {} ", fold(entry))
        .replace(" *", "")
        .replace("* ", "")
}

/// Whether the text has an insult, written plainly or in one of the usual disguises.
pub fn has_insult(text: &str) -> bool {
    let visible = String::from_iter(text.nfkc().filter(|letter| !is_invisible(*letter)));
    let lower_case = visible.to_lowercase();
    if words(&lower_case).any(|word| ONLY_WITH_ACCENTS.contains(&word)) {
        return true;
    }
    let folded = fold(&visible);
    let mut readings = vec![
        spaced(&folded),
        spaced(&fold(&split_run_together_words(&visible))),
        join_single_letters(&read_look_alikes(&folded)),
    ];
    readings.dedup();
    readings.iter().any(|reading| {
        let mut rest = String::new();
        HARMLESS_FINDER.replace_all_with(reading, &mut rest, |_, _, rest| {
            rest.push(' ');
            true
        });
        let shortened = [1, 2].map(|length| shorten_stretched_letters(&rest, length));
        INSULT_FINDER.is_match(&rest) || shortened.iter().any(|text| INSULT_FINDER.is_match(text))
    })
}

/// Whether any part of a random code can be read as an insult. This is far stricter than
/// [`has_insult`], because another code costs nothing.
pub fn code_spells_insult(code: &str) -> bool {
    CODE_FINDER.is_match(&code_reading(&code.replace('-', "")))
}

/// Gives all the characters that can be read as each other in a code the same letter.
fn code_reading(text: &str) -> String {
    let read = |letter| match look_alike(letter) {
        'v' => 'u',
        'l' => 'i',
        '2' => 'z',
        '6' | '9' => 'g',
        '8' => 'b',
        other => other,
    };
    fold(text).chars().map(read).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
}

fn spaced(text: &str) -> String {
    format!(" {} ", Vec::from_iter(words(text)).join(" "))
}

/// Puts a space before a capital inside a word, and wherever the script changes. Japanese has no
/// other sign of where a word ends.
fn split_run_together_words(text: &str) -> String {
    let script = |letter: char| {
        let is_kana = [is_char_hiragana(letter), is_char_katakana(letter)];
        (is_kana, letter.is_lowercase() || letter.is_uppercase())
    };
    let (mut split, mut previous) = (String::new(), ' ');
    for letter in text.chars() {
        // The mark for a long vowel belongs to both kinds of kana.
        if letter != 'ー' {
            let is_new_capital = previous.is_lowercase() && letter.is_uppercase();
            if is_new_capital || script(previous) != script(letter) {
                split.push(' ');
            }
            previous = letter;
        }
        split.push(letter);
    }
    split
}

/// Returns the Latin letter for which a digit, a sign or a Cyrillic letter can stand.
fn look_alike(letter: char) -> char {
    match letter {
        '4' | '@' | 'а' => 'a',
        'с' => 'c',
        '3' | 'е' => 'e',
        '1' | '!' | 'і' => 'i',
        'к' => 'k',
        '0' | 'о' => 'o',
        'р' => 'p',
        '5' | '$' | 'ѕ' => 's',
        '7' => 't',
        other => other,
    }
}

/// Reads "sh1t" with its letter. A number that stands by itself stays a number.
fn read_look_alikes(text: &str) -> String {
    let read = |word: &str| {
        if word.contains(char::is_alphabetic) {
            word.trim_end_matches('!').chars().map(look_alike).collect()
        } else {
            word.to_owned()
        }
    };
    Vec::from_iter(text.split(' ').map(read)).join(" ")
}

/// Works like [`spaced`], but makes one word of letters that are spelled out, as in "a.b.c".
fn join_single_letters(text: &str) -> String {
    let (mut joined, mut was_single) = (String::new(), false);
    for word in words(text) {
        let is_single = word.chars().count() == 1;
        if !(is_single && was_single) {
            joined.push(' ');
        }
        joined += word;
        was_single = is_single;
    }
    joined + " "
}

/// Cuts each run of three or more equal letters to `length`. Ordinary words have no such runs.
fn shorten_stretched_letters(text: &str, length: usize) -> String {
    let letters = Vec::from_iter(text.chars());
    let runs = letters.chunk_by(|one, other| one == other);
    runs.flat_map(|run| if run.len() > 2 { &run[..length] } else { run })
        .collect()
}

#[cfg(test)]
mod tests;
