//! Keyboard, gamepad and pointer, turned into the app's messages and moves through menus.

mod double_tap;
mod focus;
mod keys;
mod pad;

use crate::platform;
use crate::state::{self, Device, Table};
use crate::ui::page;
use chefdash_app::Message;
use chefdash_formats::v1::save::Control;
use std::rc::Rc;

fn used(device: Device) {
    if state::devices().last.peek() != device {
        state::devices().last.set(device);
        page::root().set("data-device", ["pointer", "keys", "pad"][device as usize]);
    }
}

fn release(chef: usize, control: Control, at: f64) {
    match state::table() {
        Some(table) => table.send(at, chef, Message::Release(control)),
        None => state::send_at(at, Message::Release(control)),
    }
}

/// A key or pad button went down at `at`. False if neither the round nor its results use it.
fn press(chef: usize, control: Control, at: f64) -> bool {
    let has_use =
        |own: &Rc<dyn Table>| own.is_cooking() || own.is_for_two() && control == Control::Pause;
    if let Some(table) = state::table().filter(has_use) {
        table.send(at, chef, Message::Press(control));
        return true;
    }
    if state::session(|own| own.has_use_for(control)) == Some(true) {
        state::send_at(at, Message::Press(control));
        return true;
    }
    let retry = page::body().find(".results [data-action=retry]");
    retry
        .filter(|_| control == Control::Retry)
        .inspect(|own| own.html().click())
        .is_some()
}

pub fn listen() {
    page::root().set("data-device", "pointer");
    platform::on_window("pointerdown", |_| used(Device::Pointer));
    double_tap::listen();
    keys::listen();
    pad::listen();
}
