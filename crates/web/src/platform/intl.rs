//! Asks the browser's `Intl` about plurals, numbers and the names of languages.

use super::{call, get, window};
use js_sys::{Array, JSON, Reflect};
use wasm_bindgen::{JsCast, JsValue};

/// Calls `method` on one of `Intl`'s formatters. `options` is JSON.
fn call_formatter(
    kind: &str,
    language: &str,
    options: &str,
    method: &str,
    value: &JsValue,
) -> String {
    let arguments = Array::of2(&language.into(), &JSON::parse(options).unwrap_or_default());
    let formatter = Reflect::construct(
        get(&get(&window(), "Intl"), kind).unchecked_ref::<js_sys::Function>(),
        &arguments,
    );
    let answer = call(&formatter.unwrap_or_default(), method, value);
    answer.and_then(|text| text.as_string()).unwrap_or_default()
}

/// Returns the plural category of `count`, such as "one", "few" or "other".
pub fn plural_form(language: &str, count: u32) -> String {
    call_formatter("PluralRules", language, "{}", "select", &count.into())
}

pub fn number(language: &str, value: f64) -> String {
    call_formatter("NumberFormat", language, "{}", "format", &value.into())
}

/// Returns what speakers of `language` call the language `other`.
pub fn language_name(language: &str, other: &str) -> String {
    call_formatter(
        "DisplayNames",
        language,
        r#"{"type":"language"}"#,
        "of",
        &other.into(),
    )
}

/// Returns a typed code with its full-width and accented letters as plain ones. The server folds
/// every code by itself, so this is only for a code whose shape the page checks first.
pub fn plain_letters(typed: &str) -> String {
    let decomposed = String::from(js_sys::JsString::from(typed).normalize("NFKD"));
    decomposed.replace(|letter| matches!(letter, '\u{300}'..='\u{36f}'), "")
}
