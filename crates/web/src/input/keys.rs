//! The keyboard. Keys go by position, and are labelled as the player's own layout has them.

use super::menus::{self, Direction};
use super::{Device, used};
use crate::browser::{self, window};
use crate::screens::results;
use crate::ui::{Watched, dialog};
use crate::words::Say;
use crate::{kitchen, state};
use chefdash_rules::save::Control;
use chefdash_rules::text::Phrase;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::KeyboardEvent;

phrases! {
    SPACE = "Space", "Espacio";
    BACKSPACE = "Backspace", "Retroceso";
    DELETE = "Del", "Supr";
    HOME = "Home", "Inicio";
    END = "End", "Fin";
    PAGE_UP = "PgUp", "RePág";
    PAGE_DOWN = "PgDn", "AvPág";
}

/// Keys that type nothing, and have a word on them.
#[rustfmt::skip]
const WORDED: [(&str, Phrase); 7] = [
    ("Space", SPACE), ("Backspace", BACKSPACE), ("Delete", DELETE), ("Home", HOME), ("End", END),
    ("PageUp", PAGE_UP), ("PageDown", PAGE_DOWN),
];

/// What the other keys show on a US keyboard, for when the browser does not tell.
#[rustfmt::skip]
const SIGNS: [(&str, &str); 27] = [
    ("Escape", "Esc"), ("Insert", "Ins"), ("ContextMenu", "☰"), ("PrintScreen", "PrtSc"),
    ("ArrowUp", "↑"), ("ArrowDown", "↓"), ("ArrowLeft", "←"), ("ArrowRight", "→"),
    ("Add", "+"), ("Subtract", "−"), ("Multiply", "×"), ("Divide", "÷"), ("Decimal", "."),
    ("Minus", "-"), ("Equal", "="), ("BracketLeft", "["), ("BracketRight", "]"), ("Backslash", "\\"),
    ("Semicolon", ";"), ("Quote", "'"), ("Backquote", "`"), ("Comma", ","), ("Period", "."),
    ("Slash", "/"), ("IntlBackslash", "<"), ("IntlRo", "ろ"), ("IntlYen", "¥"),
];

thread_local! {
    /// The browser's map of the layout, where it has one.
    static LAYOUT: Watched<JsValue> = Watched::new(JsValue::UNDEFINED);
    /// Codes and what they typed, for browsers that tell only as keys are pressed.
    static SEEN: Watched<Rc<Vec<(String, String)>>> = Watched::new(Rc::default());
}

/// What is printed on the key with this `code`.
pub fn label(code: &str) -> String {
    let seen = SEEN
        .with(Watched::get)
        .iter()
        .find(|(own, _)| own == code)
        .map(|(_, key)| key.clone());
    let mapped = || browser::call(&LAYOUT.with(Watched::get), "get", &code.into())?.as_string();
    if let Some((_, word)) = WORDED.iter().find(|own| own.0 == code) {
        return word.t().into();
    }
    match (code.strip_prefix("Numpad"), seen.or_else(mapped)) {
        (Some(key), _) => format!("Num {}", printed(key)),
        (_, Some(key)) => js_sys::JsString::from(key).to_upper_case().into(),
        _ => printed(code),
    }
}

fn printed(code: &str) -> String {
    if let Some((_, sign)) = SIGNS.iter().find(|own| own.0 == code) {
        return (*sign).into();
    }
    let bare = ["Key", "Digit"]
        .iter()
        .find_map(|own| code.strip_prefix(own));
    // Any other code is in words: "ScrollLock" becomes "Scroll Lock".
    let mut words = String::new();
    for letter in bare.unwrap_or(code).chars() {
        words.extend((letter.is_ascii_uppercase() && !words.is_empty()).then_some(' '));
        words.push(letter);
    }
    words
}

pub(super) fn listen() {
    browser::on_window("keydown", |event| down(event.unchecked_ref()));
    browser::on_window("keyup", |event| {
        let event: &KeyboardEvent = event.unchecked_ref();
        if let Some(control) = state::settings().control(&text(event, "code")) {
            kitchen::release(control, event.time_stamp());
        }
    });
    wasm_bindgen_futures::spawn_local(async {
        let keyboard = browser::get(&window().navigator(), "keyboard");
        if let Some(layout) = browser::ask(&keyboard, "getLayoutMap", &JsValue::UNDEFINED).await {
            LAYOUT.with(|own| own.set(layout));
        }
    });
}

/// Autofill sends key events that have no `code` or `key`.
fn text(event: &KeyboardEvent, field: &str) -> String {
    browser::get(event, field).as_string().unwrap_or_default()
}

fn down(event: &KeyboardEvent) {
    if event.ctrl_key() || event.alt_key() || event.meta_key() || event.default_prevented() {
        return;
    }
    used(Device::Keys);
    let code = text(event, "code");
    learn(event);
    let focus_is = |selector| browser::focused().is_some_and(|own| own.is(selector));
    let direction = Direction::of_key(&code);
    // A slider keeps the arrows along it; those across it move on.
    if focus_is("textarea,select,input:not([type=checkbox],[type=file],[type=range])")
        || focus_is("[type=range]") && direction.is_some_and(Direction::is_sideways)
    {
        return;
    }
    let in_dialog = dialog::top().is_some();
    let presses_focus = code == "Space" && focus_is("button,input") && !kitchen::takes_taps();
    let control = state::settings()
        .control(&code)
        .filter(|control| !in_dialog && (matches!(control, Control::Place(_)) || !presses_focus));
    let handled = match control {
        // A held key is one press. Left alone, a held Enter would press the focused tile again.
        _ if event.repeat() && kitchen::takes_taps() => code != "Tab",
        Some(_) if event.repeat() => false,
        Some(Control::Retry) if results::retry_by_key() => true,
        Some(control) => kitchen::press(control, event.time_stamp()),
        None => false,
    };
    if handled || direction.is_some_and(menus::step) {
        return event.prevent_default();
    }
    match code.as_str() {
        _ if event.repeat() => {}
        // The browser closes a dialog by itself.
        "Escape" if !in_dialog => menus::back(),
        "Enter" | "NumpadEnter" if focus_is("[type=checkbox]") => menus::activate(),
        _ => {}
    }
}

/// Notes what the key types, for its label.
pub fn learn(event: &KeyboardEvent) {
    let (code, key) = (&text(event, "code"), text(event, "key"));
    let seen = SEEN.with(Watched::peek);
    let known = seen.iter().any(|(own, typed)| own == code && *typed == key);
    if key.chars().count() == 1 && !known && !event.shift_key() {
        let others = seen.iter().filter(|(own, _)| own != code).cloned();
        SEEN.with(|own| own.set(Rc::new(others.chain([(code.into(), key)]).collect())));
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
