//! Turns keyboard, gamepad and pointer input into the app's messages and into moves through menus.

mod double_tap;
mod focus;
mod keys;
pub mod pad;

use crate::platform;
use crate::state::{self, InputDevice};
use crate::ui::page;
use chefdash_app::Message;
use chefdash_app::play::PlayMessage;
use chefdash_formats::save::Control;

fn used(device: InputDevice) {
    if state::devices().last.peek() != device {
        state::devices().last.set(device);
        page::root().set("data-device", ["pointer", "keys", "pad"][device as usize]);
    }
}

fn release(chef: usize, control: Control, at: f64) {
    state::send_at(at, Message::Chef(chef, PlayMessage::Release(control)));
}

/// Handles a key or a pad button that went down at `at`. Returns false if neither the round nor its
/// results screen uses it.
fn press(chef: usize, control: Control, at: f64) -> bool {
    let has_use = state::is_cooking_together()
        || state::has_two_kitchens() && control == Control::Pause
        || state::session(|session| session.has_use_for(control)) == Some(true);
    if has_use {
        state::send_at(at, Message::Chef(chef, PlayMessage::Press(control)));
        return true;
    }
    let retry = page::body().find(".results [data-action=retry]");
    if control == Control::Retry
        && let Some(retry) = retry
    {
        retry.html().click();
        return true;
    }
    false
}

/// Listens to pointers and keys. The code for gamepads comes with the menus.
pub fn listen() {
    page::root().set("data-device", "pointer");
    platform::on_window("pointerdown", |_| used(InputDevice::Pointer));
    double_tap::listen();
    keys::listen();
}
