//! Keyboard, gamepad and pointer, turned into controls for the kitchen and moves through menus.

mod double_tap;
pub mod keys;
mod menus;
pub mod pad;

use crate::browser;
use crate::state;
use crate::ui::{El, Watched, el};
use chefdash_rules::save::Control;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Pointer,
    Keys,
    Pad,
}

thread_local! {
    static DEVICE: Watched<Device> = Watched::new(Device::Pointer);
}

/// The device last used. Reading it inside a live region subscribes to it.
pub fn device() -> Device {
    DEVICE.with(Watched::get)
}

fn used(device: Device) {
    if DEVICE.with(Watched::peek) != device {
        DEVICE.with(|own| own.set(device));
        browser::root().set("data-device", ["pointer", "keys", "pad"][device as usize]);
    }
}

/// What to press for `control`: its pad button while a pad is in use, else its key.
pub fn label(control: Control) -> String {
    match device() {
        Device::Pad => pad::label(control),
        _ => keys::label(state::settings().key(control)),
    }
}

/// The key or pad button of `control`, for a menu's button. Space is not shown, since in a menu it
/// presses whatever has the focus.
pub fn key_cap(control: Control) -> El {
    el("kbd").decor().bind(move |own| {
        let is_space = device() != Device::Pad && state::settings().key(control) == "Space";
        own.set_flag("hidden", is_space && !matches!(control, Control::Place(_)));
        own.set_text(&label(control));
    })
}

pub fn listen() {
    browser::root().set("data-device", "pointer");
    browser::on_window("pointerdown", |_| used(Device::Pointer));
    double_tap::listen();
    keys::listen();
    pad::listen();
}
