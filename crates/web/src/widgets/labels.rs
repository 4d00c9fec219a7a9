//! What to press for a control, on the device in use.

use super::{keys, pad};
use crate::state::{self, Device};
use crate::ui::{El, el};
use chefdash_formats::v1::save::Control;

/// What to press for `control`: its pad button while a pad is in use, else its key.
pub fn label(control: Control) -> String {
    match state::devices().last.get() {
        Device::Pad => pad::label(control),
        _ => keys::label(state::settings().key(control)),
    }
}

/// The key or pad button of `control`, for a menu's button. Space is not shown, since in a menu it
/// presses whatever has the focus.
pub fn key_cap(control: Control) -> El {
    el("kbd").decor().bind(move |own| {
        let is_space =
            state::devices().last.get() != Device::Pad && state::settings().key(control) == "Space";
        own.set_flag("hidden", is_space && !matches!(control, Control::Place(_)));
        own.set_text(&label(control));
    })
}
