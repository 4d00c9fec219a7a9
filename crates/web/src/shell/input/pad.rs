//! Handles gamepads. They send no events for their buttons, so they are read in every frame.
//!
//! A button's number is its index in the standard mapping. A pad with another mapping reports its
//! directions as axes, which are translated to the numbers of the standard D-pad.

use super::focus::{self, Direction};
use super::{InputDevice, used};
use crate::platform::frames::Alarm;
use crate::platform::{self, window};
use crate::state;
use crate::ui::dialog;
use crate::widgets::pad::{buttons, chef_of};
use chefdash_app::Message;
use chefdash_app::play::PlayMessage;
use chefdash_formats::save::Control;
use std::cell::Cell;
use std::rc::{Rc, Weak};
use wasm_bindgen::JsCast;
use web_sys::Gamepad;

/// The number of the first of the D-pad's four buttons, which are in the order of `DIRECTIONS`.
const D_PAD: u8 = 12;
/// The left stick's four directions count as the four buttons that start at this number. Only menus
/// use them.
const STICK: u8 = 60;
const DIRECTIONS: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Left,
    Direction::Right,
];

pub fn listen() {
    let down = Cell::new([0; 2]);
    let alarm = Rc::new_cyclic(|alarm: &Weak<Alarm>| {
        let alarm = alarm.clone();
        Alarm::new(Box::new(move || {
            if poll(platform::now(), &down)
                && let Some(alarm) = alarm.upgrade()
            {
                alarm.set_for_next_frame();
            }
        }))
    });
    alarm.set_for_next_frame();
    platform::on_window("gamepadconnected", move |_| alarm.set_for_next_frame());
}

/// Acts on what has changed since the last frame. For each chef, `before` has a bit for each button
/// that was down. Returns false if no pad is connected.
fn poll(now: f64, before: &Cell<[u64; 2]>) -> bool {
    let pads = window().navigator().get_gamepads().unwrap_or_default();
    let pads = Vec::from_iter(pads.iter().filter(|pad| pad.is_object()));
    // Adding or removing a pad may change which chef has which pad, so a match pauses to let the
    // players check.
    let has_two_kitchens = state::has_two_kitchens();
    if has_two_kitchens && pads.len() != state::devices().pads.peek() {
        state::send_at(now, Message::Chef(0, PlayMessage::Pause));
    }
    state::devices().pads.update(pads.len());
    let mut down = [0; 2];
    for (index, pad) in pads.iter().enumerate() {
        down[chef_of(index, pads.len())] |= held_buttons(pad.unchecked_ref());
    }

    for (side, before) in before.replace(down).into_iter().enumerate() {
        let (chef, down) = (if has_two_kitchens { side } else { 0 }, down[side]);
        for button in (0..STICK + 4).filter(|button| (before ^ down) >> button & 1 == 1) {
            let control = buttons()
                .iter()
                .position(|&bound| bound == button)
                .and_then(|index| Control::all().nth(index));
            match control {
                _ if down >> button & 1 == 1 => press(chef, button, control, now),
                Some(control) => super::release(chef, control, now),
                None => {}
            }
        }
    }
    !pads.is_empty()
}

/// Returns a bit for each button that is down. It also notes whether the pad in use has the
/// standard mapping.
fn held_buttons(pad: &Gamepad) -> u64 {
    let mapping = platform::get(pad, "mapping").as_string();
    let unmapped = mapping.is_some_and(|name| name != "standard");
    let mut down = 0;
    for (index, button) in (0..STICK - 4).zip(pad.buttons().iter()) {
        // An unmapped pad's buttons from 12 on move up by four, to leave the D-pad's numbers free.
        let past_d_pad = if unmapped && index >= D_PAD { 4 } else { 0 };
        down |= u64::from(platform::get(&button, "pressed").is_truthy()) << (index + past_d_pad);
    }
    let axis = |index| pad.axes().get(index).as_f64().unwrap_or(0.0);
    let stick = |x, y| [axis(y) < -0.6, axis(y) > 0.6, axis(x) < -0.6, axis(x) > 0.6];
    let mut push = |first: u8, ways: [bool; 4]| {
        for (index, pushed) in (first..).zip(ways) {
            down |= u64::from(pushed) << index;
        }
    };
    if unmapped {
        // Pads and systems differ in which axes they report the D-pad as.
        for ways in [stick(0, 1), stick(6, 7), hat(axis(9))] {
            push(D_PAD, ways);
        }
    } else {
        push(STICK, stick(0, 1));
    }
    if down != 0 {
        let count = pad.buttons().length().min(STICK.into()) as u8;
        state::devices()
            .unmapped_pad
            .update(unmapped.then_some(count));
    }
    down
}

/// Reads a hat switch, which is reported as one axis. The value is -1 for up, and goes clockwise in
/// eight steps. Any other value means that the switch is at rest.
fn hat(value: f64) -> [bool; 4] {
    let at = |step: u8| (value + 1.0 - f64::from(step) * 2.0 / 7.0).abs() < 0.05;
    // These are the steps that count as up, down, left and right. A diagonal counts as two.
    [[7, 0, 1], [3, 4, 5], [5, 6, 7], [1, 2, 3]].map(|steps| steps.into_iter().any(at))
}

fn press(chef: usize, button: u8, control: Option<Control>, now: f64) {
    used(InputDevice::Pad);
    chefdash_sound::unlock();
    let handler = state::devices()
        .pad_handler
        .borrow()
        .as_ref()
        .and_then(Weak::upgrade);
    if let Some(rebind) = handler.filter(|_| button < STICK) {
        return rebind(button);
    }
    let control = control.filter(|_| dialog::top().is_none());
    // In a menu, buttons 0 and 1 confirm and go back, whatever they are bound to.
    let control = control.filter(|control| {
        button > 1 || state::takes_taps() || matches!(control, Control::Place(_))
    });
    if control.is_some_and(|control| super::press(chef, control, now)) || state::takes_taps() {
        return;
    }
    // In the standard mapping, 0 is A, 1 is B, 4 and 5 are the shoulder buttons, 9 is Start, and 12
    // to 15 are the D-pad.
    match button {
        0 | 9 => focus::activate(),
        1 => focus::back(),
        4 | 5 => focus::switch_tab(button == 5),
        12..=15 | STICK.. => focus::steer(DIRECTIONS[usize::from(button % 4)]),
        _ => {}
    }
}
