//! The browser's history. An entry keeps notes, which outlast a reload.

use super::{get, window};
use js_sys::{Object, Reflect};
use wasm_bindgen::JsValue;

/// The address of the entry before this one, where the game made this one.
const CAME_FROM: &str = "came-from";

fn state() -> JsValue {
    get(&get(&window(), "history"), "state")
}

fn with_note(state: JsValue, name: &str, text: &str) -> JsValue {
    let state = if state.is_object() {
        state
    } else {
        Object::new().into()
    };
    let _ = Reflect::set(&state, &name.into(), &text.into());
    state
}

pub fn hash() -> String {
    window().location().hash().unwrap_or_default()
}

pub fn push(to: &str) {
    let state = with_note(JsValue::NULL, CAME_FROM, &hash());
    if let Ok(history) = window().history() {
        let _ = history.push_state_with_url(&state, "", Some(to));
    }
}

/// Puts an entry for `before` behind this one, unless the game made this one and so has an entry
/// there already. Otherwise Back would leave the site from a page that was opened by its address.
pub fn ensure_entry_before(before: &str) {
    let (state, here) = (state(), hash());
    if let Ok(history) = window().history()
        && !get(&state, CAME_FROM).is_string()
    {
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(before));
        let _ = history.push_state_with_url(&with_note(state, CAME_FROM, before), "", Some(&here));
    }
}

/// Goes to `to` and leaves no entry for this address. Where the entry before is `to` already, it
/// steps back, since two alike would make Back seem dead. False if the address is yet to change.
pub fn replace(to: &str) -> bool {
    let steps_back = noted(CAME_FROM) == to && hash() != to;
    if let Ok(history) = window().history() {
        let _ = if steps_back {
            history.back()
        } else {
            history.replace_state_with_url(&state(), "", Some(to))
        };
    }
    !steps_back
}

pub fn note(name: &str, text: &str) {
    if let Ok(history) = window().history() {
        let _ = history.replace_state(&with_note(state(), name, text), "");
    }
}

/// Empty if this entry has no such note.
pub fn noted(name: &str) -> String {
    get(&state(), name).as_string().unwrap_or_default()
}
