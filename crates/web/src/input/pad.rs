//! Gamepads. They send no events, so they are read every frame.
//!
//! A button's number is its place in the standard mapping. A pad with another mapping has its
//! directions, which it reports as axes, put in the places of the standard D-pad.

use super::menus::{self, Direction};
use super::{Device, used};
use crate::browser::{self, frames, window};
use crate::screens::results;
use crate::ui::{Watched, dialog, keep};
use crate::{kitchen, state};
use chefdash_rules::save::{Control, Notes};
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use wasm_bindgen::JsCast;
use web_sys::Gamepad;

/// The button of each control, in the order of [`Control::all`].
const STANDARD: [u8; 16] = [2, 3, 1, 0, 14, 12, 15, 13, 4, 6, 7, 5, 9, 8, 10, 11];
#[rustfmt::skip]
const NAMES: [&str; 17] = [
    "A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Select", "Start", "L3", "R3", "↑", "↓", "←", "→", "Home",
];
const D_PAD: u8 = 12;
/// The left stick's four directions count as the buttons from this one on. They serve menus only.
const STICK: u8 = 60;
const DIRECTIONS: [Direction; 4] = [
    Direction::Up,
    Direction::Down,
    Direction::Left,
    Direction::Right,
];

type Catcher = dyn Fn(u8);

struct Pads {
    /// One bit for each button that is down.
    down: Cell<u64>,
    /// How many buttons the pad last used has, if its mapping is not the standard one.
    unmapped: Watched<Option<u8>>,
    /// Takes the next press, while a control is being rebound.
    catcher: RefCell<Option<Weak<Catcher>>>,
}

thread_local! {
    static PADS: Pads = Pads {
        down: Cell::new(0),
        unmapped: Watched::new(None),
        catcher: RefCell::new(None),
    };
}

fn buttons() -> [u8; 16] {
    state::pad().unwrap_or_else(|| match PADS.with(|pads| pads.unmapped.get()) {
        // With no Start, the last button pauses.
        Some(count @ 1..=9) => bound(STANDARD, Control::Pause, count - 1),
        _ => STANDARD,
    })
}

/// If the button was in use the two controls swap, so none is left without one.
fn bound(mut buttons: [u8; 16], control: Control, button: u8) -> [u8; 16] {
    match buttons.iter().position(|&own| own == button) {
        Some(other) => buttons.swap(control.index(), other),
        None => buttons[control.index()] = button,
    }
    buttons
}

pub fn bind(control: Control, button: u8) {
    let buttons = bound(buttons(), control, button);
    state::change(|notes: &mut Notes| notes.pad = Some(buttons));
}

/// Hands `catch` every press, for as long as the region being drawn lasts.
pub fn capture(catch: Rc<Catcher>) {
    PADS.with(|pads| pads.catcher.replace(Some(Rc::downgrade(&catch))));
    keep(Box::new(catch));
}

/// A pad with no standard mapping has numbers on its buttons, from 1.
pub fn label(control: Control) -> String {
    let button = u32::from(buttons()[control.index()]);
    match (PADS.with(|pads| pads.unmapped.get()), button) {
        (Some(_), ..12) | (None, 17..) => (button + 1).to_string(),
        (Some(_), 16..) => (button - 3).to_string(),
        _ => NAMES[button as usize].into(),
    }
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
    let changed = PADS.with(|pads| pads.down.replace(down.unwrap_or(0))) ^ down.unwrap_or(0);
    for button in (0..STICK + 4).filter(|button| changed >> button & 1 == 1) {
        let control = buttons()
            .iter()
            .position(|&own| own == button)
            .and_then(|own| Control::all().nth(own));
        match control {
            _ if down.unwrap_or(0) >> button & 1 == 1 => press(button, control, now),
            Some(control) => kitchen::release(control, now),
            None => {}
        }
    }
    down.is_some()
}

fn held(pad: &Gamepad) -> u64 {
    let mapping = browser::get(pad, "mapping").as_string();
    let unmapped = mapping.is_some_and(|own| own != "standard");
    let mut down = 0;
    for (index, button) in (0..STICK - 4).zip(pad.buttons().iter()) {
        let past_d_pad = if unmapped && index >= D_PAD { 4 } else { 0 };
        down |= u64::from(browser::get(&button, "pressed").is_truthy()) << (index + past_d_pad);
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
        PADS.with(|pads| pads.unmapped.update(unmapped.then_some(count)));
    }
    down
}

/// A hat switch is one axis, which goes clockwise from up at -1 in eight steps. Any other value is
/// at rest.
fn hat(value: f64) -> [bool; 4] {
    let at = |step: u8| (value + 1.0 - f64::from(step) * 2.0 / 7.0).abs() < 0.05;
    [[7, 0, 1], [3, 4, 5], [5, 6, 7], [1, 2, 3]].map(|steps| steps.into_iter().any(at))
}

fn press(button: u8, control: Option<Control>, now: f64) {
    used(Device::Pad);
    chefdash_sound::unlock();
    let catcher = PADS.with(|pads| pads.catcher.borrow().as_ref()?.upgrade());
    if let Some(catch) = catcher.filter(|_| button < STICK) {
        return catch(button);
    }
    let control = control.filter(|_| dialog::top().is_none());
    // In a menu, these two confirm and go back whatever they are bound to.
    let control = control
        .filter(|own| button > 1 || kitchen::takes_taps() || matches!(own, Control::Place(_)));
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
        12..=15 | STICK.. => menus::steer(DIRECTIONS[usize::from(button % 4)]),
        _ => {}
    }
}
