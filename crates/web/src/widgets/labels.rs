//! Names the key or the button for a control, on the device that is in use.

use super::{keys, pad};
use crate::state::{self, InputDevice};
use crate::ui::{El, el};
use chefdash_formats::save::Control;

/// Returns the label of the control's pad button while a pad is in use, and otherwise that of its
/// key.
pub fn label(control: Control) -> String {
    match state::devices().last.get() {
        InputDevice::Pad => pad::label(control),
        _ => keys::label(state::settings().key(control)),
    }
}

/// The key codes of each chef's half of the keyboard. The grid's places come first, and then the
/// keys that announce the order and the time.
const HALVES: [&str; 2] = [
    "KeyQ KeyW KeyE KeyR KeyA KeyS KeyD KeyF KeyZ KeyX KeyC KeyV KeyT KeyG",
    "KeyU KeyI KeyO KeyP KeyJ KeyK KeyL Semicolon KeyM Comma Period Slash KeyY KeyH",
];

pub fn half(chef: usize) -> impl Iterator<Item = (Control, &'static str)> {
    let controls =
        Control::all().filter(|control| !matches!(control, Control::Pause | Control::Retry));
    controls.zip(HALVES[chef].split(' '))
}

/// Works like [`label`], for a kitchen that may be one chef's side of a match.
pub fn on_side(chef: Option<usize>, control: Control) -> String {
    let Some(chef) = chef else {
        return label(control);
    };
    let (pads, mut chef_keys) = (state::devices().pads.get(), half(chef));
    if (0..pads).any(|index| pad::chef_of(index, pads) == chef) {
        pad::label(control)
    } else {
        keys::label(
            chef_keys
                .find(|&(bound, _)| bound == control)
                .map_or("", |(_, code)| code),
        )
    }
}

/// Draws the key or pad button of `control`, to go on a menu's button. Space is not shown, because
/// in a menu it presses whatever has the focus.
pub fn key_cap(control: Control) -> El {
    el("kbd").decor().bind(move |element| {
        let is_space = state::devices().last.get() != InputDevice::Pad
            && state::settings().key(control) == "Space";
        element.set_flag("hidden", is_space && !matches!(control, Control::Place(_)));
        element.set_text(&label(control));
    })
}
