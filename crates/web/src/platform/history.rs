//! Reads and changes the browser's history. Each entry can hold notes, which survive a reload.

use super::{get, window};
use js_sys::{Object, Reflect};
use wasm_bindgen::JsValue;

/// The name of the note that holds the previous entry's address. Only entries that the game made
/// have it.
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

/// Inserts an entry for `before` ahead of the current one, so that Back does not leave the site
/// from a page that was opened by its address. It does nothing if the game made the current entry,
/// since there is then an earlier one already.
pub fn ensure_entry_before(before: &str) {
    let (state, here) = (state(), hash());
    if let Ok(history) = window().history()
        && !get(&state, CAME_FROM).is_string()
    {
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(before));
        let _ = history.push_state_with_url(&with_note(state, CAME_FROM, before), "", Some(&here));
    }
}

/// Goes to `to` and leaves no entry for the current address. If the previous entry is already `to`,
/// it steps back instead, because two equal entries would make Back seem broken. Returns false in
/// that case, since the address changes only later.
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

/// Returns the current entry's note with this name, or an empty text if it has none.
pub fn noted(name: &str) -> String {
    get(&state(), name).as_string().unwrap_or_default()
}
