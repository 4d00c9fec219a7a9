//! Labels keys. A key is bound by its position, and labelled as it is in the player's layout.

use crate::ui::words::Say;
use crate::{platform, state};
use chefdash_texts::Phrase;
use chefdash_texts::key_names::*;
use std::rc::Rc;
use web_sys::KeyboardEvent;

/// The keys that type nothing and have a word printed on them.
#[rustfmt::skip]
const WORDED: [(&str, Phrase); 7] = [
    ("Space", SPACE), ("Backspace", BACKSPACE), ("Delete", DELETE), ("Home", HOME), ("End", END),
    ("PageUp", PAGE_UP), ("PageDown", PAGE_DOWN),
];

/// The labels of other keys on a US keyboard, which are used when the browser does not report the
/// layout.
#[rustfmt::skip]
const SIGNS: [(&str, &str); 27] = [
    ("Escape", "Esc"), ("Insert", "Ins"), ("ContextMenu", "☰"), ("PrintScreen", "PrtSc"),
    ("ArrowUp", "↑"), ("ArrowDown", "↓"), ("ArrowLeft", "←"), ("ArrowRight", "→"),
    ("Add", "+"), ("Subtract", "−"), ("Multiply", "×"), ("Divide", "÷"), ("Decimal", "."),
    ("Minus", "-"), ("Equal", "="), ("BracketLeft", "["), ("BracketRight", "]"), ("Backslash", "\\"),
    ("Semicolon", ";"), ("Quote", "'"), ("Backquote", "`"), ("Comma", ","), ("Period", "."),
    ("Slash", "/"), ("IntlBackslash", "<"), ("IntlRo", "ろ"), ("IntlYen", "¥"),
];

/// Returns what is printed on the key with this `code`.
pub fn label(code: &str) -> String {
    let seen = state::devices()
        .typed
        .get()
        .iter()
        .find(|(typed_code, _)| typed_code == code)
        .map(|(_, key)| key.clone());
    let mapped =
        || platform::call(&state::devices().layout.get(), "get", &code.into())?.as_string();
    if let Some((_, word)) = WORDED.iter().find(|(key, _)| *key == code) {
        return word.t().into();
    }
    match (code.strip_prefix("Numpad"), seen.or_else(mapped)) {
        (Some(key), _) => format!("Num {}", printed(key)),
        (_, Some(key)) => js_sys::JsString::from(key).to_upper_case().into(),
        _ => printed(code),
    }
}

fn printed(code: &str) -> String {
    if let Some((_, sign)) = SIGNS.iter().find(|(key, _)| *key == code) {
        return (*sign).into();
    }
    let bare = ["Key", "Digit"]
        .iter()
        .find_map(|prefix| code.strip_prefix(prefix));
    // Any other code is split into words, so that "ScrollLock" becomes "Scroll Lock".
    let mut words = String::new();
    for letter in bare.unwrap_or(code).chars() {
        if letter.is_ascii_uppercase() && !words.is_empty() {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

/// Remembers which character a key typed, for use as its label.
pub fn learn(event: &KeyboardEvent) {
    let (code, key) = (&platform::text(event, "code"), platform::text(event, "key"));
    let seen = state::devices().typed.peek();
    let known = seen
        .iter()
        .any(|(seen_code, typed)| seen_code == code && *typed == key);
    if key.chars().count() == 1 && !known && !event.shift_key() {
        let others = seen
            .iter()
            .filter(|(seen_code, _)| seen_code != code)
            .cloned();
        state::devices()
            .typed
            .set(Rc::new(others.chain([(code.into(), key)]).collect()));
    }
}

#[cfg(test)]
mod tests {
    use super::printed;

    #[test]
    fn no_key_is_shown_by_its_raw_code() {
        let codes = [
            "KeyQ",
            "Digit7",
            "Subtract",
            "BracketLeft",
            "F5",
            "ScrollLock",
        ];
        assert_eq!(
            codes.map(printed),
            ["Q", "7", "−", "[", "F5", "Scroll Lock"]
        );
    }
}
