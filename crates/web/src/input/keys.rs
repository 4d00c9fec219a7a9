//! The keyboard. Keys go by position, and are labelled as the player's own layout has them.

use super::menus::{self, Direction};
use super::{Device, used};
use crate::browser::{self, window};
use crate::screens::results;
use crate::ui::Watched;
use crate::words::Say;
use crate::{kitchen, state};
use chefdash_rules::save::Control;
use std::rc::Rc;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::KeyboardEvent;

phrases! {
    SPACE = "Space", "Espacio";
    BACKSPACE = "Backspace", "Retroceso";
}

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
    match (code, seen.or_else(mapped)) {
        ("Space", _) => SPACE.t().into(),
        ("Backspace", _) => BACKSPACE.t().into(),
        ("Escape", _) => "Esc".into(),
        (_, Some(key)) => js_sys::JsString::from(key).to_upper_case().into(),
        _ => ["Key", "Digit"]
            .iter()
            .find_map(|own| code.strip_prefix(own))
            .unwrap_or(code)
            .into(),
    }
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
    if !event.shift_key() {
        learn(&code, text(event, "key"));
    }
    let focus_is = |selector| browser::focused().is_some_and(|own| own.is(selector));
    if focus_is("textarea,select,input:not([type=checkbox],[type=file])") {
        return;
    }
    let control = state::settings()
        .control(&code)
        .filter(|_| !focus_is("dialog,dialog *"));
    let handled = match control {
        // A held key is one press. Left alone, a held Enter would press the focused tile again.
        _ if event.repeat() && kitchen::takes_taps() => code != "Tab",
        Some(_) if event.repeat() => false,
        Some(Control::Retry) if results::retry_by_key() => true,
        Some(control) => kitchen::press(control, event.time_stamp()),
        None => false,
    };
    if handled || Direction::of_key(&code).is_some_and(menus::step) {
        event.prevent_default();
    }
}

fn learn(code: &str, key: String) {
    let seen = SEEN.with(Watched::peek);
    let known = seen.iter().any(|(own, typed)| own == code && *typed == key);
    if key.chars().count() == 1 && !known {
        let others = seen.iter().filter(|(own, _)| own != code).cloned();
        SEEN.with(|own| own.set(Rc::new(others.chain([(code.into(), key)]).collect())));
    }
}
