//! Handles the keyboard.

use super::focus::{self, Direction};
use super::{InputDevice, used};
use crate::platform::{self, window};
use crate::state;
use crate::ui::{dialog, page};
use crate::widgets::labels;
use chefdash_formats::save::Control;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::KeyboardEvent;

pub(super) fn listen() {
    platform::on_window("keydown", |event| handle_key_down(event.unchecked_ref()));
    platform::on_window("keyup", |event| {
        let event: &KeyboardEvent = event.unchecked_ref();
        if let Some((chef, control)) = binding_of(&platform::text(event, "code")) {
            super::release(chef, control, platform::time_of(event));
        }
    });
    wasm_bindgen_futures::spawn_local(async {
        let keyboard = platform::get(&window().navigator(), "keyboard");
        if let Some(layout) =
            platform::call_and_wait(&keyboard, "getLayoutMap", &JsValue::UNDEFINED).await
        {
            state::devices().layout.set(layout);
        }
    });
}

/// Returns the chef that a key belongs to, and the control that it is bound to.
fn binding_of(code: &str) -> Option<(usize, Control)> {
    let in_half = |chef| {
        let (control, _) = labels::half(chef).find(|&(_, key)| key == code)?;
        Some((chef, control))
    };
    let in_match = state::pair(|_| in_half(0).or_else(|| in_half(1))).flatten();
    in_match.or_else(|| Some((0, state::settings().control(code)?)))
}

fn handle_key_down(event: &KeyboardEvent) {
    if event.ctrl_key() || event.alt_key() || event.meta_key() || event.default_prevented() {
        return;
    }
    used(InputDevice::Keys);
    let code = platform::text(event, "code");
    crate::widgets::keys::learn(event);
    let focus_is = |selector| page::focused().is_some_and(|focused| focused.is(selector));
    let direction = Direction::of_key(&code);
    // A slider handles left and right itself. Up and down still move the focus.
    if focus_is("textarea,select,input:not([type=checkbox],[type=file],[type=range])")
        || focus_is("[type=range]") && direction.is_some_and(Direction::is_sideways)
    {
        return;
    }
    let in_dialog = dialog::top().is_some();
    let presses_focused_control =
        code == "Space" && focus_is("button,input") && !state::takes_taps();
    let control = binding_of(&code).filter(|(_, control)| {
        !in_dialog && (matches!(control, Control::Place(_)) || !presses_focused_control)
    });
    let handled = match control {
        // A held key counts as one press. By default, a held Enter would press the focused tile
        // again.
        _ if event.repeat() && state::takes_taps() => code != "Tab",
        Some(_) if event.repeat() => false,
        Some((chef, control)) => super::press(chef, control, platform::time_of(event)),
        None => false,
    };
    if handled || direction.is_some_and(focus::step) {
        return event.prevent_default();
    }
    match code.as_str() {
        _ if event.repeat() => {}
        // The browser closes a dialog by itself.
        "Escape" if !in_dialog => focus::back(),
        "Enter" | "NumpadEnter" if focus_is("[type=checkbox]") => focus::activate(),
        _ => {}
    }
}
