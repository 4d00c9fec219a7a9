//! Gamepads, in the standard mapping. They send no events, so they are read every frame.

use super::menus::{self, Direction};
use super::{Device, used};
use crate::browser::{self, frames, window};
use crate::kitchen;
use crate::screens::results;
use chefdash_rules::save::Control;
use std::cell::Cell;
use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton};

/// The button of each control and its label, in the order of [`Control::all`].
#[rustfmt::skip]
const BUTTONS: [(u32, &str); 16] = [
    (2, "X"), (3, "Y"), (1, "B"), (0, "A"),
    (14, "←"), (12, "↑"), (15, "→"), (13, "↓"),
    (4, "LB"), (6, "LT"), (7, "RT"), (5, "RB"),
    (9, "Start"), (8, "Select"), (10, "L3"), (11, "R3"),
];
/// The left stick's four directions count as the buttons from this one on. They serve menus only.
const STICK: u32 = 20;
const DIRECTIONS: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Left,
    Direction::Right,
];

thread_local! {
    /// One bit for each button that is down.
    static DOWN: Cell<u32> = const { Cell::new(0) };
}

pub fn label(control: Control) -> &'static str {
    BUTTONS[control.index()].1
}

pub(super) fn listen() {
    browser::on_window("gamepadconnected", |_| frames::wake());
    frames::wake();
}

/// Acts on what changed since the last frame. False if no pad is connected.
pub fn poll(now: f64) -> bool {
    let pads = window().navigator().get_gamepads().unwrap_or_default();
    let pads = pads
        .iter()
        .filter(|pad| pad.is_object())
        .map(|pad| held(pad.unchecked_ref()));
    let down = pads.reduce(|all, one| all | one);
    let changed = DOWN.replace(down.unwrap_or(0)) ^ down.unwrap_or(0);
    for button in (0..STICK + 4).filter(|button| changed >> button & 1 == 1) {
        let control = BUTTONS
            .iter()
            .position(|own| own.0 == button)
            .and_then(|own| Control::all().nth(own));
        match control {
            _ if down.unwrap_or(0) >> button & 1 == 1 => press(button, control, now),
            Some(control) => kitchen::release(control, now),
            None => {}
        }
    }
    down.is_some()
}

fn held(pad: &Gamepad) -> u32 {
    let pressed = |(index, button): (u32, wasm_bindgen::JsValue)| {
        u32::from(button.unchecked_ref::<GamepadButton>().pressed()) << index
    };
    let axis = |index| pad.axes().get(index).as_f64().unwrap_or(0.0);
    let stick = [axis(1) < -0.6, axis(1) > 0.6, axis(0) < -0.6, axis(0) > 0.6];
    let stick = (STICK..)
        .zip(stick)
        .map(|(index, pushed)| u32::from(pushed) << index);
    (0..STICK)
        .zip(pad.buttons().iter())
        .map(pressed)
        .chain(stick)
        .sum()
}

fn press(button: u32, control: Option<Control>, now: f64) {
    used(Device::Pad);
    chefdash_sound::unlock();
    let retried = control == Some(Control::Retry) && results::retry_by_key();
    if retried
        || control.is_some_and(|control| kitchen::press(control, now))
        || kitchen::takes_taps()
    {
        return;
    }
    match button {
        0 | 9 => menus::activate(),
        1 => menus::back(),
        4 | 5 => menus::switch_tab(button == 5),
        12..=15 | STICK.. => menus::steer(DIRECTIONS[button as usize % 4]),
        _ => {}
    }
}
